"""The TU format, as PyTorch Geometric's TUDataset reads it: all splits in one dataset, with index files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from typing import TextIO

from polgen.errors import PolgenError
from polgen.export.job import Job, Legend, numbered
from polgen.export.node_features import Features
from polgen.graphs import Graph, GraphKind, graph_of
from polgen.sample import Sample

_FILES = ("A", "edge_attributes", "graph_indicator", "graph_labels", "node_attributes", "node_labels")
_CLOSES_RING = -1


def write(job: Job) -> Legend:
    kind = job.options.graph or "tree"
    features, symbols, last = _survey(job, kind)
    with ExitStack() as stack:
        raw = {name: stack.enter_context(job.text_file(f"polgen/raw/polgen_{name}.txt")) for name in _FILES}
        ids = stack.enter_context(job.text_file("polgen/ids.txt"))
        indexes: dict[str, TextIO] = {
            split: stack.enter_context(job.text_file(f"polgen/splits/{split}.txt"))
            for split in job.source.splits
        }
        first = 1  # the format counts nodes and graphs from 1
        for index, sample in enumerate(_ending_with(last, job.samples())):
            tree = sample.tree
            graph = graph_of(tree, kind)
            for node in graph.nodes:
                raw["node_attributes"].write(", ".join(map(str, features.of(tree, node))) + "\n")
                raw["node_labels"].write(f"{symbols[node['symbol']]}\n")
            for start, end, place in sorted(_edges(graph)):
                raw["A"].write(f"{first + start}, {first + end}\n")
                raw["edge_attributes"].write(f"{place}\n")
            raw["graph_indicator"].write(f"{index + 1}\n" * len(graph.nodes))
            raw["graph_labels"].write(f"{job.class_index[sample.label]}\n")
            ids.write(f"{sample.id}\n")
            indexes[sample.split].write(f"{index}\n")
            first += len(graph.nodes)
    return {
        "graph": kind,
        "node_attributes": features.names(),
        "node_labels": list(symbols),
        "edge_attributes": ["child_order"],
    }


def _survey(job: Job, kind: GraphKind) -> tuple[Features, dict[str, int], Sample]:
    """Only the symbols that occur are numbered, since the client would close a gap at either end."""
    features, symbols, last, nodes = Features(job.options), set(), None, 0
    for sample in job.samples(title="Surveying"):
        graph = graph_of(sample.tree, kind)
        nodes += len(graph.nodes)
        for node in graph.nodes:
            symbols.add(node["symbol"])
            features.notice(node)
        if any(_edges(graph)):
            last = sample
    count, hint = job.source.count, "give --graph tree" if kind == "parts" else None
    if last is None:
        message = "no sample's graph has an edge, and TUDataset cannot load such a dataset"
        raise PolgenError(message, hint=hint)
    if nodes == count:
        message = "there are as many nodes as there are graphs, so TUDataset would give the classes to nodes"
        raise PolgenError(message, hint=hint)
    if count == 1:
        job.warn("TUDataset cannot load a dataset of only one graph")
    elif int(last.id) != count - 1:
        message = f"sample {last.id} is moved to the end, since TUDataset drops final graphs with no edge"
        job.warn(message, "polgen/ids.txt gives each graph's id")
    return features, numbered(sorted(symbols)), last


def _ending_with(last: Sample, samples: Iterator[Sample]) -> Iterator[Sample]:
    yield from (sample for sample in samples if sample.id != last.id)
    yield last


def _edges(graph: Graph) -> Iterator[tuple[int, int, int]]:
    """Both ways. The client sorts them, so the child's place among its siblings goes with each."""
    loose = set(graph.loose)
    for parent, child, place in graph.edges():
        if child not in loose:
            yield from ((parent, child, place), (child, parent, place))
    for one, other in graph.rings:
        yield from ((one, other, _CLOSES_RING), (other, one, _CLOSES_RING))
