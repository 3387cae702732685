"""Sets runs side by side, problem for problem. The result has the shape of `eval-report --format json`."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import NormalDist
from typing import Any

from polgen.errors import Diagnostic, PolgenError, Warn, counted, listing
from polgen.evaluation.report import BREAKDOWNS, Mark, grouped, marks_of, run_report
from polgen.evaluation.runs import Run, RunRecord, first_difference

WORDING_SETTINGS = ("style", "seed", "family", "set")
_EXTENT_SETTINGS = ("tasks", "level", "lang", "n")  # people may be asked fewer problems than a model
_Z = NormalDist().inv_cdf(0.975)


def on_common_problems(runs: Sequence[Run], warn: Warn) -> list[Run]:
    """Each with only the problems that all have answered. Refuses runs that asked different ones."""
    for first, other in combinations(runs, 2):
        check_same_problems(first, other)
    common = set.intersection(*({line["id"] for line in run.originals} for run in runs))
    if not common:
        raise PolgenError(f"no problem has a reply in each of {listing(str(run.folder) for run in runs)}")
    most = max(run.record["problems"] for run in runs)
    if left_out := most - len(common):
        short = listing(str(run.folder) for run in runs if len(run.originals) < most)
        message = f"left out {counted(left_out, 'problem')} with no reply in {short or 'one of the runs'}"
        warn(Diagnostic("unfinished", message).as_warning())
    if len(versions := {run.record["polgen"] for run in runs}) > 1:
        message = f"the replies were marked by different releases, {listing(sorted(versions))}"
        warn(Diagnostic("releases", message).as_warning())
    return [
        Run(
            run.folder,
            _narrowed(run.record, [other.record for other in runs]),
            {id: x for id, x in run.replies.items() if id in common or x["is_twin"]},
            run.failures,
        )
        for run in runs
    ]


def _narrowed(record: RunRecord, others: Sequence[RunRecord]) -> RunRecord:
    """As if it had asked only the tasks, levels, languages and number of problems that all did."""
    every: list[Any] = [other["settings"] for other in others]
    settings: Any = record["settings"] | {"n": min(other["n"] for other in every)}
    for name in ("tasks", "level", "lang"):
        settings[name] = [one for one in settings[name] if all(one in other[name] for other in every)]
    return {**record, "settings": settings, "problems": min(other["problems"] for other in others)}


def compare(runs: Sequence[Run]) -> dict[str, Any]:
    """Of runs on common problems. Each later run is set against each earlier one."""
    marks = marks_of(runs[0])
    return {
        "runs": [{"run": str(run.folder), **run_report(run)} for run in runs],
        "differences": [
            {
                "run": str(run.folder),
                "against": str(against.folder),
                **_difference(marks, run, against),
                **{
                    f"by_{name}": {
                        row: _difference(own, run, against) for row, own in grouped(marks, key).items()
                    }
                    for name, key in BREAKDOWNS.items()
                },
            }
            for place, against in enumerate(runs)
            for run in runs[place + 1 :]
        ],
    }


def paired_difference(gains: Iterable[tuple[str, int]]) -> dict[str, Any]:
    """Each gain is a cluster, and 1, 0 or -1 for a problem that only one run has right, both or neither, or the other.

    The interval is Bonett and Price's: Wald's, after adding a gain and a loss. Its variance is taken over clusters.
    """
    sizes: Counter[str] = Counter()
    sums: Counter[str] = Counter()
    kinds: Counter[int] = Counter()
    for cluster, gain in gains:
        sizes[cluster] += 1
        sums[cluster] += gain
        kinds[gain] += 1
    count, total = sizes.total(), sums.total()
    usual = count / len(sizes)
    clusters = [*((sums[name], size) for name, size in sizes.items()), (usual, usual), (-usual, usual)]
    padded = count + 2 * usual
    centre = total / padded
    half = _Z * math.sqrt(sum((gain - centre * size) ** 2 for gain, size in clusters)) / padded
    return {
        "difference": total / count,
        "interval": [max(centre - half, -1.0), min(centre + half, 1.0)],
        "gained": kinds[1],
        "lost": kinds[-1],
        "count": count,
    }


def _difference(marks: Sequence[Mark], run: Run, against: Run) -> dict[str, Any]:
    ids = ((mark.line["picture"], mark.line["id"]) for mark in marks)
    return paired_difference(
        (at, run.replies[id]["correct"] - against.replies[id]["correct"]) for at, id in ids
    )


def check_same_problems(first: Run, other: Run) -> None:
    message = f"'{first.folder}' and '{other.folder}' asked different problems, and cannot be paired"
    hint = "report on each alone, or run one again as the other was"
    has_people = first.record.get("people") or other.record.get("people")
    names = WORDING_SETTINGS if has_people else _EXTENT_SETTINGS + WORDING_SETTINGS
    if clash := first_difference(first.record["settings"], other.record["settings"], names):
        raise PolgenError(f"{message}: the first has {clash[0]}, and the second {clash[1]}", hint=hint)
    for line in first.originals:
        one, two = dict(line), dict(other.replies.get(line["id"], line))
        for key in ("picture", "prompt", "answer"):
            if one[key] != two[key]:
                raise PolgenError(f"{message}: the {key} of {line['id']} differs", hint=hint)
