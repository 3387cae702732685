"""What every view says of a sample and of a node."""

from __future__ import annotations

from collections.abc import Mapping

from polgen.drawables import KINDS
from polgen.errors import printable
from polgen.scene import BUILT_IN_ATTRIBUTES, Node, Tree, Value

_NOT_IN_XML = str.maketrans("\ufffe\uffff", "\ufffd\ufffd")
_ITEMS_SHOWN = 8
_LONGEST_LIST = 60  # in characters


def plain(text: str) -> str:
    """Users' text, less the characters that a terminal acts on or XML forbids."""
    return text if text.isprintable() else printable(text).translate(_NOT_IN_XML)


def value_text(value: Value) -> str:
    """As a grammar would write it, with a number cut to four figures unless it would pass for a default."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, str):
        return plain(f"'{value}'" if '"' in value else f'"{value}"')
    if isinstance(value, list):
        items = ", ".join(map(value_text, value[:_ITEMS_SHOWN]))
        is_cut = len(value) > _ITEMS_SHOWN or len(items) > _LONGEST_LIST
        return f"[{items[:_LONGEST_LIST]}{f' ... {len(value)} in all' * is_cut}]"
    short = float(f"{value:.4g}" if abs(value) < 100 else f"{value:.1f}")
    return f"{value:.7g}" if short == 1 else f"{short:.12g}"


def assignments(values: Mapping[str, Value]) -> list[str]:
    return [f"{plain(name)}={value_text(value)}" for name, value in values.items()]


def node_title(node: Node) -> str:
    """As its `part` statement has it: `hat`, or `left_leg: leg`."""
    name, symbol = node["name"], node["symbol"]
    return plain(symbol if name == symbol else f"{name}: {symbol}")


def node_details(node: Node) -> list[str]:
    """The declared attributes, the others that are not at their defaults, and any `with`."""
    attributes = node["attributes"].items()
    declared = {name: value for name, value in attributes if name not in BUILT_IN_ATTRIBUTES}
    for name, (_, default) in KINDS.get(node.get("kind", ""), {}).items():
        if declared.get(name) == default:
            declared.pop(name, None)
    declared |= {key: value for key, value in node.items() if key in ("file", "copy_of")}
    changed = {name: value for name, value in attributes if value != BUILT_IN_ATTRIBUTES.get(name, value)}
    scoped = [f"with {text}" for text in assignments(node.get("with", {}))]
    return assignments(declared | changed) + scoped


def headline(tree: Tree) -> str:
    return plain(f"{tree['id']} ({tree['split']}): {tree['label']}")


def facts(tree: Tree) -> dict[str, list[str]]:
    """What holds of the whole sample, under headings."""
    canvas = tree["canvas"]
    twin = {"of": tree["twin_of"]} if isinstance(tree.get("twin_of"), str) else {}
    looks = _values({name: value for name, value in canvas.items() if name not in ("width", "height")})
    change = tree.get("changed")
    found = {
        "labels": assignments(tree["labels"]),
        "globals": assignments(tree["globals"]),
        "canvas": [f"{canvas['width']}x{canvas['height']}", *assignments(looks)],
        "twin": assignments(twin | _values(change if isinstance(change, dict) else {})),
    }
    return {heading: items for heading, items in found.items() if items}


def _values(fields: Mapping[str, object]) -> dict[str, Value]:
    return {name: value for name, value in fields.items() if isinstance(value, (str, int, float, list))}
