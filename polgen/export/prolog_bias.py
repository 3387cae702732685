"""What Popper may put in a rule. Its rules hold no constants, so each symbol or colour needs a predicate."""

from __future__ import annotations

from collections.abc import Iterable

from polgen.export.prolog_terms import predicate_name, term
from polgen.export.words import distinct_words
from polgen.graphs import GraphKind
from polgen.scene import Value

RELATIONS = """\
above(P,Q) :- part(S,P), part(S,Q), center(P,_,A), center(Q,_,B), A < B.
left_of(P,Q) :- part(S,P), part(S,Q), center(P,A,_), center(Q,B,_), A < B.
wider(P,Q) :- part(S,P), part(S,Q), size(P,A,_), size(Q,B,_), A > B.
taller(P,Q) :- part(S,P), part(S,Q), size(P,_,A), size(Q,_,B), A > B.
same_color(P,Q) :- part(S,P), part(S,Q), rgb(P,R,G,B), rgb(Q,R,G,B).
"""

_MOST_VALUES = 16


class Properties:
    """Gathers the values that facts about a part take."""

    def __init__(self) -> None:
        self._values: dict[tuple[str, ...], dict[str, Value]] = {}

    def notice(self, predicate: str, arguments: list[Value]) -> None:
        *names, value = arguments
        values = self._values.setdefault((predicate, *map(str, names)), {})
        if _is_worth_naming(predicate, value, len(values)):
            values[term(value)] = value

    def predicates(self) -> dict[str, str]:
        """Each one's name, and its body as a test of P."""
        spellings = {}
        for (predicate, *names), values in sorted(self._values.items()):
            for written, value in sorted(values.items()):
                if _is_worth_naming(predicate, value, len(values)):
                    body = f"{predicate}({','.join(['P', *map(term, names), written])})"
                    word = value if isinstance(value, str) else written
                    spellings[body] = predicate_name("_".join([predicate, *names, word]))
        return {name: body for body, name in distinct_words(spellings, spellings.__getitem__).items()}


def _is_worth_naming(predicate: str, value: Value, kinds: int) -> bool:
    """A list, or an attribute or hex code that takes many values, is a measure, and would swamp the search."""
    may_be_measure = predicate == "attribute" or (predicate == "color" and str(value).startswith("#"))
    return not isinstance(value, list) and (kinds <= _MOST_VALUES or not may_be_measure)


def bias(kind: GraphKind, tests: Iterable[str]) -> str:
    pairs = ["joined", *["child"] * (kind == "tree"), "above", "left_of", "wider", "taller", "same_color"]
    modes = [("head", "target", "scene,", "in,"), ("body", "part", "scene,part", "in,out")]
    modes += [("body", name, "part,part", "in,out") for name in pairs]
    modes += [("body", name, "part,", "in,") for name in ("mirrored", *tests)]
    return "max_vars(5).\nmax_body(6).\n\n" + "".join(
        f"{place}_pred({name},{1 if types.endswith(',') else 2}). "
        f"type({name},({types})). direction({name},({directions})).\n"
        for place, name, types, directions in modes
    )
