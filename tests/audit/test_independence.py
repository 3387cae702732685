import math
from itertools import product

import numpy as np
import pytest
from scipy import stats

from polgen.audit.association import associate, held_out, scales
from polgen.audit.features import Column
from polgen.audit.independence import evidence


@pytest.mark.parametrize("table", [[[9, 1], [2, 8]], [[300, 200], [200, 300]], [[3, 0], [40, 4000]]])
def test_two_by_two_is_near_fishers_exact_test(table):
    exact = min(stats.fisher_exact(table, side).pvalue for side in ("less", "greater"))
    assert exact <= math.exp(evidence(np.array(table), False).log_p) <= 4.001 * exact


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize(("rows", "columns"), [((7, 7, 7), (7, 7, 7)), ((2, 5, 60), (3, 4, 60))])
def test_no_level_is_passed_more_often_than_it_says(rows, columns, ordered):
    """Over every table with these margins, by scipy's law of them."""
    law, outcomes = stats.random_table(rows, columns), []
    for cells in product(range(8), repeat=4):
        table = np.zeros((3, 3), np.intp)
        table[:2, :2] = np.reshape(cells, (2, 2))
        table[:2, 2] = rows[:2] - table[:2].sum(axis=1)
        table[2] = columns - table.sum(axis=0)
        if table.min() >= 0:
            outcomes.append((math.exp(evidence(table, ordered).log_p), law.pmf(table)))
    p_values, chances = np.array(sorted(outcomes)).T
    assert chances.sum() == pytest.approx(1)
    assert p_values[0] < 1e-4
    assert (chances.cumsum() <= p_values + 1e-9).all()


def association_of(values, classes):
    (scale,) = scales(Column(np.arange(len(values)), values))
    return associate(scale, np.ones(len(values), bool), classes)


def test_a_dependence_that_is_not_monotone():
    values = np.random.default_rng(0).random(400)
    classes = (np.sin(values * 6 * np.pi) > 0).astype(np.intp)
    assert association_of(values, classes).evidence.log_p < math.log(1e-12)


def test_accuracy_is_held_out():
    """Sixty values that say nothing would be nearly always right about the samples that they were fitted to."""
    generator = np.random.default_rng(0)
    classes = generator.integers(2, size=120)
    values = np.array([f"v{number // 2}" for number in range(120)], object)
    assert held_out(association_of(values, classes), classes)["accuracy"] < 0.62
    assert held_out(association_of(classes * 1.5, classes), classes)["accuracy"] == 1
