import numpy as np

from tests.tasks.lettered import lettered_panels, only
from tests.tasks.shapes import of_kind


def _cells(squares):
    """As complex numbers, in steps along the sides of one square."""
    corners = squares[0].corners @ (1, 1j)
    assert abs(corners[1] - corners[0]) >= 12
    centers = np.array([square.origin for square in squares]) @ (1, 1j)
    cells = (centers - centers[0]) / (corners[1] - corners[0])
    assert np.allclose(cells, cells.round(), atol=0.01)
    return cells.round()


def _figures(shapes):
    frames = [rect for rect in of_kind(shapes, "rect") if rect.box[2] - rect.box[0] > 100]
    return {name: _cells(held) for name, held in lettered_panels(shapes, frames).items()}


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
