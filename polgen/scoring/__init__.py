"""Scoring predicted classes and free-text answers against a dataset."""
