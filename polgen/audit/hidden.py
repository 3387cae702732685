"""Finds parts that decide the class and cannot be seen."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from polgen.audit.audited import AuditedDataset, in_turn
from polgen.audit.features import by_path
from polgen.audit.replay import DrawName, Replay
from polgen.audit.report import CheckResult, Finding, HiddenPart, check_result, finding
from polgen.audit.survey import Survey
from polgen.derivation.recording import Draw
from polgen.errors import PolgenError, counted, listing
from polgen.generation.workers import run_tasks
from polgen.language.flow import GEOMETRY, Fact
from polgen.progress import Progress
from polgen.render.painter import paint
from polgen.scene import Node, Tree

_ASSORTED = 12  # samples replayed whether a part of them is hidden or not
_PAINTINGS = 6  # of each of those, with its class changed
_MOST_REPLAYED = 500
_NODES_TO_REPLAY = 80_000
_NODES_FOR_FAR_DRAWS = 500  # in one sample: draws that are made neither in a hidden part nor above one
_NODES_FOR_PAINTINGS = 4000  # the same, while changes of class are wanted for painting
_SAMPLES_WORTH_A_WORKER = 50


class _Inspection(NamedTuple):
    hidden: dict[str, str]  # symbols, by path
    deciding: list[str]  # the paths of those that decide
    unseen: list[str]  # draws that change the class and no pixel
    work: int


def check_hidden(
    dataset: AuditedDataset, survey: Survey, workers: int, progress: Progress
) -> tuple[CheckResult, list[Finding], list[HiddenPart]]:
    places = defaultdict(list)
    for place, numbers in survey.hiding.items():
        places[place.symbol].append(numbers)
    assorted = survey.assorted(_ASSORTED)
    queue = in_turn([*map(in_turn, places.values()), assorted])
    batch = list(islice(dict.fromkeys(queue), _MOST_REPLAYED))
    replayed, work = Counter[str](), 0
    deciding: dict[str, dict[int, list[str]]] = defaultdict(dict)  # paths, by symbol and sample
    unseen: dict[int, list[str]] = {}
    workers = min(workers, len(batch) // _SAMPLES_WORTH_A_WORKER)
    with (
        progress("looking for hidden parts", len(batch)) as advance,
        closing(run_tasks(partial(_inspect, dataset, assorted), batch, workers)) as results,
    ):
        for number, found in zip(batch, results, strict=True):
            replayed.update(set(found.hidden.values()))
            for path in found.deciding:
                deciding[found.hidden[path]].setdefault(number, []).append(path)
            if found.unseen:
                unseen[number] = found.unseen
            advance(1)
            if (work := work + found.work) > _NODES_TO_REPLAY:
                break

    def hidden_finding(message: str, names: list[str], numbers: list[int]) -> Finding:
        splits = [split for split in dataset.source.splits if split in {survey.splits[n] for n in numbers}]
        return finding("hidden", message, names, splits, numbers)

    findings = []
    for symbol, samples in sorted(deciding.items()):
        names = [
            path for path, _ in Counter(path for paths in samples.values() for path in paths).most_common()
        ]
        some = "at least " * (replayed[symbol] < survey.hidden[symbol])
        at = "" if names == [symbol] else f", at {listing(names, 'or', most=4)},"
        message = f"'{symbol}'{at} decides the class and is hidden in {some}{counted(len(samples), 'sample')}"
        findings.append(hidden_finding(message, names, sorted(samples)))
    # Where a hidden part is absent, to add it changes no pixel either: that is the same fault.
    if unseen and not deciding:
        names = sorted({name for draws in unseen.values() for name in draws})
        message = (
            f"the picture does not show the class in at least {counted(len(unseen), 'sample')}:"
            f" to change {listing(names, 'or', most=4)} changes the class and no pixel"
        )
        findings.append(hidden_finding(message, names, sorted(unseen)))
    table: list[HiddenPart] = [
        {
            "symbol": symbol,
            "hidden": count,
            "replayed": replayed[symbol],
            "deciding": len(deciding.get(symbol, ())),
        }
        for symbol, count in sorted(survey.hidden.items())
    ]
    if findings:
        summary = "what decides the class cannot always be seen"
    elif table:
        summary = f"{listing(sorted(survey.hidden), most=4)} can be hidden, but did not then decide the class"
    else:
        summary = "no part is hidden"
    return check_result(findings, summary), findings, table


def _inspect(dataset: AuditedDataset, assorted: list[int], number: int) -> _Inspection:
    replay = Replay(dataset, number)
    hidden = dataset.occlusion.hidden(dataset.source.sample(number).tree)
    deciding = {path for path in hidden if _box_is_read(replay, path)}
    unseen: set[str] = set()
    pixels = _pixels(dataset, replay.tree) if number in assorted else None
    paintings = _PAINTINGS if pixels else 0
    near, far = partial(_is_near, hidden), 0
    changes = chain(replay.changes(near), replay.changes(lambda draw: not near(draw)))
    while (paintings or deciding != hidden.keys()) and (change := next(changes, None)):
        if change.result and change.result.label != replay.source.label:
            tree = replay.tree_of(change.result)
            if hidden:
                deciding |= _hidden_evidence(replay, tree, hidden)
            if paintings:
                paintings -= 1
                if _pixels(dataset, tree) == pixels and replay.is_allowed(change):
                    unseen.add(str(DrawName.of(change.draw)))
        far += 0 if near(change.draw) else len(replay.source.nodes)
        if far > (_NODES_FOR_PAINTINGS if paintings else _NODES_FOR_FAR_DRAWS):
            break
    return _Inspection(hidden, sorted(deciding), sorted(unseen), replay.work)


def _is_near(hidden: dict[str, str], draw: Draw) -> bool:
    """Whether it is made in a hidden part or above one. Other draws seldom act on such a part."""
    part = draw.part
    return any(not part or f"{path}.".startswith(f"{part}.") for path in hidden)


def _hidden_evidence(replay: Replay, tree: Tree, hidden: dict[str, str]) -> set[str]:
    """The hidden parts that this change of class acts on, if the label reads them or it acts on no others.

    It acts on the parts that it takes away; failing those, on the ones that it alters; or else, that it moves.
    """
    before = {path: node for path, node in by_path(replay.tree).items() if node["rule"] is None}
    after = by_path(tree)
    gone = {
        path for path, node in before.items() if path not in after or after[path]["symbol"] != node["symbol"]
    }
    altered = {path for path in before.keys() - gone if _look(before[path]) != _look(after[path])}
    moved = {path for path in before.keys() - gone if before[path]["bbox"] != after[path]["bbox"]}
    found = {path for path in gone & hidden.keys() if Fact("exists", hidden[path]) in replay.causes}
    for path in altered & hidden.keys():
        old, new = before[path]["attributes"], after[path]["attributes"]
        if any(Fact("final", hidden[path], name) in replay.causes for name in old if old[name] != new[name]):
            found.add(path)
    acted_on = gone or altered or (set() if after.keys() - by_path(replay.tree).keys() else moved)
    return found | acted_on if acted_on <= hidden.keys() else found


def _look(node: Node) -> object:
    a, b, _, d, e, _ = node["transform"]
    return node["attributes"], node.get("file"), [round(factor, 9) for factor in (a, b, d, e)]


def _box_is_read(replay: Replay, path: str) -> bool:
    """Whether the class cannot be worked out, or is another, without this part's box."""
    source = replay.source
    node = next((node for node in source.nodes if node.path == path), None)
    if node is None or GEOMETRY not in replay.causes:
        return False
    root, class_label = source.nodes[0], source.grammar.class_label
    box, drawable, lets = node.box, node.drawable, root.lets
    node.box, node.drawable, root.lets = None, None, lets.copy()
    root.run.work = math.inf
    try:
        for label in source.grammar.labels:
            if Fact("label", None, label.name) in replay.causes:
                root.lets[label.name] = label.value.run(root)
        return bool(class_label.value.run(root) != source.label)
    except PolgenError:
        return True
    finally:
        node.box, node.drawable, root.lets = box, drawable, lets


def _pixels(dataset: AuditedDataset, tree: Tree) -> bytes:
    return paint(tree, dataset.generator.assets).image.tobytes()
