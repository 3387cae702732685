"""A page on which people judge answers or give them, the files that it writes, and the report on verdicts."""
