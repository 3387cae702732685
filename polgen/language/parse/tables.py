"""Keeps Lark's tables between runs, since making them takes as long as all the rest of a start."""

from __future__ import annotations

import hashlib
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

import lark

from polgen.errors import PolgenError
from polgen.files import write_file
from polgen.language.parse.builder import Builder
from polgen.version import VERSION


def lalr_parser(rules: str, starts: list[str]) -> lark.Lark:
    """They are made again if the file is missing or damaged, and it does not matter if it cannot be written."""
    # The file is a pickle, so it must not lie where others can write, as it would with Lark's own `cache`.
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "polgen")
    key = repr((rules, starts, VERSION, lark.__version__, sys.version_info[:2]))
    path = folder / f"parser-{hashlib.sha256(key.encode()).hexdigest()[:16]}.pickle"
    has_home = folder.is_absolute()
    with suppress(OSError):
        stored = path.read_bytes() if has_home else b""
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            return lark.Lark.load(io.BytesIO(stored[32:]))
    parser = lark.Lark(rules, parser="lalr", lexer="basic", start=starts, transformer=Builder())
    if has_home:
        tables = io.BytesIO()
        parser.save(tables)
        with suppress(OSError, PolgenError):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            write_file(path, hashlib.sha256(tables.getvalue()).digest() + tables.getvalue())
    return parser
