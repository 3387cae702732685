"""What each person is shown next, and what becomes of their reply, for verdicts and for answers."""

from __future__ import annotations

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any, NamedTuple, Protocol

from polgen.append_log import AppendLog
from polgen.errors import listing
from polgen.judge.assignment import Item, assign
from polgen.judge.study import Study
from polgen.judge.verdicts import CHOICES, FORMAT, Verdict, difference, is_choice, parse_verdicts

LONGEST_ANSWER = 500
_NEW_FILE = "give the same dataset, answers and options to go on, or another --out to start afresh"


class Person(NamedTuple):
    name: str
    lang: str


class Turn(NamedTuple):
    item: Item | None  # None when there is no more to do
    done: int
    total: int


class Session(Protocol):
    def turn(self, person: Person) -> Turn: ...

    def record(self, person: Person, item: Item, reply: object) -> None:
        """Puts it on disk, unless the item has a reply already. A ValueError says why a reply will not do."""


class VerdictSession:
    def __init__(self, study: Study, mode: str, log: AppendLog) -> None:
        self._study, self._mode, self._log = study, mode, log
        self._seats: dict[Person, int] = {}
        self._assigned: dict[Person, list[Item]] = {}
        self._done: set[tuple[Person, tuple[str, str | None]]] = set()
        passes, verdicts = parse_verdicts(log.lines)
        settings = asdict(study.settings) | {"lang": sorted(set(study.settings.lang))}
        this: dict[str, Any] = {
            "format": FORMAT,
            "mode": mode,
            "dataset": study.digest,
            "sources": study.source_digests(),
            "settings": settings,
        }
        for line in passes:
            is_this = line.fields["mode"] == mode
            if clash := difference(line.fields, this) or (is_this and _changed(line.fields, this)):
                raise line.fault(f"these verdicts are from another study: {clash}", _NEW_FILE)
        # It waits for the first verdict, so that a start with the wrong options binds nobody to them.
        self._heading = this if all(line.fields["mode"] != mode for line in passes) else None
        for verdict in verdicts:
            if verdict["mode"] == mode:
                person = Person(verdict["judge"], verdict["lang"])
                self._seats[person] = verdict["seat"]
                self._done.add((person, (verdict["id"], verdict["source"])))

    def turn(self, person: Person) -> Turn:
        if person not in self._assigned:
            taken = {seat for other, seat in self._seats.items() if other.lang == person.lang}
            seat = self._seats.setdefault(person, min(set(range(len(taken) + 1)) - taken))
            self._assigned[person] = assign(self._study, self._mode, person.lang, seat)
        assigned = self._assigned[person]
        waiting = [item for item in assigned if (person, item.key) not in self._done]
        return Turn(waiting[0] if waiting else None, len(assigned) - len(waiting), len(assigned))

    def record(self, person: Person, item: Item, reply: Any) -> None:
        if not is_choice(self._mode, reply):
            raise ValueError(f"a verdict is {listing(map(str, CHOICES[self._mode]), 'or')}")
        if (person, item.key) in self._done:
            return
        verdict: Verdict = {
            "judge": person.name,
            "seat": self._seats[person],
            "mode": self._mode,
            "id": item.question["id"],
            "image_id": item.question["image_id"],
            "lang": person.lang,
            "source": item.source,
            "answer": item.answer or "",
            "verdict": reply,
            "expected": item.expected,
            "time": _now(),
        }
        if self._heading:
            self._log.append(self._heading)
            self._heading = None
        self._log.append(verdict)
        self._done.add((person, item.key))


class AnswerSession:
    """Shares the questions out, so that each gets one answer and the file is one of predictions."""

    def __init__(self, study: Study, log: AppendLog) -> None:
        self._study, self._log = study, log
        self._held: dict[Person, str] = {}
        self._done: set[tuple[str, str]] = set()
        for line in log.lines:
            if not line.has(dict.fromkeys(("id", "lang", "answer", "judge", "dataset"), str)):
                raise line.fault(
                    "this line was not written by 'polgen judge --mode answer'", "give another --out"
                )
            if line.fields["dataset"] != self._stamp:
                raise line.fault("these answers are to another dataset, or to other questions", _NEW_FILE)
            self._done.add((line.fields["id"], line.fields["lang"]))

    @property
    def _stamp(self) -> str:
        return self._study.digest[:12]

    def turn(self, person: Person) -> Turn:
        questions = self._study.questions[person.lang]
        waiting = [question for question in questions if (question["id"], person.lang) not in self._done]
        if not waiting:
            return Turn(None, len(questions), len(questions))
        # A question on another's screen comes last, since they may have walked away.
        others = {held for other, held in self._held.items() if other != person and other.lang == person.lang}
        own = self._held.get(person)
        question = min(waiting, key=lambda question: (question["id"] != own, question["id"] in others))
        self._held[person] = question["id"]
        return Turn(Item(question), len(questions) - len(waiting), len(questions))

    def record(self, person: Person, item: Item, reply: object) -> None:
        if not isinstance(reply, str) or not 0 < len(reply.strip()) <= LONGEST_ANSWER:
            raise ValueError(f"an answer has from 1 to {LONGEST_ANSWER} characters")
        key = item.question["id"], person.lang
        if key not in self._done:
            answer = {"id": key[0], "lang": person.lang, "answer": reply.strip()}
            self._log.append({**answer, "judge": person.name, "dataset": self._stamp, "time": _now()})
            self._done.add(key)


def _changed(before: dict[str, Any], now: dict[str, Any]) -> str | None:
    if before["sources"].keys() != now["sources"].keys():
        return f"its sources were {listing(before['sources'])}"
    for name, value in now["settings"].items():
        if (old := before["settings"].get(name)) != value:
            shown = "not given" if old in (None, []) else ",".join(old) if isinstance(old, list) else old
            return f"--{name.replace('_', '-')} was {shown}"
    return None


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
