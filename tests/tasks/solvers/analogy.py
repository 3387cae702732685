"""Tries every turn, mirroring and slide of the first board, and reads the exchanges off each that fits."""

import numpy as np

from tests.tasks.induction import candidate_clues, lettered, shape_name, the_only
from tests.tasks.shapes import of_kind, within


def read(shapes):
    """A board is an array by row, column and trait, with "" for an empty cell."""
    frames = [rect for rect in of_kind(shapes, "rect") if rect.box[2] - rect.box[0] > 100]
    shown, candidates = lettered(shapes, frames)
    side = max(len(line.corners) for line in of_kind(shapes, "line")) // 2 - 1

    def board(frame):
        cells = np.full((side, side, 2), "", object)
        corner, width = np.array(frame.box[:2]), frame.box[2] - frame.box[0]
        for figure in of_kind(within(shapes, frame), "circle", "rect", "polygon"):
            column, row = ((figure.center - corner) / width * side).astype(int)
            cells[row, column] = figure.color, shape_name(figure)
        return cells

    shown.sort(key=lambda frame: frame.center[0])
    return [board(frame) for frame in shown[:3]], {name: board(frame) for name, frame in candidates.items()}


def moves(board, question):
    turned = [np.rot90(face, turns) for face in (board, board[::-1]) for turns in range(4)]
    slid = [np.roll(one, by, axis) for one in turned for by in (-1, 1) for axis in (0, 1)]
    moved = turned + slid if "slide" in question else turned
    swapped = [one[..., ::-1] for one in moved]
    return moved + swapped if "colour decides its new shape" in question else moved


def solve(shapes, question):
    (first, second, third), candidates = read(shapes)
    answers = []
    for before, asked in zip(moves(first, question), moves(third, question), strict=True):
        pairs = {("", ""), *zip(before.flat, second.flat, strict=True)}
        exchange = dict(pairs)
        if len(exchange) == len(pairs):
            wanted = [exchange[value] for value in asked.flat]
            answers.append(the_only([k for k, board in candidates.items() if list(board.flat) == wanted]))
    return the_only(answers)


def clues(shapes, question):
    (_, _, third), candidates = read(shapes)
    return candidate_clues({name: tuple(board.flat) for name, board in candidates.items()}) | {
        "most like the third": max(candidates, key=lambda name: (candidates[name] == third).sum())
    }
