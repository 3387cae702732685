"""Says how to get the optional libraries, before anything tries to import them."""

from __future__ import annotations

from importlib.util import find_spec

from polgen.errors import PolgenError, listing

_LIBRARIES = ("torch", "safetensors", "transformers", "jieba")


def require_extra(command: str) -> None:
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise PolgenError(
            f"'polgen {command}' needs the extra 'learn', and cannot find {listing(missing)}",
            hint="""run 'pip install ".[learn]"' in a clone of polgen,"""
            """ or 'pip install "polgen[learn] @ git+URL"' with its git URL""",
        )
