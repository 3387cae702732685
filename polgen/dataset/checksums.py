"""Lists of SHA-256 sums, as `sha256sum -c` reads them."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

_LINE = re.compile(r"([0-9a-f]{64}) [ *]([^\\:\x00-\x1f]+)\r?\n")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def file_digest(path: Path) -> str | None:
    """None for a file that is missing or cannot be read."""
    try:
        with path.open("rb", buffering=0) as file:
            state = hashlib.sha256()
            while block := file.read(2**16):
                state.update(block)
    except OSError:
        return None
    return state.hexdigest()


def checksum_line(path: str, sha256: str) -> bytes:
    return f"{sha256}  {path}\n".encode()


def read_checksums(path: Path) -> Iterator[tuple[str, str] | None]:
    """Each line's path and sum. None stands for a line that is damaged, or that points outside the folder."""
    if not path.is_file():
        return
    with path.open("rb") as lines:
        for line in lines:
            found = _LINE.fullmatch(line.decode(errors="replace"))
            yield (found[2], found[1]) if found and not {"", ".", ".."} & set(found[2].split("/")) else None
