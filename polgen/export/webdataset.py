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
from polgen.export.formats import SHARD_SIZE
from polgen.export.job import Job, Legend
from polgen.sample import Sample

_GZIP = 16 + zlib.MAX_WBITS


def write(job: Job) -> Legend:
    size = job.options.shard_size or SHARD_SIZE
    shards = {}
    for split, count in job.source.splits.items():
        samples = job.results(partial(_files, job.class_index), split)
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
    return {"shards": shards}


def _files(class_index: Mapping[str, int], sample: Sample) -> dict[str, bytes]:
    # The client's decoders turn every PNG into 8-bit colour, which would spoil a mask's ids.
    mask = io.BytesIO()
    np.save(mask, sample.mask)
    return {
        f"{sample.id}.png": sample.png,
        f"{sample.id}.cls": b"%d" % class_index[sample.label],
        f"{sample.id}.json": encode_tree(sample.tree),
        f"{sample.id}.mask.npy.gz": zlib.compress(mask.getvalue(), 1, _GZIP),  # ISA-L's bytes can vary by run
    }
