"""Looks for what would mislead a user of a dataset: duplicates, imbalance, hidden parts and shortcuts."""
