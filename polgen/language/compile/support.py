"""What compiled expressions call: parts by name, `count`, comparisons of mixed kinds, and late checks."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, NoReturn

from polgen.errors import PolgenError, listing
from polgen.language import typed
from polgen.language.flow import Flow
from polgen.language.grammar import PartName
from polgen.language.parse.syntax import Word
from polgen.language.runtime import DerivationNode, Undefined, fault, indexed_name
from polgen.language.types import NUMBER, TEXT, shown, type_of

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda value, options: value in options,
    "not in": lambda value, options: value not in options,
}


def find_part(owner: DerivationNode, name: str, written: typed.PartOf | PartName) -> DerivationNode:
    try:
        return owner.parts[name]
    except KeyError:
        made = [other for other in owner.parts if other.startswith(written.name + "[")]
        hint = f"there is only {listing(made)}" if made else None
        if made and "[-" in name:
            hint = (
                f"an index is a part of the name: for the last one made, write 'reverse({written.name})[0]'"
            )
        raise fault("missing-index", f"part '{name}' was never made", written.span, hint) from None


def list_parts(owner: DerivationNode, written: typed.PartOf, *indices: float) -> list[DerivationNode]:
    start = indexed_name(written.name, *indices) + "["
    owner.run.spend(len(owner.parts), written.span)
    return [part for name, part in owner.parts.items() if name.startswith(start)]


def rule_name(owner: DerivationNode, written: typed.RuleOf) -> str:
    if owner.rule is None:
        raise fault("unknown-name", "'rule' cannot be read before a rule is taken", written.span)
    return owner.rule.name


def unset(owner: DerivationNode, name: str) -> NoReturn:
    raise Undefined("unset-attribute", f"has no value: '{owner.name}' was given no '{name}'")


def counted_nodes(top: DerivationNode, count: typed.Count) -> list[list[DerivationNode]]:
    """Those below it, for each symbol that is named."""
    below = top.run.nodes[top.id + 1 : top.end]
    top.run.spend(10 + len(below) * len(count.nodes) / 3, count.span)
    return [[one for one in below if one.symbol.name == symbol] for _, symbol in count.nodes]


def all_differ(*nodes: DerivationNode) -> bool:
    return len(set(nodes)) == len(nodes)


def compare_mixed(sign: Word, left: Any, right: Any) -> Any:
    """For values whose kinds are known only now. Python's comparison will do, but that `true` is not 1."""
    if sign.text[0] not in "<>":
        left, right = _tagged(left), _tagged(right)
    elif type_of(left) != type_of(right) or type_of(left) not in (NUMBER, TEXT):
        raise fault("type", f"'{sign.text}' cannot compare {shown(left)} with {shown(right)}", sign.span)
    return _COMPARISONS[sign.text](left, right)


def _tagged(value: Any) -> Any:
    return [_tagged(item) for item in value] if isinstance(value, list) else (type(value) is bool, value)


def check_type(checked: typed.Checked, value: Any) -> None:
    if not type_of(value) <= checked.constraint.type:
        message = f"{checked.subject} must be {checked.constraint.type}, but it is {shown(value)}"
        raise fault("type", message, checked.span)


def refuse(checked: typed.Checked, value: Any, flow: Flow) -> NoReturn:
    written = [one.span for one in flow.constants(checked.origins)[0] if one.value == value]
    notes = [f"that value is written at {place.place}" for place in written[:1]]
    raise PolgenError(checked.constraint.complaint(checked.subject, value, checked.span).noting(*notes))
