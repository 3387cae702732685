"""Asks real models about problems and reports on their replies; and what other evaluation tools need."""
