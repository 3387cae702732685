"""Keeps the forms whose answer varies from picture to picture, with the answers that each can have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from polgen.derivation.draws import key_of
from polgen.questions.forms import QuestionForm, all_forms
from polgen.questions.palette import COLORS
from polgen.questions.program import ProgramRunner
from polgen.questions.references import LEAST_SEEN, References
from polgen.questions.view import View
from polgen.questions.world import World

_MOST_TRIED = 200  # for each template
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


def build_catalog(world: World, views: Sequence[View]) -> list[CatalogEntry]:
    """Where no answer ever varies, as in a grammar with no draws, the forms with a fixed one stand in."""
    if not any(view.seen[node] for view in views for node in view.terminals):
        return []
    pilot = ProgramRunner(views)
    groups: dict[tuple[str, str, bool], list[QuestionForm]] = {}
    for form in all_forms(References(world, pilot)):
        groups.setdefault((form.family, form.phrase.template, form.own), []).append(form)
    varying: list[CatalogEntry] = []
    fixed: list[CatalogEntry] = []
    for forms in groups.values():
        forms.sort(key=lambda form: (form.depth, key_of(form.phrase)))
        entries = _tried(forms, pilot)
        entries.sort(key=lambda entry: (entry.form.depth, -min(entry.options.values()) * len(entry.options)))
        varying += [entry for entry in entries if len(entry.options) > 1][:_MOST_KEPT]
        fixed += entries[:_MOST_KEPT]
    return varying or [entry for entry in map(_with_distractors, fixed) if len(entry.options) > 1]


def _tried(forms: list[QuestionForm], pilot: ProgramRunner) -> list[CatalogEntry]:
    entries, varying = [], 0
    for form in forms[:_MOST_TRIED]:
        if options := _options(form, pilot):
            entries.append(CatalogEntry(form, options))
            varying += len(options) > 1
        if varying == _MOST_COMPARED:
            break
    return entries


def _options(form: QuestionForm, pilot: ProgramRunner) -> dict[str, int]:
    seen = Counter(map(answer_text, pilot.answers(form.program, form.conditions).values()))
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
