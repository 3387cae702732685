"""Users' names and values as Prolog terms, which stay data whatever they hold."""

from __future__ import annotations

import re
from functools import lru_cache

from polgen.scene import Value

_PLAIN_ATOM = re.compile(r"[a-z][A-Za-z0-9_]*")
# Bare, these are operators to Prolog or keywords to clingo.
_OPERATORS = frozenset(
    "as discontiguous div divmod dynamic initialization is meta_predicate mod module_transparent multifile not"  # noqa: SIM905
    " public rdiv rem table tdiv thread_initialization thread_local tnot volatile xor".split()
)


def term(value: Value) -> str:
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, list):
        return f"[{','.join(map(term, value))}]"
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if value == int(value) and abs(value) < 2**53:
        return str(int(value))
    digits, e, exponent = repr(float(value)).partition("e")
    return f"{digits}{'' if '.' in digits else '.0'}{e}{exponent}"


def predicate_name(text: str) -> str:
    """For text that starts with a lower-case letter. Popper's bias file has no way to quote a name."""
    return re.sub(
        r"[^A-Za-z0-9_]", lambda found: "_" if found[0].isascii() else f"u{ord(found[0]):04x}", text
    )


@lru_cache(maxsize=4096)
def _text(text: str) -> str:
    """An atom if it needs no quotes, and else a string, since clingo cannot read a quoted atom."""
    if _PLAIN_ATOM.fullmatch(text) and text not in _OPERATORS:
        return text
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(char: str) -> str:
    if char in '\\"':
        return f"\\{char}"
    return char if char.isprintable() else f"\\x{ord(char):x}\\"
