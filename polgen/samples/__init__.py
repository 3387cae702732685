"""A sample, made on demand or from a stored tree."""
