"""What every view says of a sample and of a node."""

from __future__ import annotations

from collections.abc import Mapping

from polgen.errors import printable
from polgen.scene import BUILT_IN_ATTRIBUTES, Node, Tree, Value

_NOT_IN_XML = str.maketrans("\ufffe\uffff", "\ufffd\ufffd")


def plain(text: str) -> str:
    """Users' text, less the characters that a terminal acts on or XML forbids."""
    return text if text.isprintable() else printable(text).translate(_NOT_IN_XML)


def value_text(value: Value) -> str:
    """As a grammar would write it, with a number cut to four figures unless it would pass for a default."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, str):
        return plain(f"'{value}'" if '"' in value else f'"{value}"')
    short = float(f"{value:.4g}" if abs(value) < 100 else f"{value:.1f}")
    return f"{value:.7g}" if short == 1 else f"{short:.12g}"


def assignments(values: Mapping[str, Value]) -> list[str]:
    return [f"{plain(name)}={value_text(value)}" for name, value in values.items()]


def node_title(node: Node) -> str:
    """As its `part` statement has it: `hat`, or `left_leg: leg`."""
    name, symbol = node["name"], node["symbol"]
    return plain(symbol if name == symbol else f"{name}: {symbol}")


def node_details(node: Node) -> list[str]:
    """The declared attributes, the built-in ones that are not at their defaults, and any `with`."""
    attributes = node["attributes"].items()
    declared = {name: value for name, value in attributes if name not in BUILT_IN_ATTRIBUTES}
    changed = {name: value for name, value in attributes if value != BUILT_IN_ATTRIBUTES.get(name, value)}
    scoped = [f"with {text}" for text in assignments(node.get("with", {}))]
    return assignments(declared | changed) + scoped


def headline(tree: Tree) -> str:
    return plain(f"{tree['id']} ({tree['split']}): {tree['label']}")


def facts(tree: Tree) -> dict[str, list[str]]:
    """What holds of the whole sample, under headings."""
    canvas = tree["canvas"]
    twin = {"of": tree["twin_of"]} if isinstance(tree.get("twin_of"), str) else {}
    change = tree.get("changed")
    found = {
        "labels": assignments(tree["labels"]),
        "globals": assignments(tree["globals"]),
        "canvas": [f"{canvas['width']}x{canvas['height']}", f"background={value_text(canvas['background'])}"],
        "twin": assignments(twin | _scalars(change if isinstance(change, dict) else {})),
    }
    return {heading: items for heading, items in found.items() if items}


def _scalars(fields: Mapping[str, object]) -> dict[str, Value]:
    return {name: value for name, value in fields.items() if isinstance(value, (str, int, float))}
