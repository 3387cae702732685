"""From typed expressions to Python functions. Nothing is reported here but the faults that they meet when run."""
