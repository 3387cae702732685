"""What is to be judged: the chosen questions, and each source's answers to them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from polgen.errors import Diagnostic, PolgenError, counted, listing
from polgen.evaluation.runs import RECORD, REPLIES, read_run
from polgen.judge.question_sets import QuestionSet
from polgen.questions.store import Question
from polgen.scoring.matching import match
from polgen.scoring.predictions import read_predictions

T = TypeVar("T")


@dataclass(frozen=True)
class StudySettings:
    """The options that decide what each judge is shown."""

    split: str | None = None
    lang: Sequence[str] = ()
    questions: int | None = None
    per_judge: int | None = None
    screening: float = 0.1
    seed: int = 0
    repeats: int | None = None


class Study:
    """`briefing` is shown with every question."""

    def __init__(
        self,
        question_set: QuestionSet,
        files: Mapping[str, Path],
        settings: StudySettings,
        briefing: str = "",
    ) -> None:
        self.question_set = question_set
        self.settings = settings
        self.warnings: list[Diagnostic] = []
        self.known = question_set.questions(settings.lang)
        self.answers = {name: self._read_answers(files[name]) for name in sorted(files)}
        lines = [(*key, found["question"], found["answer"]) for key, found in self.known.items()]
        briefings = sorted({text for found in self.known.values() if (text := found.get("briefing"))})
        self.digest = digest([question_set.identity(), lines, *briefings])

        # With no answers to go by, people answer the test split.
        split = settings.split or ("test" if not files and "test" in question_set.splits else None)
        samples = question_set.image_ids(split)
        keys = [
            key
            for key, question in self.known.items()
            if question["image_id"] in samples and key[1] in (settings.lang or key[1:])
        ]
        self.questions: dict[str, list[Question]] = {}
        for key in shuffled(self._answered_by_all(keys), lambda key: key[0], settings.seed):
            self.questions.setdefault(key[1], []).append(self.known[key])
        self.questions = {lang: self.questions[lang][: settings.questions] for lang in sorted(self.questions)}
        if not self.questions:
            where = f" in the split '{split}'" if split else ""
            if not files:
                raise PolgenError(f"there are no questions{where}")
            hint = "sources are compared on the questions that all of them answer"
            raise PolgenError(f"no question{where} is answered by {listing(files)}", hint=hint)
        # Screening items come from any split, and their pictures are checked as they are served.
        question_set.check({one["image_id"] for asked in self.questions.values() for one in asked})
        self._briefing = briefing
        self._unstated = {lang: question_set.unstated_rules(lang) for lang in self.questions}

    def texts(self, question: Question) -> dict[str, str]:
        own = question.get("briefing", self._unstated[question["lang"]])
        return {
            "question": question["question"],
            "briefing": "\n\n".join(filter(None, [self._briefing, own])),
        }

    def png(self, question_id: str, lang: str) -> bytes:
        return self.question_set.png(self.known[question_id, lang]["image_id"])

    def source_digests_by_language(self) -> dict[str, dict[str, str]]:
        return {
            name: {
                lang: digest(sorted(pair for pair in answers.items() if pair[0][1] == lang))
                for lang in sorted({lang for _, lang in answers})
            }
            for name, answers in self.answers.items()
        }

    def source_digests(self) -> dict[str, str]:
        return {name: digest(sorted(answers.items())) for name, answers in self.answers.items()}

    def _read_answers(self, path: Path) -> dict[tuple[str, str], str]:
        # Read as predictions, a run's lines would give the right answers in place of its replies.
        if ((run := path.parent if path.name == REPLIES else path) / RECORD).is_file():
            return self.question_set.replies(read_run(run))
        predictions = read_predictions(path)
        if predictions.task != "questions":
            hint = "judges need answers to questions, with 'id', 'lang' and 'answer'"
            raise PolgenError(f"'{path}' predicts classes", hint=hint)
        if predictions.rivals:
            rivals = listing(predictions.rivals, "or")
            message = f"judges see the column '{predictions.column}' of '{path}', and not {rivals}"
            hint = "the replies must be in the column 'answer'"
            self.warnings.append(Diagnostic("prediction-column", message, hint=hint).as_warning())
        return {key: line.text for key, line in match(predictions, self.known).items()}

    def _answered_by_all(self, keys: list[tuple[str, str]]) -> list[tuple[str, str]]:
        shared = [key for key in keys if all(key in answers for answers in self.answers.values())]
        for name, answers in self.answers.items():
            if spare := sum(key in answers for key in keys) - len(shared):
                message = (
                    f"left out {counted(spare, 'answer')} of '{name}', since another source has none there"
                )
                self.warnings.append(Diagnostic("unmatched-answers", message).as_warning())
        return shared


def rank(*address: object) -> int:
    """A random number that depends on its address alone, so that a restart assigns the same."""
    return int.from_bytes(hashlib.blake2b(repr(address).encode(), digest_size=8).digest())


def shuffled(things: Iterable[T], name: Callable[[T], object], *address: object) -> list[T]:
    return sorted(things, key=lambda thing: rank(*address, name(thing)))


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
