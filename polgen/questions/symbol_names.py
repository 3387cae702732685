"""What symbols are called: in an included grammar's word files, which know nothing of its prefix, and by their kind."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from polgen.errors import Source
from polgen.language.grammar import Grammar


class WordFile(NamedTuple):
    source: Source
    prefix: str = ""  # goes before the symbols, questions and briefings that it names

    def symbols(self, grammar: Grammar) -> dict[str, str]:
        """Each symbol by the name that this file may write for it."""
        own = {
            name.removeprefix(self.prefix): name for name in grammar.symbols if name.startswith(self.prefix)
        }
        return {name: name for name in grammar.symbols} | own


def prefixes_of(grammar: Grammar, stem: str) -> list[str]:
    """Those under which the grammar file of this name is included."""
    found = [prefixes for name, prefixes in grammar.sources.prefixes.items() if Path(name).stem == stem]
    return found[0] if found else [""]


def defining_stem(grammar: Grammar, symbol: str) -> str:
    """The name of the grammar file that defines it, or that first uses it if it is a drawn kind."""
    path = grammar.symbols[symbol].span.source.name
    return next((Path(name).stem for name, shown in grammar.sources.shown.items() if shown == path), "")


def kinds_of(grammar: Grammar) -> dict[str, str | None]:
    """For each terminal, "circle" and the like if it is drawn."""
    return {symbol: artwork.kind for symbol, artwork in grammar.assets.artworks.items()}


def plain_name(grammar: Grammar, symbol: str) -> str:
    """`cop_hat` is `hat`, if it comes from a file that is included as `cop`."""
    return min(map(symbol.removeprefix, prefixes_of(grammar, defining_stem(grammar, symbol))), key=len)
