"""The built-in functions. A new one is an entry in one of this package's tables."""

from polgen.language.functions import draws, graphs, lists, measures, numbers, texts
from polgen.language.functions.function import Function

# A name has several entries where it takes several forms, as `min(a, b)` and `min(list)`.
FUNCTIONS: dict[str, list[Function]] = {}
for _table in (draws.TABLE, numbers.TABLE, measures.TABLE, lists.TABLE, graphs.TABLE, texts.TABLE):
    for _name, _forms in _table.items():
        FUNCTIONS.setdefault(_name, []).extend(_forms if isinstance(_forms, list) else [_forms])
