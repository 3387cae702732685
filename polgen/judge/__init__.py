"""The Visual Turing Test: a page for judges, the file of their verdicts, and its report."""
