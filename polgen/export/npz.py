"""NumPy's .npz, written a sample at a time."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from polgen.export.job import Job, Legend, numbered
from polgen.sample import Sample
from polgen.scene import terminals


def write(job: Job) -> Legend:
    # An array's header comes first, and gives its shape and type.
    last_id, sides = 0, {}
    for sample in job.samples(title="Surveying"):
        tree = sample.tree
        last_id = max([last_id, *(node["id"] for node in terminals(tree))])
        sides[sample.split] = tree["canvas"]["height"], tree["canvas"]["width"]
    mask_type = "|u1" if last_id < 256 else "<u2"
    symbols = ["", *sorted(job.source.assets.artworks)]
    for split, count in job.source.splits.items():
        with ZipFile(job.path(f"{split}.npz"), "w", ZIP_DEFLATED, compresslevel=1) as archive:
            images = job.results(_pixels, split, "Pictures of")
            _stream(archive, "images", "|u1", (count, *sides[split], 3), images)
            masks = job.results(partial(_mask, mask_type), split, "Masks of")
            _stream(archive, "masks", mask_type, (count, *sides[split]), masks)
            tables = map(partial(_symbols, numbered(symbols), last_id), job.samples(split, "Symbols of"))
            _stream(archive, "node_symbols", "<i4", (count, last_id + 1), tables)
            labels = (_whole(job.class_index[row.label]) for row in job.source.rows(split))
            _stream(archive, "labels", "<i8", (count,), labels)
            _stream(archive, "ids", "<i8", (count,), map(_whole, job.source.numbers(split)))
            for name, texts in (("classes", job.source.classes), ("symbols", symbols)):
                array = np.array(texts)
                _stream(archive, name, array.dtype.str, array.shape, [array.tobytes()])
            for member in archive.infolist():
                member.create_system = 3  # Unix, which zipfile writes everywhere but on Windows
    return {"symbols": symbols}


def _stream(archive: ZipFile, name: str, dtype: str, shape: tuple[int, ...], rows: Iterable[bytes]) -> None:
    header: dict[str, Any] = {"descr": dtype, "fortran_order": False, "shape": shape}
    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
        np.lib.format.write_array_header_1_0(member, header)
        for row in rows:
            member.write(row)


def _whole(number: int) -> bytes:
    return number.to_bytes(8, "little")


def _pixels(sample: Sample) -> bytes:
    return sample.image.tobytes()


def _mask(dtype: str, sample: Sample) -> bytes:
    return sample.mask.astype(dtype, copy=False).tobytes()


def _symbols(index: Mapping[str, int], last_id: int, sample: Sample) -> bytes:
    """Each terminal's symbol at its id, so that indexing this by a mask gives a mask of symbols."""
    table = np.zeros(last_id + 1, "<i4")
    for node in terminals(sample.tree):
        table[node["id"]] = index[node["symbol"]]
    return table.tobytes()
