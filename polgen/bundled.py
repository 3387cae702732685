"""Where the bundled grammars, tasks, recipes and pixmaps lie."""

from __future__ import annotations

import glob
import os
from pathlib import Path

from polgen.errors import PolgenError, Source, did_you_mean, listing


def _data_folder(name: str) -> Path:
    # A wheel has the folder inside the package; a checkout has it beside.
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


GRAMMARS = _data_folder("grammars")
TASKS = GRAMMARS / "tasks"
PRIMITIVES = _data_folder("primitives")


def grammars() -> dict[str, Path]:
    return {path.stem: path for path in sorted(GRAMMARS.glob("*.plex"))}


def tasks() -> dict[str, Path]:
    return {path.stem: path for path in sorted(TASKS.glob("*.plex"))}


def suites() -> dict[str, list[str]]:
    """The tasks of each group, and then of "all"."""
    import yaml

    present = tasks()
    listed = yaml.safe_load((TASKS / "suites.yaml").read_bytes())
    groups = {suite: [name for name in names if name in present] for suite, names in listed.items()}
    groups["all"] = [name for names in groups.values() for name in names]
    return {suite: names for suite, names in groups.items() if names}


def recipes() -> dict[str, Path]:
    """The YAML files but for the vocabularies, which are named WORLD.LANGUAGE.yaml."""
    return {path.stem: path for path in sorted(GRAMMARS.glob("*.yaml")) if "." not in path.stem}


def summary(path: Path) -> str:
    """A file's first line of comment, less any sentence that goes on to the next."""
    comments = (line.lstrip("# ").rstrip() for line in Source.read(path).text.split("\n") if line[:1] == "#")
    first = next(filter(None, comments), "")
    sentences, stop, _ = first.rpartition(". ")
    return sentences + "." if stop and not first.endswith(".") else first


def locate(name: str | os.PathLike[str], *, beside: Path = Path(), recipes_too: bool = False) -> Path:
    """The file at this path, or else the bundled one of this name."""
    path = beside / name
    if os.path.isfile(path):
        return path
    known = grammars() | tasks() | (recipes() if recipes_too else {})
    for stem, found in known.items():
        if Path(name).as_posix() in (
            stem,
            found.name,
            f"grammars/{found.name}",
            f"grammars/tasks/{found.name}",
        ):
            return found
    if os.path.isdir(path):
        inside = sorted(path.glob("*.plex"))
        hint = f"did you mean '{inside[0]}'?" if inside else None
        if (path / "dataset.json").is_file():
            hint = f"it is a dataset; the grammar that made it is in '{path / 'source'}'"
        raise PolgenError(f"'{path}' is a folder, not a grammar", hint=hint)
    if str(name) in suites():
        raise PolgenError(
            f"'{name}' is a suite, not one grammar", hint=f"it has {listing(suites()[str(name)])}"
        )
    near = [
        str(Path(name).parent / Path(file).name)
        for file in glob.glob(f"{glob.escape(str(path.parent))}/*.plex")
    ]
    hint = did_you_mean(str(name), [*known, *near]) or f"the bundled ones are {listing(known)}"
    raise PolgenError(f"there is no file or bundled grammar '{name}'", hint=hint)
