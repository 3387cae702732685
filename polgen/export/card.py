"""The README.md of an export that Hugging Face's `load_dataset(OUT)` reads."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import yaml

from polgen.dataset.checksums import digest
from polgen.dataset.hugging_face import card_header
from polgen.dataset.layout import CARD
from polgen.export.job import Job


class ClassNames(NamedTuple):
    """The type of a column of classes."""

    names: list[str]


def write_card(
    job: Job,
    about: str,
    rows: Mapping[str, int],
    paths: list[str],
    columns: Mapping[str, Any],
    setting: str = "",
) -> None:
    """Call it last. The client is told the types of `columns`, since the first rows may not show them."""
    identity = digest(ascii(list(job.sums())).encode())
    features = yaml.safe_dump({"features": _fields(columns)}, sort_keys=False).splitlines()
    header = card_header(rows, paths, identity, setting=setting, features=features)
    with job.text_file(CARD) as card:
        card.write(f"{header}\n{about}")


def _fields(columns: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [{"name": name, **_type(kind)} for name, kind in columns.items()]


def _type(kind: Any) -> dict[str, Any]:
    """From a type's name, `ClassNames`, columns for a record, [a type] for a list of it, or [columns]."""
    if isinstance(kind, ClassNames):
        return {"dtype": {"class_label": {"names": {str(at): name for at, name in enumerate(kind.names)}}}}
    if isinstance(kind, dict):
        return {"struct": _fields(kind)}
    if not isinstance(kind, list):
        return {"dtype": kind}
    (item,) = kind
    return {"list": _fields(item) if isinstance(item, dict) else _type(item)}
