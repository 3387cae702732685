"""Keeps the forms whose answer varies from picture to picture, with the answers that each can have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from polgen.derivation.draws import key_of
from polgen.questions.batches import Pilot, pilot_of
from polgen.questions.forms import QuestionForm, all_forms
from polgen.questions.palette import COLORS
from polgen.questions.references import LEAST_SEEN, References
from polgen.questions.view import View
from polgen.questions.world import World

_PASSES = (0, 40, 100, 200)  # a template's forms are tried in these stretches
_MOST_COMPARED = 32
_MOST_KEPT = 16
_RAREST = 1 / 16  # an answer, beside the commonest; a rarer one would keep its question waiting
_MOST_OPTIONS = 12
_LARGEST_COUNT = 12  # that a person counts reliably
_OPPOSITES = [("yes", "no"), ("left", "right"), ("above", "below")]


class CatalogEntry(NamedTuple):
    form: QuestionForm
    options: dict[str, int]  # how often each was the answer in the pilot


def answer_text(result: Any) -> str:
    return "yes" if result is True else "no" if result is False else str(result)


def build_catalog(world: World, views: Iterable[View]) -> list[CatalogEntry]:
    """Where no answer ever varies, as in a grammar with no draws, the forms with a fixed one stand in."""
    with pilot_of(views) as pilot:
        pictures = (view for runner in pilot.runners() for view in runner.views)
        if not any(view.seen[node] for view in pictures for node in view.terminals):
            return []
        groups: dict[tuple[str, str, bool], list[QuestionForm]] = {}
        for form in all_forms(References(world, pilot)):
            groups.setdefault((form.family, form.phrase.template, form.own), []).append(form)
        for forms in groups.values():
            forms.sort(key=lambda form: (form.depth, key_of(form.phrase)))
        tried = _tried(list(groups.values()), pilot)
    varying: list[CatalogEntry] = []
    fixed: list[CatalogEntry] = []
    for entries in tried:
        entries.sort(key=lambda entry: (entry.form.depth, -min(entry.options.values()) * len(entry.options)))
        varying += [entry for entry in entries if len(entry.options) > 1][:_MOST_KEPT]
        fixed += entries[:_MOST_KEPT]
    return varying or [entry for entry in map(_with_distractors, fixed) if len(entry.options) > 1]


def _tried(groups: list[list[QuestionForm]], pilot: Pilot) -> list[list[CatalogEntry]]:
    """Of each group, the forms that can be asked, as far as the last of enough whose answer varies."""
    entries: list[list[CatalogEntry]] = [[] for _ in groups]
    wanted = [_MOST_COMPARED] * len(groups)
    for start, stop in pairwise(_PASSES):
        due = [
            (group, form) for group, forms in enumerate(groups) if wanted[group] for form in forms[start:stop]
        ]
        for (group, form), results in zip(due, pilot.answers([form for _, form in due]), strict=True):
            if wanted[group] and (options := _options(form, results)):
                entries[group].append(CatalogEntry(form, options))
                wanted[group] -= len(options) > 1
    return entries


def _options(form: QuestionForm, results: Counter[Any]) -> dict[str, int]:
    seen = Counter({answer_text(result): times for result, times in results.items()})
    if form.program.kind == "number":
        seen = Counter({answer: times for answer, times in seen.items() if int(answer) <= _LARGEST_COUNT})
    least = max(LEAST_SEEN, max(seen.values(), default=0) * _RAREST)
    kept = [answer for answer, times in seen.most_common(_MOST_OPTIONS) if times >= least]
    return {answer: seen[answer] for answer in sorted(kept, key=_order)}


def _order(answer: str) -> tuple[int, int, str]:
    usual = [*(word for pair in _OPPOSITES for word in pair), *COLORS]
    return (usual.index(answer) if answer in usual else -1, int(answer) if answer.isdecimal() else -1, answer)


def _with_distractors(entry: CatalogEntry) -> CatalogEntry:
    ((answer, times),) = entry.options.items()
    kind = entry.form.program.kind
    distractors: Sequence[str] = next((pair for pair in _OPPOSITES if answer in pair), ())
    if kind in ("color", "number"):
        distractors = COLORS if kind == "color" else [str(number) for number in range(_LARGEST_COUNT + 1)]
    return entry._replace(options=dict.fromkeys(distractors, 0) | {answer: times})
