"""How well one feature, cut into bins, tells the class among some samples.

Numbers are cut into 4 to 32 bins of about equal size. Texts keep their 63 commonest values, and a colour with
more is also tested by its red, green and blue.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polgen.audit.features import Column, Numbers
from polgen.audit.independence import Evidence, Table, evidence
from polgen.audit.report import SplitScore

_MOST_CATEGORIES = 64
_FOLDS = 5
_HEX_COLOR = re.compile(r'"#[0-9a-fA-F]{6}"')


class Scale(NamedTuple):
    """A feature's values as ranks. A colour that takes many values has a scale for each channel."""

    samples: Numbers
    ranks: Numbers
    values: NDArray[Any]  # of each rank
    channel: str = ""


class Association(NamedTuple):
    scale: Scale
    samples: Numbers
    bins: Numbers  # of each sample
    members: list[Numbers]  # the ranks in each bin
    classes: Numbers  # of each column of the table
    table: Table
    evidence: Evidence

    def wording(self, start: int, stop: int) -> str:
        """Of a run of bins."""
        values = self.scale.values[np.concatenate(self.members[start:stop])]
        if values.dtype == object:
            return str(values[0]) if len(values) == 1 else "a rare value"
        span = f"{values[0]:.4g}" if len(values) == 1 else f"{values[0]:.4g} to {values[-1]:.4g}"
        return f"{self.scale.channel} {span}".strip()


def scales(column: Column) -> Iterator[Scale]:
    if column.values.dtype != object:
        values, ranks = np.unique(column.values, return_inverse=True)
        yield Scale(column.samples, ranks, values)
        return
    texts = column.values.tolist()
    rank_of = {text: rank for rank, text in enumerate(sorted(set(texts)))}
    ranks = np.array([rank_of[text] for text in texts], np.intp)
    yield Scale(column.samples, ranks, np.array(list(rank_of), object))
    if len(rank_of) > _MOST_CATEGORIES and all(map(_HEX_COLOR.fullmatch, rank_of)):
        channels = np.array([list(bytes.fromhex(text[2:-1])) for text in rank_of], np.intp)[ranks]
        for name, levels in zip(("red", "green", "blue"), channels.T, strict=True):
            yield Scale(column.samples, levels, np.arange(256.0), name)


def associate(scale: Scale, chosen: NDArray[np.bool_], classes: Numbers) -> Association | None:
    """Among the `chosen` samples of the dataset; None if none has the feature. The bins ignore the class."""
    inside = chosen[scale.samples]
    samples, ranks = scale.samples[inside], scale.ranks[inside]
    if not len(samples):
        return None
    counts = np.bincount(ranks)
    ordered = scale.values.dtype != object
    members = _quantiles(counts) if ordered else _categories(counts)
    bin_of = np.zeros(len(counts), np.intp)
    for number, held in enumerate(members):
        bin_of[held] = number
    bins = bin_of[ranks]
    table = crossed(bins, classes[samples])
    present = np.flatnonzero(table.sum(axis=0))
    table = table[:, present]
    return Association(scale, samples, bins, members, present, table, evidence(table, ordered))


def crossed(rows: Numbers, columns: Numbers) -> Table:
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    return np.bincount(rows * width + columns, minlength=height * width).reshape(height, width)


def held_out(association: Association, classes: Numbers) -> SplitScore:
    """Each fold is given the class that is commonest in its bin in the other folds."""
    count, table = len(association.samples), association.table
    columns = np.searchsorted(association.classes, classes[association.samples])
    cells = (_folds(count.bit_length())[:count] * len(table) + association.bins) * table.shape[1] + columns
    tested = np.bincount(cells, minlength=_FOLDS * table.size).reshape(_FOLDS, *table.shape)
    learned = table - tested
    tie_breaks = learned.sum(axis=1, keepdims=True) / (count + 1)  # by the class's count in all bins
    guesses = (learned + tie_breaks).argmax(axis=2)
    right = int(np.take_along_axis(tested, guesses[..., None], axis=2).sum())
    return {"samples": count, "accuracy": right / count, "baseline": int(table.sum(axis=0).max()) / count}


def _quantiles(counts: Numbers) -> list[Numbers]:
    """Runs of values with about as many samples each. A common value has a bin to itself."""
    present, total = np.flatnonzero(counts), int(counts.sum())
    wanted = max(4, min(32, round(math.sqrt(total) / 2)))
    if len(present) <= max(wanted, 12):
        return np.split(present, len(present))
    sizes = counts[present]
    common = sizes * wanted >= total
    level = (sizes.cumsum() - sizes) * wanted // total
    return np.split(present, np.flatnonzero((np.diff(level) > 0) | common[1:]) + 1)


def _categories(counts: Numbers) -> list[Numbers]:
    present = np.flatnonzero(counts)
    if len(present) <= _MOST_CATEGORIES:
        return np.split(present, len(present))
    return np.split(present[np.argsort(-counts[present], kind="stable")], np.arange(1, _MOST_CATEGORIES))


@cache
def _folds(bits: int) -> Numbers:
    """By Fibonacci hashing, since a balanced split assigns its classes in a period."""
    return (np.arange(2**bits) * 0.618_033_988_749_895 % 1 * _FOLDS).astype(np.intp)
