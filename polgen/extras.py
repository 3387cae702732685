"""Says how to get the optional libraries, before anything tries to import them."""

from __future__ import annotations

from importlib.util import find_spec

from polgen.errors import PolgenError, listing


def require_extra(command: str, extra: str, *libraries: str) -> None:
    if missing := [name for name in libraries if find_spec(name) is None]:
        raise PolgenError(
            f"'polgen {command}' needs the extra '{extra}', and cannot find {listing(missing)}",
            hint=f"""run 'pip install ".[{extra}]"' in a clone of polgen,"""
            f""" or 'pip install "polgen[{extra}] @ git+URL"' with its git URL""",
        )
