"""Parquet files with pictures in them, as Hugging Face's `datasets` reads them."""

from __future__ import annotations

import json
from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

ROWS_IN_A_GROUP = 100  # as the Hub's viewer wants for pictures
IMAGE = pa.struct({"bytes": pa.binary(), "path": pa.string()})


def write_parquet(file: BinaryIO, schema: Any, tables: Iterable[Any], **settings: Any) -> None:
    """Each table is a row group, and only one is held at a time."""
    with pq.ParquetWriter(file, schema, **settings) as writer:
        for table in tables:
            writer.write_table(table)


def schema_of(columns: dict[str, Any]) -> Any:
    """It names the image columns in its metadata, so that a file gives pictures even away from its card."""
    features = {name: {"_type": "Image"} for name, kind in columns.items() if kind == IMAGE}
    return pa.schema(columns, {"huggingface": json.dumps({"info": {"features": features}})})


def image_column(pngs: Sequence[bytes]) -> Any:
    parts = [_column(pa.binary(), pngs), pa.nulls(len(pngs), pa.string())]
    return pa.StructArray.from_arrays(parts, fields=list(IMAGE))


def text_column(texts: Sequence[bytes | None]) -> Any:
    """From UTF-8."""
    return _column(pa.string(), texts)


def _column(kind: Any, values: Sequence[bytes | None]) -> Any:
    """From buffers, since `pa.array` imports pandas, which costs each worker 40 MB and half a second."""
    present = [value or b"" for value in values]
    valid = sum(1 << row for row, value in enumerate(values) if value is not None)
    buffers = (
        valid.to_bytes(len(values) // 8 + 1, "little"),
        array("i", accumulate(map(len, present), initial=0)),
        b"".join(present),
    )
    return pa.Array.from_buffers(kind, len(values), [*map(pa.py_buffer, buffers)])
