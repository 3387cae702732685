import numpy as np

from tests.tasks.lettered import lettered_panels, only
from tests.tasks.shapes import of_kind


def _cells(figure):
    """The squares that its path winds round, as complex numbers, in steps along their sides."""
    corners = figure.corners @ (1, 1j)
    assert abs(corners[1] - corners[0]) >= 12
    path = (corners - corners[0]) / (corners[1] - corners[0])
    assert np.allclose(path, path.round(), atol=0.01) and np.allclose(
        abs(path - np.roll(path, 1)), 1, atol=0.01
    )
    cells = np.unique(path.round())
    rays = path - (cells[:, None] + 0.5 + 0.5j)
    windings = np.angle(rays / np.roll(rays, 1, axis=1)).sum(axis=1)
    return cells[abs(windings) > np.pi]


def _figures(shapes):
    panels = lettered_panels(shapes, of_kind(shapes, "rect"))
    return {name: _cells(only(held)) for name, held in panels.items()}


def _cornered(cells):
    return frozenset(cells - cells.real.min() - 1j * cells.imag.min())


def _turns(cells):
    return {_cornered(cells * turn) for turn in (1, 1j, -1, -1j)}


def solve(shapes, question):
    figures = _figures(shapes)
    first = figures.pop(None)
    assert all(len(cells) == len(first) for cells in figures.values())
    return only(name for name, cells in figures.items() if _cornered(cells) in _turns(first))


def clues(shapes, question):
    figures = _figures(shapes)
    del figures[None]
    spreads = {name: round(cells.var(), 6) for name, cells in figures.items()}
    usual = np.mean(list(spreads.values()))
    mirrors = {_cornered(cells.conj()) for cells in figures.values()}
    return {
        "most compact": min(spreads, key=spreads.get),
        "most typical": min(spreads, key=lambda name: abs(spreads[name] - usual)),
        "with a mirror image": tuple(name for name, cells in figures.items() if _turns(cells) & mirrors),
    }
