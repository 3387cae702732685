"""Tree files: JSON with a line for each node and joint."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import orjson

from polgen.errors import PolgenError
from polgen.scene import Tree

_KEYS = {"id", "split", "label", "labels", "globals", "canvas", "nodes", "joints"}
_JOINED_AT_ONCE = 32


def encode_tree(tree: Tree) -> bytes:
    fields = []
    for key, value in tree.items():
        if value and isinstance(value, list):
            fields.append(b'"%b":[\n%b]' % (key.encode(), _lines(value)))
        else:
            fields.append(b'"%b":%b' % (key.encode(), orjson.dumps(value)))
    return b"{%b}\n" % b",".join(fields)


def _lines(items: list[Any]) -> bytes:
    """Joined a few at a time, since orjson leaves kilobytes of room in each of its results."""
    starts = range(0, len(items), _JOINED_AT_ONCE)
    return b",\n".join([b",\n".join(map(orjson.dumps, items[at : at + _JOINED_AT_ONCE])) for at in starts])


def read_tree(path: Path) -> Tree:
    try:
        tree: Tree = orjson.loads(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except OSError as error:
        raise PolgenError(f"cannot read '{path}': {error.strerror}", hint="run 'polgen verify'") from None
    except orjson.JSONDecodeError as error:
        raise PolgenError(f"'{path}' is not a tree file: {error}", hint="run 'polgen verify'") from None
    if missing := _KEYS - set(tree if isinstance(tree, dict) else ()):
        raise PolgenError(f"'{path}' is not a tree file: it has no '{min(missing)}'")
    return tree
