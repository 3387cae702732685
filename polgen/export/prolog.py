"""Prolog facts, examples and a bias, in the three files that Popper reads.

Popper prunes its search if clingo can read bk.pl too, so measures are whole numbers and directives have brackets.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from polgen.colors import parse_color
from polgen.errors import PolgenError, did_you_mean, listing
from polgen.export.formats import ExportOptions
from polgen.export.job import Job, Legend
from polgen.export.node_features import declared_attributes
from polgen.export.prolog_bias import RELATIONS, Properties, bias
from polgen.export.prolog_terms import term
from polgen.graphs import GraphKind, center
from polgen.scene import Node, Tree, children, part_edges, terminals

_FACTS = (
    *("scene/1", "part/2", "symbol/2", "color/2", "rgb/4", "center/3", "size/3", "angle/2", "mirrored/1"),
    *("joined/2", "child/2", "child_order/2", "part_name/2", "took_rule/2", "attribute/3"),
)
# A predicate declared so is defined, even in a split that has no fact of it.
_HEADER = ":- encoding(utf8).\n" + "".join(f":- discontiguous({name}).\n" for name in _FACTS)


def write(job: Job) -> Legend:
    kind, positive, properties = job.options.graph or "tree", _positive_class(job), Properties()
    for split in job.source.splits:
        signs: Counter[str] = Counter()
        with job.text_file(f"{split}/bk.pl") as facts, job.text_file(f"{split}/exs.pl") as examples:
            facts.write(_HEADER)
            examples.write(":- discontiguous(pos/1).\n:- discontiguous(neg/1).\n\n")
            for sample in job.samples(split):
                facts.write("\n" + ".\n".join(_facts(sample.tree, kind, job.options, properties)) + ".\n")
                sign = "pos" if sample.label == positive else "neg"
                examples.write(f"{sign}(target(s{sample.id})).\n")
                signs[sign] += 1
        if len(signs) < 2:
            job.warn(f"the split '{split}' has no {'negative' if signs['pos'] else 'positive'} example")
    # Every split has the same predicates, so that a rule learnt on one can be run on another.
    tests = properties.predicates()
    for split in job.source.splits:
        with job.text_file(f"{split}/bk.pl", "a") as facts:
            facts.write("\n" + RELATIONS + "".join(f"{name}(P) :- {body}.\n" for name, body in tests.items()))
        with job.text_file(f"{split}/bias.pl") as file:
            file.write(bias(kind, tests))
    return {"graph": kind, "positive": positive}


def _positive_class(job: Job) -> str:
    classes, wanted = job.source.classes, job.options.positive
    if wanted is not None and wanted not in classes:
        hint = did_you_mean(wanted, classes) or f"it has {listing(classes)}"
        raise PolgenError(f"the dataset '{job.source.name}' has no class '{wanted}'", hint=hint)
    return wanted or classes[0]


def _facts(tree: Tree, kind: GraphKind, options: ExportOptions, properties: Properties) -> Iterator[str]:
    scene = f"s{tree['id']}"
    yield f"scene({scene})"
    for node in tree["nodes"] if kind == "tree" else terminals(tree):
        part = f"{scene}_{node['id']}"
        yield f"part({scene},{part})"
        for predicate, *values in _properties(node, options):
            properties.notice(predicate, values)
            yield f"{predicate}({part},{','.join(map(term, values))})"
        yield from _measures(part, node)
    for one, other in part_edges(tree):
        yield from (f"joined({scene}_{one},{scene}_{other})", f"joined({scene}_{other},{scene}_{one})")
    for parent, below in enumerate(children(tree) if kind == "tree" else ()):
        for place, child in enumerate(below):
            yield from (f"child({scene}_{parent},{scene}_{child})", f"child_order({scene}_{child},{place})")


def _properties(node: Node, options: ExportOptions) -> Iterator[list[Any]]:
    yield ["symbol", node["symbol"]]
    if color := node["attributes"]["color"]:
        yield ["color", color.lower()]
    if options.rules:
        yield ["part_name", node["name"]]
        if node["rule"] is not None:
            yield ["took_rule", node["rule"]]
    if options.attributes:
        yield from (["attribute", name, value] for name, value in declared_attributes(node).items())


def _measures(part: str, node: Node) -> Iterator[str]:
    if levels := parse_color(node["attributes"]["color"] or ""):
        yield f"rgb({part},{','.join(map(str, levels))})"
    if node["bbox"]:
        (x0, y0, x1, y1), (x, y) = node["bbox"], center(node)
        yield f"center({part},{round(x)},{round(y)})"
        yield f"size({part},{round(x1 - x0)},{round(y1 - y0)})"
    if "transform" in node:
        a, b, _, d, e, _ = node["transform"]
        # The turn of the pixmap's downward axis, which mirroring leaves alone.
        yield f"angle({part},{round(math.degrees(math.atan2(b, e)))})"
        if a * e < b * d:
            yield f"mirrored({part})"
