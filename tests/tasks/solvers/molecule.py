"""Gathers the ends of the strokes into atoms, and fills each atom up with hydrogens."""

import math
from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
from shapely import LineString

from tests.tasks.shapes import of_kind

TELLING = ("ink", "nodes")  # a formula is a count of what is drawn
VALENCES = {"C": 4, "N": 3, "O": 2, "S": 2, "F": 1, "Cl": 1}


def solve(shapes, question):
    assert "formula" in question
    letters, strokes = of_kind(shapes, "text"), [line.corners for line in of_kind(shapes, "line")]
    ends = [end for stroke in strokes for end in stroke]
    # An end belongs with a letter that it stops short of, and otherwise with the ends that it all but touches.
    together = nx.empty_graph(len(ends))
    for index, end in enumerate(ends):
        near = [letter for letter in letters if math.dist(letter.origin, end) < 20]
        assert len(near) < 2
        together.add_edges_from((index, letter) for letter in near)
    apart = np.linalg.norm(np.array(ends)[:, None] - ends, axis=2)
    together.add_edges_from((a, b) for a, b in np.argwhere(apart < 10).tolist() if a < b)
    atoms = list(nx.connected_components(together))
    atom_of = {end: index for index, atom in enumerate(atoms) for end in atom}
    assert all(letter in atom_of for letter in letters)
    bonds = [(atom_of[2 * index], atom_of[2 * index + 1]) for index in range(len(strokes))]
    molecule = nx.MultiGraph(bonds)
    assert nx.is_connected(molecule) and not nx.number_of_selfloops(molecule)
    _check_plain([LineString(stroke) for stroke in strokes], bonds)
    counts = Counter()
    for index, atom in enumerate(atoms):
        (element,) = [letter.text for letter in letters if letter in atom] or ["C"]
        assert molecule.degree[index] <= VALENCES[element]
        counts.update({element: 1, "H": VALENCES[element] - molecule.degree[index]})
    order = sorted(+counts, key=lambda element: (element not in ("C", "H"), element))
    return "".join(element + (str(counts[element]) if counts[element] > 1 else "") for element in order)


def _check_plain(strokes, bonds):
    for (a, one), (b, other) in combinations(zip(strokes, bonds, strict=True), 2):
        shared = len({*one} & {*other})
        if shared != 1:
            assert a.distance(b) > (5 if shared else 20), "strokes come too near"
        elif a.intersects(b):
            (p, q), (r, s) = np.array(a.coords), np.array(b.coords)
            assert abs(np.dot(q - p, s - r)) < 0.87 * a.length * b.length, "a corner is too flat to see"
