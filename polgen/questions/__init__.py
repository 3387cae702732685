"""Questions and answers about the pictures of a dataset."""
