"""JSON files whose lists are written an item at a time."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import orjson


def ascii_json(value: Any) -> bytes:
    """Clients open these files in the locale's encoding, and ASCII reads the same in all."""
    data = orjson.dumps(value)
    return data if data.isascii() else json.dumps(value, separators=(",", ":")).encode()


def write_json(path: Path, fields: Mapping[str, Any], lists: Iterable[tuple[str, Iterable[bytes]]]) -> None:
    """One object: `fields`, then each list under its key, with a line for each of its encoded items."""
    with path.open("wb") as file:
        file.write(ascii_json(fields)[:-1])
        for number, (key, items) in enumerate(lists, len(fields)):
            file.write(b"," * (number > 0) + b"\n" + ascii_json(key) + b":[")
            for place, item in enumerate(items):
                file.write((b",\n" if place else b"\n") + item)
            file.write(b"\n]")
        file.write(b"}\n")
