"""The limits that keep any grammar within seconds and a gigabyte. docs/language.md lists them."""

MAX_GRAMMAR_BYTES = 2 * 1024 * 1024
MAX_PIXELS = 2**29  # of the pixmaps that are kept decoded: eight of the largest
MAX_NESTING = 100
MAX_DEPTH = 2_000
MAX_NODES = 50_000
MAX_ATTEMPTS = 10_000
MAX_COORDINATE = 1e9
MAX_ITEMS = 100_000  # of a computed list
MAX_NESTED_ITEMS = 1_000_000  # of a list, with those of the lists inside it
MAX_CHARACTERS = 10_000  # of a computed text
MAX_LOOPS = 16  # of comprehensions, one inside another
MAX_EXPANSION = 50_000  # operators in the functions and loops of labels, over all their calls and rounds
MAX_LABELS = 1_000  # that loops make

# Steps of work for one sample, over all its attempts. A step is about one operator of an expression.
WORK_BUDGET = 40_000_000

# Below this, Python's whole numbers and doubles give the same results.
WHOLE_LIMIT = 2.0**53

LEVELS = range(1, 6)  # of a task, by its global `level`
