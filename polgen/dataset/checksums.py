"""Lists of SHA-256 sums, as `sha256sum -c` reads them."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

_LINE = re.compile(r"([0-9a-f]{64}) [ *]([^\\:\x00-\x1f]+)\r?\n")
_NO_NAMES = {"", ".", ".."}
PATH_START = 66  # in a line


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


def write_checksums(path: Path) -> list[str]:
    """Lists every file in and below the folder of `path`, and gives their paths."""
    files = sorted(
        file.relative_to(path.parent).as_posix() for file in path.parent.rglob("*") if file.is_file()
    )
    path.write_bytes(b"".join(checksum_line(name, file_digest(path.parent / name) or "") for name in files))
    return files


def read_checksums(path: Path) -> Iterator[tuple[str, str] | None]:
    """Each line's path and sum. None stands for a line that is damaged, or that points outside the folder."""
    if not path.is_file():
        return
    with path.open("rb") as lines:
        yield from map(parse_checksum, lines)


def parse_checksum(line: bytes) -> tuple[str, str] | None:
    found = _LINE.fullmatch(line.decode(errors="replace"))
    return (found[2], found[1]) if found and _NO_NAMES.isdisjoint(found[2].split("/")) else None


def trees_digest(path: Path, sources: Mapping[str, str]) -> str:
    """Of what a dataset's pixels follow from: the trees in its list of sums, and the grammar's files."""
    state = hashlib.sha256(b"".join(checksum_line(*pair) for pair in sorted(sources.items())))
    with path.open("rb") as lines:
        for line in lines:
            if line.startswith(b"trees/", PATH_START):
                state.update(line[:64])
    return state.hexdigest()
