"""The limits that keep any grammar within seconds and a gigabyte. docs/language.md lists them."""

MAX_GRAMMAR_BYTES = 2 * 1024 * 1024
MAX_NESTING = 100
MAX_DEPTH = 2_000
MAX_NODES = 50_000
MAX_ATTEMPTS = 10_000
MAX_COORDINATE = 1e9

# Steps of work for one sample, over all its attempts. A step is about one operator of an expression.
WORK_BUDGET = 40_000_000

# Below this, Python's whole numbers and doubles give the same results.
WHOLE_LIMIT = 2.0**53
