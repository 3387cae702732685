"""Tests whether the rows and columns of a table of counts are independent.

One test is Fisher's, of each class in each bin or run of bins. The other bounds the exact test of the whole table.
Both tests are exact or err on the safe side at every sample size, since they rest on the hypergeometric
law of a table with fixed margins. The chi-squared approximation is far out at the levels needed here.
"""

from __future__ import annotations

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.intp]  # a row for each bin of a feature, and a column for each class


class Excess(NamedTuple):
    """A run of bins in which one class is commoner, or rarer, than elsewhere."""

    start: int
    stop: int
    column: int


class Evidence(NamedTuple):
    log_p: float
    excess: Excess


def evidence(table: Table, ordered: bool) -> Evidence:
    """The better of two tests, at twice its p-value. No row or column may be empty."""
    if min(table.shape) < 2:
        return Evidence(0, Excess(0, 1, 0))
    sharpest = _sharpest_excess(table, ordered)
    return Evidence(min(0, math.log(2) + min(sharpest.log_p, _whole_table(table))), sharpest.excess)


def information(table: Table) -> float:
    """The mutual information of rows and columns in nats, less what chance alone would give."""
    total = int(table.sum())
    rows, columns = table.sum(axis=1), table.sum(axis=0)
    shared = _entropy_sum(table) - _entropy_sum(rows) - _entropy_sum(columns) + total * math.log(total)
    return float(shared - (np.count_nonzero(rows) - 1) * (np.count_nonzero(columns) - 1) / 2) / total


def _whole_table(table: Table) -> float:
    """Bounds the p-value of Fisher, Freeman and Halton's test, which sums the chances of the tables that are
    no likelier than this one: so it is at most this table's chance times the number of tables.
    """
    rows, columns = table.sum(axis=1), table.sum(axis=0)
    factorial = _log_factorials(int(rows.sum()))
    chance = factorial[rows].sum() + factorial[columns].sum() - factorial[-1] - factorial[table].sum()
    # The margins fix the cells of the largest row and column.
    tables = np.log1p(np.minimum.outer(np.sort(rows)[:-1], np.sort(columns)[:-1])).sum()
    return float(chance + tables)


def _sharpest_excess(table: Table, ordered: bool) -> Evidence:
    """Fisher's exact test of each class in each bin, or each run of ordered bins, with Bonferroni's correction."""
    bins, classes = table.shape
    # A run to the last bin is the same test as the run of all the bins before it.
    starts, stops = _runs(bins - 1) if ordered or bins == 2 else (np.arange(bins), np.arange(bins) + 1)
    running = np.vstack([np.zeros(classes, np.intp), table.cumsum(axis=0)])
    inside, sizes, total = running[stops] - running[starts], running[-1], int(running[-1].sum())
    drawn = inside.sum(axis=1, keepdims=True)
    chance = _log_chance(inside, sizes, drawn, total)
    # Of two tests that are the same, the one that shows an excess reads better.
    run, column = np.unravel_index(np.argmin(chance - 1e-6 * (inside * total > sizes * drawn)), chance.shape)
    seen, size, taken = int(inside[run, column]), int(sizes[column]), int(drawn[run, 0])
    too_many = seen * total > size * taken
    tail = (
        np.arange(seen, min(size, taken) + 1)
        if too_many
        else np.arange(max(0, size + taken - total), seen + 1)
    )
    tests = 2 * len(starts) * (classes if classes > 2 else 1)
    log_p = float(np.logaddexp.reduce(_log_chance(tail, size, taken, total))) + math.log(tests)
    return Evidence(log_p, Excess(int(starts[run]), int(stops[run]), int(column)))


def _log_chance(seen: Any, size: Any, drawn: Any, total: int) -> NDArray[np.float64]:
    """Of seeing so many of a class of this size among those drawn."""
    f = _log_factorials(total)
    margins = f[size] + f[total - size] + f[drawn] + f[total - drawn] - f[total]
    cells = f[seen] + f[size - seen] + f[drawn - seen] + f[total - size - drawn + seen]
    return np.asarray(margins - cells)


@cache
def _runs(bins: int) -> tuple[Any, ...]:
    return np.triu_indices(bins + 1, 1)


def _log_factorials(largest: int) -> NDArray[np.float64]:
    return _log_factorial_table(largest.bit_length())[: largest + 1]


@cache
def _log_factorial_table(bits: int) -> NDArray[np.float64]:
    return np.array([math.lgamma(number + 1) for number in range(2**bits)])


def _entropy_sum(counts: Table) -> float:
    return float((counts * np.log(np.maximum(counts, 1))).sum())
