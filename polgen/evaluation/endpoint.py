"""Where a server is and how to call it. Nothing here bears on what a model replies."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from polgen.errors import PolgenError

DEFAULT_KEY_ENV = "POLGEN_API_KEY"
_SHORTEST_SECRET = 6  # a key such as "x" is a placeholder, and stands in many words


@dataclass(frozen=True)
class Endpoint:
    url: str  # with no query, so that it is safe to show and to store
    query: dict[str, str] = field(repr=False)
    key_env: str
    key: str = field(repr=False)
    concurrency: int
    retries: int
    timeout: float
    checks_picture: bool

    def without_key(self, text: str) -> str:
        """Some servers quote the key in their errors."""
        return text.replace(self.key, "[key]") if len(self.key) >= _SHORTEST_SECRET else text


def split_url(url: str) -> tuple[str, dict[str, str]]:
    """What goes before /chat/completions, and the query."""
    try:
        parts = urlsplit(url.strip())
        is_url = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_url = False
    if not is_url or re.search(r"\s", url.strip()) or not url.isprintable():
        raise PolgenError("--url is not a server's address", hint="one looks like http://localhost:8000/v1")
    if "@" in parts.netloc:
        raise PolgenError("--url holds a user's name or password", hint=f"put the key in {DEFAULT_KEY_ENV}")
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc}{path}", dict(parse_qsl(parts.query))


def read_key(variable: str) -> str:
    """Empty if the default variable is not set, since a local server needs no key."""
    key = os.environ.get(variable, "").strip()
    if not key and variable != DEFAULT_KEY_ENV:
        # People give the key itself here, which must not be printed.
        named = f" '{variable}'" if re.fullmatch("[A-Z_]+", variable) else ""
        hint = "give the variable's name, with no $, and export the key in it"
        raise PolgenError(f"the variable{named} that --key-env names is not set", hint=hint)
    if not re.fullmatch("[ -~]*", key):
        raise PolgenError(f"the key in {variable} has a line break, or a character outside ASCII")
    return key
