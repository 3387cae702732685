"""Counts the grid lines that each bar spans, and follows the question's steps."""

import re
from collections import defaultdict

import numpy as np

from tests.tasks.shapes import nearest, of_kind

_COLOR = "(red|blue|yellow|green)"


def solve(shapes, question):
    table = _table(shapes, question)
    if ranked := re.search(rf"the (?:(\d+)\w\w )?largest {_COLOR}", question):
        wanted = sorted(table[ranked[2]].values())[-int(ranked[1] or 1)]
        group = _group_with(table[ranked[2]], wanted)
    else:
        group = re.match(r"Look at category (\w)", question)[1]
    for read, sought in re.findall(
        rf"Read its {_COLOR} value, and move to the category whose {_COLOR}", question
    ):
        group = _group_with(table[sought], table[read][group])
    asked = table[re.findall(_COLOR, question)[-1]]
    if other := re.search(r"that of category (\w)", question):
        return abs(asked[group] - asked[other[1]])
    return asked[group]


def clues(shapes, question):
    asked = _table(shapes, question)[re.findall(_COLOR, question)[-1]]
    return {"first bar": asked["A"]} if "that of" not in question else {}


def _group_with(values, wanted):
    (group,) = (group for group, value in values.items() if value == wanted)
    return group


def _table(shapes, question):
    texts = of_kind(shapes, "text")
    ticks = [text for text in texts if text.text.isdigit()]
    names = [text for text in texts if text.text.isupper()]
    grid = np.array(sorted(line.path[0][1] for line in of_kind(shapes, "line")))
    assert min(np.diff(grid)) >= 8 and ("unevenly" in question or np.ptp(np.diff(grid)) < 0.01)

    def line_at(y):
        """Counted from the bottom."""
        assert min(abs(grid - y)) < 0.01, "between two lines"
        return int(abs(grid[::-1] - y).argmin())

    (unit,) = {int(tick.text) / line_at(tick.origin[1]) for tick in ticks if tick.text != "0"}
    table = defaultdict(dict)
    for bar in of_kind(shapes, "rect"):
        top, bottom = min(bar.corners[:, 1]), max(bar.corners[:, 1])
        if bottom < grid[0]:
            words = [text for text in texts if text.text.islower() and text.center[0] > bar.center[0]]
            assert nearest(words, bar.center).text == bar.color
        else:
            value = round(unit * (line_at(top) - line_at(bottom)))
            table[bar.color][nearest(names, bar.center).text] = value
    return table
