"""From typed expressions to closures. Nothing is reported here but the faults that they meet when run."""
