"""What every task holds to. The tests run these on a few problems, and benchmarks/tasks.py on thousands.

A task's second opinion is the module of its name in solvers/. It has:

- `solve(shapes, question)`, which gives the answer from the shapes and the English question's text, and fails an
  assertion where the picture does not decide it plainly;
- perhaps `clues(shapes, question)`, a dict of what a guesser might go by, such as the candidates alone;
- perhaps `TELLING`, the clues that are the question itself, from "ink" and "nodes".
"""

import math
import zlib
from collections import Counter, defaultdict
from importlib import import_module
from typing import NamedTuple

import numpy as np
from scipy import stats

from tests.tasks.shapes import of_kind, shapes_of

SIGNIFICANCE = 1e-5
_LONGEST_SIDE = 768
_SMALLEST_TEXT = 10
_BANDS = 8  # that an amount is cut into


def solver_of(task):
    return import_module(f"tests.tasks.solvers.{task}")


def check_problem(problem):
    """Raises an AssertionError. The problem is in English."""
    tree, shapes = problem.sample.tree, shapes_of(problem.sample.tree)
    assert max(tree["canvas"]["width"], tree["canvas"]["height"]) <= _LONGEST_SIDE
    assert all(round(text.height, 6) >= _SMALLEST_TEXT for text in of_kind(shapes, "text"))
    assert len(problem.options) >= 3 or not problem.options
    for question in tree["questions"]:
        for language in ("en", "zh") if question["asked"] else ():
            worded = question["languages"][language]
            assert len(set(worded["wordings"])) >= 3 and worded["sentence"]
    found = str(solver_of(problem.task).solve(shapes, problem.question["question"]))
    assert found == problem.answer, f"{problem.id}: the solver says {found}, and polgen {problem.answer}"
    assert problem.check(f"Answer: {found}", strict=True)


class Record(NamedTuple):
    family: str
    answer: str
    options: tuple
    picture: int
    clues: dict


def record_of(problem):
    tree, question, solver = problem.sample.tree, problem.question["question"], solver_of(problem.task)
    pixels = np.asarray(problem.image)
    clues = {
        "wording": question,
        "ink": float(pixels[::2].reshape(-1).sum(dtype=np.uint32)),
        "nodes": len(tree["nodes"]),
    }
    if hasattr(solver, "clues"):
        clues |= solver.clues(shapes_of(tree), question)
    clues = {name: clue for name, clue in clues.items() if name not in getattr(solver, "TELLING", ())}
    return Record(problem.family, problem.answer, tuple(problem.options), zlib.crc32(pixels), clues)


def ways_round(records):
    """What is wrong with the problems of one task and level, in words."""
    repeats = len(records) - len({record.picture for record in records})
    if repeats > max(1, len(records) / 100):
        yield f"{repeats} of {len(records)} pictures repeat"
    for family in sorted({record.family for record in records}):
        own = [record for record in records if record.family == family]
        chances = _chances(own)
        if not own[0].options:
            if stats.binomtest(round(sum(chances)), len(own), 0.25, "greater").pvalue < SIGNIFICANCE:
                yield f"{family}: the commonest answer has {chances[0]:.0%}"
        elif (p := _evenness(own)) < SIGNIFICANCE:
            yield f"{family}: uneven answers (p = {p:.1g}): {Counter(one.answer for one in own).most_common(12)}"
        for name in own[0].clues:
            right = _guessed(own, [record.clues.get(name) for record in own])
            if stats.binom.sf(right - 1, len(own), np.mean(chances)) < SIGNIFICANCE:
                yield f"{family}: '{name}' gives {right / len(own):.0%} right, where chance is {np.mean(chances):.0%}"


def chance(records):
    families = {record.family for record in records}
    return sum(sum(_chances([one for one in records if one.family == family])) for family in families) / len(
        records
    )


def _chances(records):
    """For an open answer, the share of the commonest."""
    commonest = max(Counter(record.answer for record in records).values()) / len(records)
    return [1 / len(record.options) if record.options else commonest for record in records]


def _evenness(records):
    expected, seen = Counter(), Counter(record.answer for record in records)
    for record in records:
        expected.update(dict.fromkeys(record.options, 1 / len(record.options)))
    return stats.chisquare([seen[option] for option in expected], list(expected.values())).pvalue


def _guessed(records, clues):
    """How many a guesser gets right who gives the commonest earlier answer that went with the same clue."""
    if all(isinstance(clue, int | float) for clue in clues) and len(set(clues)) > 4 * _BANDS:
        clues = [math.ceil(rank * _BANDS / len(clues)) for rank in stats.rankdata(clues)]
    earlier, right = defaultdict(Counter), 0
    for record, clue in zip(records, clues, strict=True):
        seen = earlier[clue]
        right += max(record.options or seen, key=seen.__getitem__, default=None) == record.answer
        seen[record.answer] += 1
    return right
