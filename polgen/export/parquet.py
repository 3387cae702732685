"""Parquet shards, with pictures and masks as Hugging Face's image columns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, BinaryIO, NamedTuple

import pyarrow as pa

from polgen.dataset.layout import Row
from polgen.dataset.parquet import IMAGE, ROWS_IN_A_GROUP, image_column, schema_of, text_column, write_parquet
from polgen.export.card import ClassNames, write_card
from polgen.export.job import Job
from polgen.export.shards import Contents, ShardFormat, write_shards
from polgen.generation.encoding import EncodedSample
from polgen.render.png import encode_mask

_BYTES_IN_A_GROUP = 2**24  # large pictures end a group early, so that memory stays flat
_ABOUT = """\
Synthetic pictures with exact ground truth, made by polgen. Give this folder to Hugging Face's `load_dataset`.

| Column | Holds |
|---|---|
| `id` | The sample's id, such as `000123` |
| `image` | The picture |
| `label` | The class. The files have its name, and `load_dataset` gives its number |
| `labels` | The value of each of the grammar's labels |
| `tree` | The parse tree as JSON: symbols, rules, attributes, points, boxes and joints |
"""
_ABOUT_MASKS = "| `mask` | At each pixel, the id in the tree of the part seen there; 0 is the background |\n"


class _Cells(NamedTuple):
    row: Row
    png: bytes
    tree: bytes
    mask: bytes


def _write(file: BinaryIO, samples: Iterable[tuple[EncodedSample, int]], contents: Contents) -> None:
    """The class goes by its name, since a run that writes some of the shards cannot know all the classes."""
    text = pa.string()
    columns = {"id": text, "image": IMAGE, "label": text}
    if contents.labels:  # Parquet has no empty records
        columns["labels"] = pa.struct(dict.fromkeys(contents.labels, text))
    schema = schema_of(columns | {"tree": text} | ({"mask": IMAGE} if contents.masks else {}))
    tables = (_table(group, schema, contents) for group in _groups(samples))
    # Pictures are compressed already, and neither they nor trees repeat or are worth comparing.
    few_values = ["label", *(f"labels.{name}" for name in contents.labels)]
    settings = {"use_dictionary": few_values, "write_statistics": ["id", *few_values]}
    write_parquet(file, schema, tables, compression={"tree": "zstd"}, **settings)


def _groups(samples: Iterable[tuple[EncodedSample, int]]) -> Iterator[list[_Cells]]:
    group, size = [], 0
    for (row, png, tree, mask, _), _ in samples:
        group.append(_Cells(row, png, tree, b"" if mask is None else encode_mask(mask)))
        size += len(png) + len(tree) + len(group[-1].mask)
        if len(group) == ROWS_IN_A_GROUP or size > _BYTES_IN_A_GROUP:
            yield group
            group, size = [], 0
    if group:
        yield group


def _table(group: list[_Cells], schema: Any, contents: Contents) -> Any:
    rows, pngs, trees, masks = zip(*group, strict=True)
    labels = [_texts(row.labels.get(name) for row in rows) for name in contents.labels]
    columns = {
        "id": _texts(row.id for row in rows),
        "image": image_column(pngs),
        "label": _texts(row.label for row in rows),
        "labels": pa.StructArray.from_arrays(labels, contents.labels),
        "tree": text_column(trees),
        "mask": image_column(masks),
    }
    return pa.Table.from_arrays([columns[name] for name in schema.names], schema=schema)


def _texts(texts: Iterable[str | None]) -> Any:
    return text_column([None if text is None else text.encode() for text in texts])


def _describe(job: Job, contents: Contents) -> None:
    columns: dict[str, Any] = {"id": "string", "image": "image", "label": ClassNames(job.source.classes)}
    if contents.labels:
        columns["labels"] = dict.fromkeys(contents.labels, "string")
    columns |= {"tree": "string"} | ({"mask": "image"} if contents.masks else {})
    about = _ABOUT + _ABOUT_MASKS * contents.masks
    write_card(job, about, job.source.splits, ["SPLIT-[0-9]*.parquet"], columns)


SHARDS = ShardFormat(".parquet", _write, _describe)
write = partial(write_shards, SHARDS)
