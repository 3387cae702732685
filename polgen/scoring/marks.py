"""Marks each sample or question of the chosen splits as right or wrong."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

from polgen.dataset.layout import Row
from polgen.errors import PolgenError, listing
from polgen.questions.store import Question, read_questions
from polgen.sample import SampleSource
from polgen.scoring.accuracy import accuracy, chances
from polgen.scoring.answers import read_answer
from polgen.scoring.matching import match
from polgen.scoring.predictions import Prediction, Predictions


class Mark(NamedTuple):
    id: str
    row: Row
    lang: str
    family: str
    options: Sequence[str]
    expected: str
    prediction: Prediction | None
    read: str | None  # the answer that the prediction gives
    chance: float

    @property
    def is_right(self) -> bool:
        return self.read == self.expected


def score_of(marks: Sequence[Mark]) -> dict[str, Any]:
    found = accuracy((mark.row.id, mark.is_right) for mark in marks)
    return {**found, "chance": fmean(mark.chance for mark in marks)}


def true_class(source: SampleSource, row: Row) -> str:
    """The class before label noise, which changes only the `label` column."""
    name = source.manifest["options"].get("label") or next(iter(source.manifest["labels"]), "")
    if name in row.labels:
        return row.labels[name]
    has_noise = source.manifest["options"].get("per_split", {}).get(row.split, {}).get("label_noise")
    return (has_noise and source.sample(int(row.id), lazy=True).tree["nodes"][0]["rule"]) or row.label


def mark_classes(
    source: SampleSource, predictions: Predictions, splits: Sequence[str], against_true: bool, strict: bool
) -> list[Mark]:
    rows = {row.id: row for row in source.rows()}
    matched = match(predictions, dict.fromkeys((sample, "") for sample in rows))
    chosen = set(splits) or {rows[sample].split for sample, _ in matched}
    classes = tuple(sorted({*source.classes, *(true_class(source, row) for row in rows.values())}))

    @cache
    def read(text: str) -> str | None:
        found = read_answer(text, {"answer": classes[0], "options": classes}, strict)
        return found if found in classes else None

    marks = []
    for row in rows.values():
        if row.split in chosen:
            expected = true_class(source, row) if against_true else row.label
            given = matched.get((row.id, ""))
            marks.append(
                Mark(
                    row.id,
                    row,
                    "",
                    "",
                    classes,
                    expected,
                    given,
                    given and read(given.text),
                    1 / len(classes),
                )
            )
    return marks


def questions_by_key(source: SampleSource, languages: Sequence[str]) -> dict[tuple[str, str], Question]:
    """Every question, by its id and language. It is an error if one of `languages` has none."""
    questions = {}
    for question in read_questions(source):
        question["program"] = []  # most of a line's memory, and of no use here
        questions[question["id"], question["lang"]] = question
    asked = sorted({lang for _, lang in questions})
    for lang in languages:
        if lang not in asked:
            raise PolgenError(
                f"the dataset has no questions in '{lang}'", hint=f"they are in {listing(asked)}"
            )
    return questions


def mark_questions(
    source: SampleSource,
    predictions: Predictions,
    splits: Sequence[str],
    languages: Sequence[str],
    strict: bool,
) -> list[Mark]:
    rows = {row.id: row for row in source.rows()}
    questions = questions_by_key(source, languages)
    matched = match(predictions, questions)
    split_of = {key: rows[questions[key]["image_id"]].split for key in matched}
    splits = splits or list(set(split_of.values()))
    touched = {lang for (_, lang), split in split_of.items() if split in splits}
    languages = languages or list(touched or {lang for _, lang in questions})
    marks = []
    for ((question_id, lang), question), chance in zip(
        questions.items(), chances(questions.values()), strict=True
    ):
        row = rows[question["image_id"]]
        if row.split in splits and lang in languages:
            given = matched.get((question_id, lang))
            read = given and read_answer(given.text, question, strict)
            options, answer = question["options"], question["answer"]
            marks.append(
                Mark(question_id, row, lang, question["family"], options, answer, given, read, chance)
            )
    return marks
