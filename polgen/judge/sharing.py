"""People share questions out, so that each gets one answer. Any other answer goes to a file of extras."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from polgen.append_log import AppendLog
from polgen.errors import counted, listing
from polgen.judge.sessions import NEW_FILE, ItemKey, Person, Refusal, Turn, now

LONGEST_ANSWER = 500
_EXTRA = {**dict.fromkeys(("id", "lang", "answer", "judge", "kind", "dataset"), str), "correct": bool}


class Screening(NamedTuple):
    """Each person's first `questions` are a test, of which they must get the share `least` right."""

    questions: int
    least: float


class Answer(NamedTuple):
    person: Person
    id: str
    text: str  # empty if they could not tell
    seconds: float | None = None


class SharedSession(ABC):
    """`ids` and `screening_ids` are by language, in the order to ask. `answers` are those in `log`."""

    mode: str

    def __init__(
        self,
        ids: Mapping[str, Sequence[str]],
        screening_ids: Mapping[str, Sequence[str]],
        answers: Iterable[Answer],
        *,
        log: AppendLog,
        stamp: str,
        extras: Path,
        min_screening: float,
        per_person: int | None = None,
    ) -> None:
        self.languages: Sequence[str] = list(ids)
        self.identity: object = stamp
        self._ids, self._screening_ids, self._stamp, self._extras_path = ids, screening_ids, stamp, extras
        self._min_screening, self._per_person = min_screening, per_person
        self._log = log
        self._held: dict[Person, str] = {}
        self._given = {(answer.person, answer.id): answer.text for answer in answers}
        self._answered = {(id, person.lang) for person, id in self._given}
        self._counts = Counter(person for person, _ in self._given)  # but for screening
        self._marks: dict[Person, list[bool]] = {}
        self._extras = AppendLog(extras, "judge") if extras.exists() else None
        for line in self._extras.lines if self._extras else ():
            if not line.has(_EXTRA) or line.fields["dataset"] != stamp:
                self.close()
                raise line.fault("this line is not an extra answer of this study", NEW_FILE)
            self._note_extra(line.fields)

    @abstractmethod
    def texts(self, person: Person, key: ItemKey) -> dict[str, Any]: ...

    @abstractmethod
    def png(self, person: Person, key: ItemKey) -> bytes: ...

    @abstractmethod
    def _check(self, answer: Answer) -> None:
        """Raises a Refusal if it will not do."""

    @abstractmethod
    def _is_right(self, answer: Answer) -> bool: ...

    @abstractmethod
    def _write(self, answer: Answer) -> None: ...

    def people(self) -> Iterable[Person]:
        return {person for person, _ in self._given}

    def items_of(self, person: Person) -> Collection[ItemKey]:
        asked = () if self._screening_left(person) or self._has_failed(person) else self._ids[person.lang]
        return [(id, None) for id in (*self._screening_ids[person.lang], *asked)]

    def turn(self, person: Person) -> Turn:
        screened, screening = len(self._marks.get(person, ())), self._screening_left(person)
        if self._has_failed(person):
            return Turn(None, screened, screened)
        unanswered = (id for id in self._ids[person.lang] if (id, person.lang) not in self._answered)
        waiting = [id for id in unanswered if (person, id) not in self._given]
        done, left = len(self._ids[person.lang]) - len(waiting), len(waiting)
        if self._per_person:
            done = self._counts[person]
            left = max(min(left, self._per_person - done), 0)
        done += screened
        if not left:
            return Turn(None, done, done)
        if screening:
            return Turn((screening[0], None), done, done + len(screening) + left)
        # A question on another's screen comes last. It does come, since they may have walked away.
        others = {held for other, held in self._held.items() if other != person and other.lang == person.lang}
        own = self._held.get(person)
        self._held[person] = min(waiting, key=lambda id: (id != own, id in others))
        return Turn((self._held[person], None), done, done + left)

    def record(self, person: Person, key: ItemKey, reply: Any, seconds: float | None) -> str | None:
        if not isinstance(reply, str):
            raise Refusal("failed", "an answer is a text")
        answer = Answer(person, key[0], reply.strip(), seconds)
        if len(answer.text) > LONGEST_ANSWER:
            raise Refusal("tooLong", f"an answer has at most {LONGEST_ANSWER} characters")
        self._check(answer)
        earlier = self._given.get((person, answer.id))
        if earlier == answer.text:
            return None
        if earlier is None and answer.id in self._screening_ids[person.lang]:
            self._write_extra(answer, "screening")
        elif earlier is not None or (answer.id, person.lang) in self._answered:
            self._write_extra(answer, "second")
            return "second"
        else:
            self._write(answer)
            self._given[person, answer.id] = answer.text
            self._answered.add((answer.id, person.lang))
            self._counts[person] += 1
        return None

    def leave(self, person: Person) -> None:
        self._held.pop(person, None)

    def remarks(self) -> Iterator[str]:
        if failed := [person.name for person in self._marks if self._has_failed(person)]:
            yield f"{counted(len(failed), 'person', 'people')} failed screening: {listing(failed)}"
        if self._extras:
            yield f"answers to screening questions, and second answers to a question, are in '{self._extras_path}'"

    def close(self) -> None:
        self._log.close()
        if self._extras:
            self._extras.close()

    def _screening_left(self, person: Person) -> list[str]:
        ids = () if self._counts[person] else self._screening_ids[person.lang]
        return [id for id in ids if (person, id) not in self._given]

    def _has_failed(self, person: Person) -> bool:
        marks = self._marks.get(person)
        if not marks or self._counts[person] or self._screening_left(person):
            return False
        return sum(marks) / len(marks) < self._min_screening

    def _write_extra(self, answer: Answer, kind: str) -> None:
        line = {
            "id": answer.id,
            "lang": answer.person.lang,
            "answer": answer.text,
            "judge": answer.person.name,
            "kind": kind,
            "correct": self._is_right(answer),
            "seconds": answer.seconds,
            "dataset": self._stamp,
            "time": now(),
        }
        self._extras = self._extras or AppendLog(self._extras_path, "judge")
        self._extras.append(line)
        self._note_extra(line)

    def _note_extra(self, line: Mapping[str, Any]) -> None:
        person = Person(line["judge"], line["lang"])
        self._given[person, line["id"]] = line["answer"]
        if line["kind"] == "screening":
            self._marks.setdefault(person, []).append(line["correct"])
