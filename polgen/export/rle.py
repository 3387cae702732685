"""COCO's compressed run lengths, which go down each column in turn."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray


def encode_runs(patch: NDArray[np.bool_], left: int, top: int, width: int, height: int) -> str:
    """For a mask of `width` by `height` that is empty outside `patch`."""
    framed = np.zeros((patch.shape[1], patch.shape[0] + 2), np.bool_)
    framed[:, 1:-1] = patch.T
    columns, rows = np.nonzero(framed[:, 1:] != framed[:, :-1])
    changes = (columns + left) * height + rows + top
    if patch.shape[0] == height:  # a run may go on from the foot of one column at the head of the next
        places, times = np.unique(changes, return_counts=True)
        changes = places[times == 1]
    runs = np.diff(np.concatenate(([0], changes[changes < width * height], [width * height])))
    runs[3:] -= runs[1:-2].copy()  # from the fourth on, each is told from the last of its kind
    return "".join(map(_characters, runs.tolist()))


@lru_cache(maxsize=4096)
def _characters(number: int) -> str:
    """Five bits each, the lowest first, in two's complement. The sixth bit says that more follow."""
    text = ""
    while not -16 <= number < 16:
        text += chr(48 + 32 + (number & 31))
        number >>= 5
    return text + chr(48 + (number & 31))
