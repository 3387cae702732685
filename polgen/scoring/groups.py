"""Accuracy for each class and value of a global or a label."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from polgen.dataset.layout import Row
from polgen.errors import PolgenError, did_you_mean, listing
from polgen.sample import SampleSource
from polgen.scoring.marks import Mark, score_of
from polgen.yaml_source import read_number


def by_group(
    source: SampleSource, marks: Sequence[Mark], name: str, class_of: Callable[[Row], str]
) -> dict[str, Any]:
    value_of = _values(source, {mark.row.id: mark.row for mark in marks}, name)
    members: dict[tuple[str, str], list[Mark]] = {}
    for mark in marks:
        members.setdefault((class_of(mark.row), value_of(mark.row.id)), []).append(mark)
    groups: list[dict[str, Any]] = [
        {"class": label, "value": value, **score_of(members[label, value])}
        for label, value in sorted(members, key=lambda pair: (pair[0], read_number(pair[1]) or 0, pair[1]))
    ]
    # Of groups that tie, the largest is the one that is most surely bad.
    worst = min(groups, key=lambda group: (group["accuracy"], -group["count"]))
    return {"name": name, "groups": groups, "worst": worst}


def _values(source: SampleSource, rows: dict[str, Row], name: str) -> Callable[[str], str]:
    if name in source.manifest["labels"]:
        return lambda sample: rows[sample].labels.get(name, "")
    known = [*source.sample(int(min(rows)), lazy=True).tree["globals"], *source.manifest["labels"]]
    if name not in known:
        hint = did_you_mean(name, known) or f"it has {listing(known, most=30)}"
        raise PolgenError(f"the dataset has no global or label '{name}'", hint=hint)

    @cache
    def value_of(sample: str) -> str:
        value = source.sample(int(sample), lazy=True).tree["globals"].get(name)
        return value if isinstance(value, str) else json.dumps(value).removesuffix(".0")

    return value_of
