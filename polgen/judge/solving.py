"""People solve the problems that `polgen eval` would ask, which makes a run like a model's."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from polgen.append_log import AppendLog
from polgen.evaluation.job import Asker, problem_fields
from polgen.evaluation.model import Completion
from polgen.evaluation.runs import EXTRAS, Run
from polgen.evaluation.selection import Selection
from polgen.judge.sessions import ItemKey, Person, Refusal
from polgen.judge.sharing import Answer, Screening, SharedSession
from polgen.judge.study import digest, rank
from polgen.problem_sets.ids import Series, problem_id
from polgen.problem_sets.problem import Problem, make_problem
from polgen.problem_sets.prompts import form_in
from polgen.scoring.answers import read_answer

_MOST_BUTTONS = 12

_Place = tuple[Series, int]


class ProblemSession(SharedSession):
    mode = "solve"

    def __init__(
        self, selection: Selection, run: Run, log: AppendLog, screening: Screening, per_person: int | None
    ) -> None:
        self._asker = Asker(run, log)
        self._asker.waiting(selection)  # refuses to go on if the problems have changed
        self._make = lru_cache(maxsize=256)(make_problem)
        self._places: dict[str, _Place] = {}
        ids, screening_ids = {}, {}
        for lang in selection.settings["lang"]:
            series = [one for one in selection.series if one.lang == lang]
            ids[lang] = self._named(_in_rounds(series, selection.n))
            screening_ids[lang] = self._named(_easy_others(series, selection.n, screening.questions))
        super().__init__(
            ids,
            screening_ids,
            (
                Answer(Person(x.get("person", ""), x["lang"]), x["id"], x["reply"])
                for x in run.replies.values()
            ),
            log=log,
            stamp=digest([selection.settings[name] for name in ("n", "style", "seed", "family", "set")])[:12],
            extras=run.folder / EXTRAS,
            min_screening=screening.least,
            per_person=per_person,
        )

    def texts(self, person: Person, key: ItemKey) -> dict[str, Any]:
        """The prompt, less what tells a model how to set its reply out."""
        problem = self._problem(key[0])
        line = problem.question
        has_buttons = len(problem.options) <= _MOST_BUTTONS
        options = line.get("choices") or (problem.options if has_buttons else [])
        return {
            "question": line["question"],
            "briefing": line["briefing"],
            "options": options,
            "form": "" if options else form_in(problem.prompt, line),
        }

    def png(self, person: Person, key: ItemKey) -> bytes:
        return self._problem(key[0]).sample.png

    def remarks(self) -> Iterator[str]:
        yield from super().remarks()
        if self._answered:
            yield f"'polgen eval-report {self._asker.run.folder}' gives their accuracy and time"

    def _check(self, answer: Answer) -> None:
        if answer.seconds is None:
            raise Refusal("failed", "an answer needs its 'seconds'")
        problem = self._problem(answer.id)
        if answer.text and problem.options and read_answer(answer.text, problem.question) is None:
            raise Refusal("unread", "that is none of the possible answers")

    def _is_right(self, answer: Answer) -> bool:
        return self._problem(answer.id).check(answer.text)

    def _write(self, answer: Answer) -> None:
        problem = self._problem(answer.id)
        fields = problem_fields(problem, None) | {"person": answer.person.name}
        completion = Completion(answer.text, answer.seconds or 0.0, is_refused=not answer.text)
        self._asker.keep(fields, problem.sample.png, completion)

    def _problem(self, id: str) -> Problem:
        return self._make(*self._places[id])

    def _named(self, places: list[_Place]) -> list[str]:
        named = {problem_id(*place, False): place for place in places}
        self._places |= named
        return list(named)


def _in_rounds(series: list[Series], n: int) -> list[_Place]:
    """Each round has one problem of every task and level, so a study that stops early is still a fair sample.

    A task's problems come together, and its levels are shuffled, or practice would favour the later ones.
    """

    def order(place: _Place) -> tuple[int, int, int]:
        one, index = place
        return index, rank(one.seed, index, one.task.name), rank(one.seed, index, one.task.name, one.level)

    return sorted(((one, index) for index in range(n) for one in series), key=order)


def _easy_others(series: list[Series], n: int, count: int) -> list[_Place]:
    """From each task in turn, at its lowest level, and past those of the study."""
    lowest = {one.task.name: one for one in sorted(series, key=lambda one: -(one.level or 0))}
    easy = list(lowest.values())
    return [(easy[number % len(easy)], n + number // len(easy)) for number in range(count)]
