"""What a grammar or a recipe says of itself."""

from __future__ import annotations

from pathlib import Path

from polgen.errors import Source


def summary(path: Path) -> str:
    """Its first line of comment, less any sentence that goes on to the next."""
    comments = (line.lstrip("# ").rstrip() for line in Source.read(path).text.split("\n") if line[:1] == "#")
    first = next(filter(None, comments), "")
    sentences, stop, _ = first.rpartition(". ")
    return sentences + "." if stop and not first.endswith(".") else first
