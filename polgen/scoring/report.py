"""Scores a file of predictions. The report has the very shape of `polgen score --format json`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from polgen.dataset.layout import Row
from polgen.errors import Diagnostic, PolgenError, counted, listing
from polgen.names import LEADING_COLUMNS
from polgen.questions.store import Question
from polgen.sample import SampleSource
from polgen.scoring.columns import column_name
from polgen.scoring.groups import by_group
from polgen.scoring.marks import Mark, mark_classes, mark_questions, score_of, true_class
from polgen.scoring.predictions import Predictions, read_predictions


class Scored(NamedTuple):
    report: dict[str, Any]
    warnings: list[Diagnostic]
    marks: list[Mark]


def score(
    source: SampleSource,
    path: Path,
    *,
    splits: Sequence[str] = (),
    languages: Sequence[str] = (),
    by: str | None = None,
    against: str = "given",
    column: str | None = None,
    strict: bool = False,
    skip_missing: bool = False,
) -> Scored:
    """With no `splits` or `languages`, those that the predictions touch."""
    for split in splits:
        source.check_split(split)
    predictions = read_predictions(path, column)
    if predictions.task == "questions":
        marks = mark_questions(source, predictions, splits, languages, strict)
    elif languages:
        raise PolgenError(f"--lang is for answers to questions, and '{path}' predicts classes")
    else:
        marks = mark_classes(source, predictions, splits, against == "true", strict)
    skipped = sum(mark.prediction is None for mark in marks) if skip_missing else 0
    if skipped:
        marks = [mark for mark in marks if mark.prediction is not None]
    if skipped and not marks:
        raise PolgenError(f"'{path}' has no predictions in those splits and languages")
    if not marks:
        raise PolgenError(f"the dataset has no {predictions.task} to score in {listing(splits)}")
    source.check_samples(sorted({int(mark.row.id) for mark in marks}))

    doubts = _column_doubts(source, predictions, marks)

    def class_of(row: Row) -> str:
        return true_class(source, row) if against == "true" else row.label

    missing = [mark for mark in marks if mark.prediction is None]
    unread = [mark for mark in marks if mark.prediction is not None and mark.read is None]
    by_split = _by(marks, lambda mark: mark.row.split)
    report: dict[str, Any] = {
        "task": predictions.task,
        **score_of(marks),
        "column": predictions.column,
        "strict": strict,
        "missing": len(missing),
        "skipped": skipped,
        "unread": len(unread),
        "ignored": len(predictions.lines) - len(marks) + len(missing),
        "pictures": len({mark.row.id for mark in marks}),
        "by_split": {split: by_split[split] for split in source.splits if split in by_split},
    }
    if predictions.task == "classes":
        report["against"] = against
        report["noisy"] = sum(mark.row.label != true_class(source, mark.row) for mark in marks)
        report["by_class"] = _by(marks, lambda mark: mark.expected)
        report["confusion"] = _confusion(marks)
    else:
        report["by_language"] = _by(marks, lambda mark: mark.lang)
        report["by_family"] = _by(marks, lambda mark: mark.family)
        report["by_language_and_family"] = {
            lang: _by([mark for mark in marks if mark.lang == lang], lambda mark: mark.family)
            for lang in report["by_language"]
        }
        report["agreement"] = _agreement(marks, list(report["by_language"]))
    if by is not None:
        report["by"] = by_group(source, marks, by, class_of)
    return Scored(report, doubts + _warnings(missing, unread), marks)


def verdicts(marks: Sequence[Mark]) -> Iterator[dict[str, Any]]:
    """The lines of `polgen score --verdicts`."""
    for mark in marks:
        yield {
            "id": mark.id,
            "split": mark.row.split,
            **({"lang": mark.lang, "family": mark.family} if mark.lang else {}),
            "reply": mark.prediction and mark.prediction.text,
            "read": mark.read,
            "answer": mark.expected,
            "correct": mark.is_right,
        }


def _column_doubts(source: SampleSource, predictions: Predictions, marks: Sequence[Mark]) -> list[Diagnostic]:
    """People save predictions beside the right answers, which would score 100%."""
    column = predictions.column
    if set(predictions.others) == {"judge", "dataset", "time"}:  # people's answers, from 'polgen judge'
        return []
    labels = set(map(column_name, source.manifest["labels"]))
    own = {*LEADING_COLUMNS, *Question.__annotations__, *labels}
    added = [name for name in predictions.others if name not in own]
    rivals = [name for name in predictions.rivals if name not in labels]
    given = [mark for mark in marks if mark.prediction]
    if predictions.task == "questions":
        is_truth = all(mark.is_right for mark in given)
    else:
        is_truth = all(mark.read in (mark.row.label, true_class(source, mark.row)) for mark in given)
    is_truth = is_truth and bool(given)
    found = f"the column '{column}' of '{predictions.path}' is right in every line"
    hint = "name the predictions' column with --column"
    if rivals and is_truth:
        message = f"{found}, so the predictions may be in {listing(rivals, 'or')}"
        raise PolgenError(
            Diagnostic("prediction-column", message, hint=f"{hint}, as in --column {rivals[0]}")
        )
    if rivals:
        message = f"scored the column '{column}', and not {listing(rivals, 'or')}"
    elif is_truth and predictions.others and column in ("label", "answer"):
        beside = f", with the predictions in {listing(added, 'or')}" if added else ""
        message = f"{found}, and may be a copy of the right answers{beside}"
    else:
        return []
    return [Diagnostic("prediction-column", message, hint=hint).as_warning()]


def _by(marks: Sequence[Mark], key: Callable[[Mark], str]) -> dict[str, dict[str, Any]]:
    groups: dict[str, list[Mark]] = {}
    for mark in marks:
        groups.setdefault(key(mark), []).append(mark)
    return {name: score_of(groups[name]) for name in sorted(groups)}


def _confusion(marks: Sequence[Mark]) -> dict[str, Any]:
    """A row for each expected class and a column for each predicted one."""
    classes, pairs = marks[0].options, Counter((mark.expected, mark.read) for mark in marks)
    return {
        "classes": list(classes),
        "matrix": [[pairs[expected, read] for read in classes] for expected in classes],
        "no_class": [pairs[expected, None] for expected in classes],
    }


def _agreement(marks: Sequence[Mark], languages: list[str]) -> list[dict[str, Any]]:
    """For each pair of languages, over the questions that are answered in both."""
    answered = {(mark.id, mark.lang): mark for mark in marks if mark.prediction is not None}
    found = []
    for one, other in combinations(languages, 2):
        pairs = [
            (mark, answered[mark.id, other])
            for mark in answered.values()
            if mark.lang == one and (mark.id, other) in answered
        ]
        if pairs:
            shares = {
                "same_answer": sum(_is_same_answer(*pair) for pair in pairs) / len(pairs),
                "both_right": sum(a.is_right and b.is_right for a, b in pairs) / len(pairs),
                "both_wrong": sum(not a.is_right and not b.is_right for a, b in pairs) / len(pairs),
            }
            found.append({"languages": [one, other], "count": len(pairs), **shares})
    return found


def _is_same_answer(one: Mark, other: Mark) -> bool:
    """Translations list their options in the same order."""
    if one.is_right or other.is_right or one.read is None or other.read is None:
        return one.is_right and other.is_right
    if one.read not in one.options or other.read not in other.options:
        return one.read == other.read
    return one.options.index(one.read) == other.options.index(other.read)


def _warnings(missing: list[Mark], unread: list[Mark]) -> list[Diagnostic]:
    warnings = []
    if missing:
        names = listing((f"{mark.id} {mark.lang}".strip() for mark in missing), most=5)
        message = f"{counted(len(missing), 'missing prediction')}, counted as wrong: {names}"
        advice = "if they were never asked for, --skip-missing leaves them out"
        warnings.append(Diagnostic("missing-predictions", message, hint=advice).as_warning())
    if unread and (first := unread[0]).prediction:
        noun = "answer" if first.lang else "class"
        message = f"{counted(len(unread), 'prediction')} with no {noun} or several, counted as wrong; the first is here"
        hint = f"it should give one of {listing(first.options, 'or')}" if first.options else None
        warnings.append(Diagnostic("unread-predictions", message, first.prediction.span, hint).as_warning())
    return warnings
