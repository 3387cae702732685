"""From a syntax tree to a typed one. Every static fault is found in one run."""
