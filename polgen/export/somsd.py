"""SOM-SD's text format, in which the original policeman benchmark was published."""

from __future__ import annotations

import re

from polgen.export.job import Job, Legend
from polgen.export.words import distinct_words
from polgen.graphs import Graph, GraphKind, extent, graph_of
from polgen.scene import Tree

_HEADER = "format=nodenumber,nodelabel,links,label\nindegree=0\noutdegree={}\ndim_label=2\n"


def write(job: Job) -> Legend:
    kind = job.options.graph or "parts"
    # A map trained on one split reads another only if both have the same outdegree.
    graphs = (_graph(sample.tree, kind) for sample in job.samples(title="Surveying"))
    outdegree = max(1, max(len(below) for graph in graphs for below in graph.children))
    words = distinct_words(job.source.classes, lambda name: re.sub(r"[\s#]", "_", name))
    for split in job.source.splits:
        with job.text_file(f"{split}.txt") as file:
            file.write(_HEADER.format(outdegree))
            for sample in job.samples(split):
                tree = sample.tree
                graph = _graph(tree, kind)
                file.write(f"\ngraph:{sample.id}.png\n")
                for number in reversed(range(len(graph.nodes))):  # children first, as in the original
                    x, y, _, _ = extent(tree, graph.nodes[number])
                    below = graph.children[number]
                    links = "".join(f" {child}" for child in below) + " -" * (outdegree - len(below))
                    file.write(
                        f" {number} {x:z.4f} {y:z.4f}{links} {'*' if number else words[tree['label']]}\n"
                    )
    return {"graph": kind, "outdegree": outdegree, "labels": words}


def _graph(tree: Tree, kind: GraphKind) -> Graph:
    """The class needs a root to stand on, so a scene with no terminals has its start node."""
    graph = graph_of(tree, kind)
    return graph if graph.nodes else Graph(tree["nodes"][:1], [[]], [], [])
