"""A task's accuracy over its levels, as SVG that needs no script."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from polgen.evaluation.report import Score
from polgen.evaluation.summary import interval, percent
from polgen.markup import Html, tag

_WIDTH, _HEIGHT = 200, 128
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 196, 8, 108
_STEP = 4  # between the runs at one level, so that their intervals do not hide each other
COLORS = 6  # in page.css


def curve(task: str, runs: Sequence[Mapping[str, Score]]) -> Html:
    """`runs` has each run's scores by level."""
    levels = list(runs[0])
    slot = (_RIGHT - _LEFT) / len(levels)
    x_of = {level: _LEFT + slot * (place + 0.5) for place, level in enumerate(levels)}
    marks = []
    for share in (0, 0.5, 1):
        marks.append(tag("path.grid", d=f"M{_LEFT} {_y(share)}H{_RIGHT}"))
        marks.append(tag("text.share", f"{share:.0%}", x=str(_LEFT - 4), y=_y(share)))
    marks += [tag("text.level", level, x=f"{x:.1f}", y=str(_HEIGHT - 4)) for level, x in x_of.items()]
    chance = (f"{x - slot / 2:.1f} {_y(runs[0][level]['chance'])}h{slot:.1f}" for level, x in x_of.items())
    marks.append(tag("path.chance", d="M" + "L".join(chance)))
    for place, scores in enumerate(runs):
        shift = (place - (len(runs) - 1) / 2) * min(_STEP, slot / 2 / len(runs))
        marks.append(tag(f"g.run{place % COLORS}", _line(scores, {at: x + shift for at, x in x_of.items()})))
    label = f"The accuracy on {task} at each level"
    return tag("svg", marks, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", **{"aria-label": label})


def _line(scores: Mapping[str, Score], x_of: Mapping[str, float]) -> Iterator[Html]:
    points = (f"{x_of[level]:.1f} {_y(score['accuracy'])}" for level, score in scores.items())
    yield tag("path.line", d="M" + "L".join(points))
    for level, score in scores.items():
        x, (low, high) = f"{x_of[level]:.1f}", score["interval"]
        words = f"level {level}: {percent(score['accuracy'])} ({interval(score)}) of {score['count']:,}"
        yield tag("path.interval", d=f"M{x} {_y(low)}V{_y(high)}")
        yield tag("circle", tag("title", words), cx=x, cy=_y(score["accuracy"]), r="3")


def _y(share: float) -> str:
    return f"{_BOTTOM - share * (_BOTTOM - _TOP):.1f}"
