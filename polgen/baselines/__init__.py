"""The reference learners. Only this package imports torch, and `settings` and `extra` do without it."""
