"""People answer a dataset's questions in their own words, which makes a file of predictions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from polgen.append_log import AppendLog
from polgen.errors import PolgenError, counted
from polgen.judge.sessions import NEW_FILE, ItemKey, Person, Refusal, now
from polgen.judge.sharing import Answer, Screening, SharedSession
from polgen.judge.study import Study, shuffled
from polgen.scoring.answers import check_answer


class AnswerSession(SharedSession):
    mode = "answer"

    def __init__(self, study: Study, log: AppendLog, screening: Screening) -> None:
        self._study, stamp = study, study.digest[:12]
        ids = {lang: [question["id"] for question in own] for lang, own in study.questions.items()}
        super().__init__(
            ids,
            {lang: _other_questions(study, lang, set(own), screening.questions) for lang, own in ids.items()},
            _stored_answers(log, stamp),
            log=log,
            stamp=stamp,
            extras=log.path.with_suffix(f".extra{log.path.suffix}"),
            min_screening=screening.least,
        )

    def texts(self, person: Person, key: ItemKey) -> dict[str, Any]:
        return {**self._study.texts(self._study.known[key[0], person.lang]), "answer": None}

    def png(self, person: Person, key: ItemKey) -> bytes:
        return self._study.png(key[0], person.lang)

    def _check(self, answer: Answer) -> None:
        if not answer.text:
            raise Refusal("failed", "an answer cannot be empty")

    def _is_right(self, answer: Answer) -> bool:
        return check_answer(answer.text, self._study.known[answer.id, answer.person.lang])

    def _write(self, answer: Answer) -> None:
        line = {"id": answer.id, "lang": answer.person.lang, "answer": answer.text}
        self._log.append({**line, "judge": answer.person.name, "dataset": self._stamp, "time": now()})


def _stored_answers(log: AppendLog, stamp: str) -> Iterator[Answer]:
    for line in log.lines:
        if not line.has(dict.fromkeys(("id", "lang", "answer", "judge", "dataset"), str)):
            raise line.fault(
                "this line was not written by 'polgen judge --mode answer'", "give another --out"
            )
        if line.fields["dataset"] != stamp:
            raise line.fault("these answers are to another dataset, or to other questions", NEW_FILE)
        yield Answer(
            Person(line.fields["judge"], line.fields["lang"]), line.fields["id"], line.fields["answer"]
        )


def _other_questions(study: Study, lang: str, asked: set[str], count: int) -> list[str]:
    others = [id for id, own in study.known if own == lang and id not in asked] if count else []
    if len(others) < count:
        message = f"--screen-first needs {counted(count, 'question')} outside the study, and '{lang}' has {len(others)}"
        raise PolgenError(message, hint="ask fewer questions, with -n or --split")
    return shuffled(others, str, study.settings.seed, "screening")[:count]
