"""What `polgen init` copies from this folder: a small world with its pixmaps, or a small task."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

from polgen.errors import PolgenError
from polgen.files import staged_folder
from polgen.names import file_name_fault

_HERE = Path(__file__).parent


def write_starter(name: str, is_task: bool = False) -> list[Path]:
    """Writes all of it or none, and returns the files, the grammar first."""
    folder = Path(name.removesuffix(".plex"))
    stem = os.path.basename(os.path.abspath(folder)) if name.removesuffix(".plex") else ""
    if why := file_name_fault(stem) or file_name_fault(f"{stem}.plex"):
        raise PolgenError(f"'{name}' cannot be the name of a world: {why}")
    if os.path.lexists(folder) and not folder.is_dir():
        raise PolgenError(f"'{folder}' already exists, and is not a folder", hint="choose another name")
    grammar = folder / f"{stem}.plex"
    model, pixmaps = ("task.plex", []) if is_task else ("starter.plex", sorted(_HERE.glob("*.png")))
    text = (_HERE / model).read_bytes().replace(model.encode(), shlex.quote(grammar.name).encode())
    copies = {grammar: text} | {folder / png.name: png.read_bytes() for png in pixmaps}
    with staged_folder(folder, overwrite=True) as stage:
        for path, content in copies.items():
            if os.path.lexists(path):
                hint = "init overwrites nothing: choose another name"
                raise PolgenError(f"'{path}' already exists", hint=hint)
            (stage.path / path.name).write_bytes(content)
        stage.commit((), [grammar.name])
    return list(copies)
