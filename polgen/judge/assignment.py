"""Assigns items to each judge: the sources' answers, with screening items among them."""

from __future__ import annotations

import math
from itertools import islice
from typing import NamedTuple

from polgen.judge.screening import FEWEST_SCREENING_ITEMS
from polgen.judge.sessions import ItemKey
from polgen.judge.study import Study, rank, shuffled
from polgen.questions.store import Question
from polgen.scoring.answers import read_answer

_OTHERS_TRIED = 200


class Item(NamedTuple):
    question: Question
    answer: str
    source: str | None = None
    expected: str | int | None = None

    @property
    def key(self) -> ItemKey:
        return self.question["id"], self.source


def answers_for_each(study: Study, lang: str) -> int:
    every = len(study.questions[lang]) * len(study.answers)
    return min(study.settings.per_judge or every, every)


def group_size(study: Study, lang: str) -> int:
    """The number of seats that see every answer between them."""
    questions, size = len(study.questions[lang]), answers_for_each(study, lang)
    return 1 if size == questions * len(study.answers) else len(study.answers) * math.ceil(questions / size)


def assign(study: Study, mode: str, lang: str, seat: int) -> list[Item]:
    """A Latin square: a judge meets no question again before all the others, and the sources equally often.

    With as many judges as sources, each answer to their questions is seen. The next judges take the next questions.
    """
    questions, sources, settings = study.questions[lang], list(study.answers), study.settings
    size, group = answers_for_each(study, lang), group_size(study, lang)
    address = (settings.seed, mode, lang, seat)
    place = seat % group if settings.repeats and group > 1 else seat
    start = place // len(sources) * size
    assigned: list[Item] = []
    for round_number, first in enumerate(range(0, size, len(questions))):
        items = []
        for step in range(min(len(questions), size - first)):
            at = (start + step) % len(questions)
            question, source = questions[at], sources[(at + place + round_number) % len(sources)]
            items.append(Item(question, study.answers[source][question["id"], lang], source))
        assigned += shuffled(items, lambda item: item.key, *address)

    wanted = max(FEWEST_SCREENING_ITEMS, round(size * settings.screening)) if settings.screening else 0
    checks = _screening_items(study, mode, lang, wanted, address)
    # One falls in each equal stretch of the list, so that a judge who stops early has been screened too.
    for number, check in reversed(list(enumerate(checks))):
        assigned.insert((number * size + rank(*address, number) % size) // len(checks), check)
    return assigned


def _screening_items(
    study: Study, mode: str, lang: str, count: int, address: tuple[object, ...]
) -> list[Item]:
    judged = {question["id"] for question in study.questions[lang]}
    pool = shuffled(
        (found for key, found in study.known.items() if key[1] == lang), lambda q: q["id"], *address
    )
    pool.sort(key=lambda question: question["id"] in judged)
    items = []
    for number, question in enumerate(pool[:count]):
        wrong = [option for option in question["options"] if option != question["answer"]]
        if mode == "turing":
            items.append(Item(question, _unrelated_answer(question, pool, number), expected="machine"))
        elif wrong and rank(*address, "pair", number // 2) % 2 == number % 2:
            items.append(Item(question, wrong[rank(*address, number) % len(wrong)], expected=0))
        else:
            items.append(Item(question, question["sentence" if number % 4 < 2 else "answer"], expected=2))
    return items


def _unrelated_answer(question: Question, pool: list[Question], number: int) -> str:
    """One that no person would give: the answer to a question of another kind."""
    for other in islice(reversed(pool[: len(pool) - number]), _OTHERS_TRIED):
        is_unlike = other["family"] != question["family"] and set(other["options"]).isdisjoint(
            question["options"]
        )
        if is_unlike and read_answer(other["sentence"], question) not in question["options"]:
            return other["sentence"]
    return question["question"] * 2
