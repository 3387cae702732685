import numpy as np

from tests.tasks.lettered import lettered_panels, only
from tests.tasks.shapes import of_kind

# On points x + yi about a grid's centre.
_REFLECTIONS = {
    "vertical": [lambda z: -z.conjugate()],
    "horizontal": [lambda z: z.conjugate()],
    "diagonal": [lambda z: 1j * z.conjugate(), lambda z: -1j * z.conjugate()],
}


def _tiles(rules, triangles):
    """The colour at each triangle's centre of area, in sixths of a cell from the grid's centre."""
    xs = np.unique(rules.corners[:, 0].round(2))
    pitch = np.ptp(xs) / (len(xs) - 1)
    assert pitch >= 16 and len(triangles) == (len(xs) - 1) ** 2
    centers = [(one.corners.mean(axis=0) - rules.corners.mean(axis=0)) * 6 / pitch for one in triangles]
    return {complex(*center.round()): one.color for center, one in zip(centers, triangles, strict=True)}


def _unmatched(tiles, move):
    return {place for place, color in tiles.items() if tiles.get(move(place)) != color}


def _patterns(shapes):
    grids = of_kind(shapes, "line")
    panels = lettered_panels(shapes, grids)
    return {name: _tiles(rules, held) for (name, held), rules in zip(panels.items(), grids, strict=True)}


def _spoiling_cell(shapes, question):
    triangles = of_kind(shapes, "polygon")
    rules = only(of_kind(shapes, "line"))
    tiles = _tiles(rules, triangles)
    if "quarter turn" in question:
        moves = [lambda z: 1j * z, lambda z: -1j * z]
    else:
        assert "left to right and top to bottom" in question
        moves = _REFLECTIONS["vertical"] + _REFLECTIONS["horizontal"]
    unmatched = [_unmatched(tiles, move) for move in [*moves, lambda z: -z]]
    assert len(set.union(*unmatched)) == 4  # the cell and its partners
    x, y = triangles[list(tiles).index(only(set.intersection(*unmatched)))].center
    texts = of_kind(shapes, "text")
    column = only(text for text in texts if text.center[1] < rules.box[1] and abs(text.origin[0] - x) < 4)
    row = only(text for text in texts if text.center[0] < rules.box[0] and abs(text.origin[1] - y) < 4)
    return column.text + row.text


def solve(shapes, question):
    if "column letter" in question:
        return _spoiling_cell(shapes, question)
    allowed = [move for word, some in _REFLECTIONS.items() if word in question for move in some]
    patterns = _patterns(shapes)
    return only(
        name for name, tiles in patterns.items() if not all(_unmatched(tiles, move) for move in allowed)
    )


def clues(shapes, question):
    if "column letter" in question:
        return {}
    patterns = _patterns(shapes)
    return {
        "fewest colours": min(patterns, key=lambda name: len(set(patterns[name].values()))),
        "best balanced": min(patterns, key=lambda name: abs(sum(patterns[name]))),
    }
