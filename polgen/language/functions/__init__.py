"""The built-in functions. A new one is an entry in one of this package's tables."""

from polgen.language.functions import draws, measures, numbers

FUNCTIONS = {**draws.TABLE, **numbers.TABLE, **measures.TABLE}
