"""dataset.json: what a dataset is, and what it was made from."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from polgen import bundled
from polgen.dataset.layout import MANIFEST
from polgen.errors import MAX_RECORD_MEGABYTES, PolgenError, read_file
from polgen.names import class_name_fault, file_name_fault, split_name_fault

FORMAT = 1
HOW_TO_MEND = (
    "to mend it, run the command that made the dataset again, with --resume; its README.md has that command"
)


class Manifest(TypedDict):
    format: int
    complete: bool
    count: int
    classes: list[str]  # those that occur, sorted by code point
    splits: dict[str, int]
    labels: list[str]
    labels_by_split: NotRequired[dict[str, list[str]]]  # where a loop of labels makes them differ
    seed: int
    grammar: str  # its file in source/
    options: dict[str, Any]
    twins: NotRequired[dict[str, Any]]
    versions: dict[str, str]
    sources: dict[str, str]  # the SHA-256 of each file that bears on the samples


_KINDS = {
    "complete": bool,
    "count": int,
    "classes": list,
    "splits": dict,
    "labels": list,
    "seed": int,
    "grammar": str,
    "options": dict,
    "versions": dict,
    "sources": dict,
}


def encode_manifest(manifest: Manifest) -> bytes:
    return (json.dumps(manifest, indent=2, ensure_ascii=False) + "\n").encode()


def read_manifest(root: Path) -> Manifest:
    path = root / MANIFEST
    if not os.path.isfile(path):
        not_a_folder = "it is a file" if os.path.isfile(root) else "there is no such folder"
        why = f"it has no {MANIFEST}" if os.path.isdir(root) else not_a_folder
        is_grammar = root.suffix in (".plex", ".yaml") or str(root) in (
            bundled.grammars() | bundled.tasks() | bundled.recipes()
        )
        hint = f"make one first: polgen generate {root} -n 1000 --out data" if is_grammar else None
        raise PolgenError(f"'{root}' is not a polgen dataset: {why}", hint=hint)
    try:
        manifest: Manifest = json.loads(read_file(path, MAX_RECORD_MEGABYTES))
        version = manifest["format"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise PolgenError(f"'{path}' is damaged, or was not written by polgen", hint=HOW_TO_MEND) from None
    if version != FORMAT:
        message = f"'{path}' has format {version!r}, and this polgen reads format {FORMAT}"
        raise PolgenError(message, hint="upgrade polgen")
    for key, kind in _KINDS.items():
        if not isinstance(manifest.get(key), kind):
            raise PolgenError(f"'{path}' is damaged: its '{key}' is missing or wrong", hint=HOW_TO_MEND)
    if not all(type(count) is int for count in manifest["splits"].values()):
        raise PolgenError(f"'{path}' is damaged: its 'splits' are wrong", hint=HOW_TO_MEND)
    if not all(isinstance(sha256, str) and sha256.isascii() for sha256 in manifest["sources"].values()):
        raise PolgenError(f"'{path}' is damaged: its 'sources' are wrong", hint=HOW_TO_MEND)
    # These become paths, here and in exports.
    for fault, names in (
        (class_name_fault.__wrapped__, manifest["classes"]),
        (split_name_fault, list(manifest["splits"])),
        (
            file_name_fault,
            [manifest["grammar"], *(part for name in manifest["sources"] for part in name.split("/", 1))],
        ),
    ):
        for name in names:
            if not isinstance(name, str) or fault(name):
                raise PolgenError(f"'{path}' is damaged: {name!r} cannot be a name there", hint=HOW_TO_MEND)
    return manifest


def differences(stored: Manifest, wanted: Manifest) -> list[str]:
    """Why samples made as `wanted` says cannot be added to those of `stored`."""
    found = []
    for name in sorted(stored["sources"].keys() | wanted["sources"].keys()):
        if stored["sources"].get(name) != wanted["sources"].get(name):
            found.append(f"the grammar's file '{name}' is not the one that it was made from")
    for key in ("seed", "options", "twins", "versions"):
        before, now = stored.get(key), wanted.get(key)
        found += changed("" if key == "options" else "version of" if key == "versions" else key, before, now)
    if list(stored["splits"]) != list(wanted["splits"]) and set(stored["splits"]) == set(wanted["splits"]):
        found.append("the splits are in another order")
    return found


def changed(name: str, before: object, now: object) -> Iterator[str]:
    if isinstance(before, dict) and isinstance(now, dict):
        for key in before | now:
            yield from changed(f"{name} {key}".strip(), before.get(key), now.get(key))
    elif before != now:
        yield f"{name} was {_shown(before)}, and is now {_shown(now)}"


def _shown(value: object) -> str:
    return "not given" if value is None else json.dumps(value, ensure_ascii=False)
