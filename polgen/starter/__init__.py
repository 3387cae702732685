"""The small world that `polgen init` copies: the grammar and the pixmaps in this folder."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

from polgen.errors import PolgenError
from polgen.files import staged_folder
from polgen.names import file_name_fault

_HERE = Path(__file__).parent
_GRAMMAR = "starter.plex"


def write_starter(name: str) -> list[Path]:
    """Writes all of it or none, and returns the files, the grammar first."""
    folder = Path(name.removesuffix(".plex"))
    stem = os.path.basename(os.path.abspath(folder)) if name.removesuffix(".plex") else ""
    if why := file_name_fault(stem) or file_name_fault(f"{stem}.plex"):
        raise PolgenError(f"'{name}' cannot be the name of a world: {why}")
    if os.path.lexists(folder) and not folder.is_dir():
        raise PolgenError(f"'{folder}' already exists, and is not a folder", hint="choose another name")
    grammar = folder / f"{stem}.plex"
    text = (_HERE / _GRAMMAR).read_bytes().replace(_GRAMMAR.encode(), shlex.quote(grammar.name).encode())
    copies = {grammar: text} | {folder / png.name: png.read_bytes() for png in sorted(_HERE.glob("*.png"))}
    with staged_folder(folder, overwrite=True) as stage:
        for path, content in copies.items():
            if os.path.lexists(path):
                hint = "init overwrites nothing: choose another name"
                raise PolgenError(f"'{path}' already exists", hint=hint)
            (stage.path / path.name).write_bytes(content)
        stage.commit((), [grammar.name])
    return list(copies)
