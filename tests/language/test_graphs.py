"""Searches of graphs, with networkx as the judge."""

import networkx as nx
import pytest

from polgen.errors import PolgenError
from tests.language.test_lists import value_of


@pytest.mark.parametrize("seed", range(5))
def test_paths_are_as_short_as_networkx_finds(seed):
    graph = nx.gnm_random_graph(12, 18, seed, directed=True)
    before = f"global graph = {[list(graph[vertex]) for vertex in graph]}"
    lengths = nx.shortest_path_length(graph, 3)
    assert value_of("path_lengths(graph, 6 / 2)", before) == [lengths.get(vertex, -1) for vertex in graph]
    for end, path in enumerate(value_of("[shortest_path(graph, 3, v) for v in range(12)]", before)):
        assert path in (nx.all_shortest_paths(graph, 3, end) if end in lengths else [[]])


def test_earlier_neighbours_win_a_tie():
    assert value_of("shortest_path([[2, 1], [3], [3], []], 0, 3)") == [0, 2, 3]


@pytest.mark.parametrize(
    "text", ["path_lengths([[1]], 0)", "path_lengths([[0]], -1)", "shortest_path([[1], [0]], 0, 0.5)"]
)
def test_a_number_that_is_no_vertex_is_an_error(text):
    with pytest.raises(PolgenError, match="is not a vertex"):
        value_of(text)
