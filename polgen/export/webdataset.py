"""WebDataset: tar shards in which the files of a sample are adjacent."""

from __future__ import annotations

import io
import struct
import tarfile
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import BinaryIO

import numpy as np
from isal import isal_zlib

from polgen.export.card import ClassNames, write_card
from polgen.export.job import Job
from polgen.export.shards import Contents, ShardFormat, write_shards
from polgen.export.tar import write_tar
from polgen.generation.encoding import EncodedSample
from polgen.render.painter import Mask
from polgen.render.png import deflated

_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\x04\x03"  # no time, and Unix wherever it was made
_ABOUT = """\
Synthetic pictures with their classes, parse trees and masks, made by polgen, as WebDataset shards.

Give this folder to Hugging Face's `load_dataset`. `load_dataset("webdataset", data_files=...)` does not read this
card, and needs shards that were exported with `--tree-as-text`.
"""


def _write(file: BinaryIO, samples: Iterable[tuple[EncodedSample, int]], contents: Contents) -> None:
    write_tar(file, _members(samples, contents.options.tree_as_text))


def _members(samples: Iterable[tuple[EncodedSample, int]], as_text: bool) -> Iterator[tuple[str, bytes]]:
    for (row, png, tree, mask, _), class_number in samples:
        assert mask is not None
        yield f"{row.id}.png", png
        yield f"{row.id}.cls", b"%d" % class_number
        yield f"{row.id}.{'tree.txt' if as_text else 'json'}", tree
        # The client's decoders turn every PNG into 8-bit colour, which would spoil a mask's ids.
        # Without the card, Hugging Face gives every mask the type of the first five.
        yield f"{row.id}.mask.npy.gz", _gzipped_array(mask.astype("<u2") if as_text else mask)


def _gzipped_array(mask: Mask) -> bytes:
    data = _npy_header(mask.dtype.str, mask.shape) + mask.tobytes()
    return _GZIP_HEADER + deflated(memoryview(data)) + struct.pack("<II", isal_zlib.crc32(data), len(data))


@lru_cache
def _npy_header(dtype: str, shape: tuple[int, ...]) -> bytes:
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": dtype, "fortran_order": False, "shape": shape})
    return header.getvalue()


def _renumber(path: Path, file: BinaryIO, numbers: Mapping[int, int]) -> None:
    def members(shard: tarfile.TarFile) -> Iterator[tuple[str, bytes]]:
        for member in shard:
            content = shard.extractfile(member)
            assert content is not None
            data = content.read()
            yield member.name, b"%d" % numbers[int(data)] if member.name.endswith(".cls") else data

    with tarfile.open(path) as shard:
        write_tar(file, members(shard))


def _describe(job: Job, contents: Contents) -> None:
    tree = {"tree.txt": "string"} if job.options.tree_as_text else {"json": "json"}
    columns = {"png": "image", "cls": ClassNames(job.source.classes), **tree, "mask.npy.gz": [["uint16"]]}
    columns |= {"__key__": "string", "__url__": "string"}
    write_card(job, _ABOUT, job.source.splits, ["SPLIT-[0-9]*.tar"], columns)


SHARDS = ShardFormat(".tar", _write, _describe, always_masks=True, renumber=_renumber)
write = partial(write_shards, SHARDS)
