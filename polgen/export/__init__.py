"""Writes a dataset in other tools' formats. Each format is a module with a `write`, listed in formats.py."""
