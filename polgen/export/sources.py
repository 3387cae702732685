"""Tells a dataset's folder from a grammar, where an export may be given either."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from polgen import bundled
from polgen.dataset.layout import MANIFEST
from polgen.errors import OptionError


def is_grammar(source: Path, grammar_options: Sequence[str]) -> bool:
    """`grammar_options` are those given that only a grammar takes. They decide which error a wrong name gets."""
    known = bundled.grammars() | bundled.tasks() | bundled.recipes()
    if os.path.isfile(source / MANIFEST):
        if grammar_options:
            name = str(source).replace("{", "{{").replace("}", "}}")
            other = f": for the bundled one, give '{known[name].name}'" if name in known else ""
            message = f"{{}} is for a grammar or a recipe, and '{name}' is a dataset's folder{other}"
            raise OptionError(message, grammar_options[0])
        return False
    return (
        bool(grammar_options) or str(source) in known or source.suffix.lower() in (".plex", ".yaml", ".yml")
    )
