"""WebDataset: tar shards in which the files of a sample are adjacent."""

from __future__ import annotations

import io
import tarfile
import zlib
from collections.abc import Mapping
from functools import partial
from itertools import islice

import numpy as np

from polgen.dataset.trees import encode_tree
from polgen.export.card import write_card
from polgen.export.formats import SHARD_SIZE
from polgen.export.job import Job, Legend
from polgen.sample import Sample

_GZIP = 16 + zlib.MAX_WBITS
_ABOUT = """\
Synthetic pictures with their classes, parse trees and masks, made by polgen, as WebDataset shards.

Give this folder to Hugging Face's `load_dataset`. `load_dataset("webdataset", data_files=...)` does not read this
card, and needs shards that were exported with `--tree-as-text`.
"""


def write(job: Job) -> Legend:
    size = job.options.shard_size or SHARD_SIZE
    as_text, shards = job.options.tree_as_text, {}
    for split, count in job.source.splits.items():
        samples = job.results(partial(_files, job.class_index, as_text), split)
        last = (count - 1) // size
        for number in range(last + 1):
            with tarfile.open(
                job.path(f"{split}-{number:06}.tar"), "w", format=tarfile.USTAR_FORMAT
            ) as shard:
                for files in islice(samples, size) if number < last else samples:
                    for name, data in files.items():
                        member = tarfile.TarInfo(name)  # with no time and no owner
                        member.size = len(data)
                        shard.addfile(member, io.BytesIO(data))
        shards[split] = f"{split}-{{000000..{last:06}}}.tar"
    tree = {"tree.txt": "string"} if as_text else {"json": "json"}
    label = {"class_label": {"names": {str(number): name for name, number in job.class_index.items()}}}
    columns = {"png": "image", "cls": label, **tree, "mask.npy.gz": [["uint16"]]}
    columns |= {"__key__": "string", "__url__": "string"}
    write_card(job, _ABOUT, job.source.splits, ["SPLIT-[0-9]*.tar"], columns)
    return {"shards": shards}


def _files(class_index: Mapping[str, int], as_text: bool, sample: Sample) -> dict[str, bytes]:
    # The client's decoders turn every PNG into 8-bit colour, which would spoil a mask's ids.
    mask, ids = io.BytesIO(), sample.mask
    # Without the card, Hugging Face gives every mask the type of the first five.
    np.save(mask, ids.astype("<u2") if as_text else ids)
    return {
        f"{sample.id}.png": sample.png,
        f"{sample.id}.cls": b"%d" % class_index[sample.label],
        f"{sample.id}.{'tree.txt' if as_text else 'json'}": encode_tree(sample.tree),
        f"{sample.id}.mask.npy.gz": _gzipped(mask.getvalue()),
    }


def _gzipped(data: bytes) -> bytes:
    packed = zlib.compress(data, 1, _GZIP)  # ISA-L's bytes can vary by run
    return packed[:9] + b"\x03" + packed[10:]  # this byte names the system: Unix, wherever it was made
