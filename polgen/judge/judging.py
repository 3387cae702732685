"""People judge answers. Each takes a seat, which decides the answers that they are shown."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from itertools import count, takewhile
from typing import Any

from polgen.append_log import AppendLog
from polgen.errors import listing
from polgen.judge.assignment import Item, answers_for_each, assign, group_size
from polgen.judge.screening import failures
from polgen.judge.sessions import NEW_FILE, ItemKey, Person, Refusal, Turn, now
from polgen.judge.study import Study
from polgen.judge.verdicts import CHOICES, FORMAT, Verdict, difference, is_choice, parse_verdicts


class VerdictSession:
    def __init__(self, study: Study, mode: str, log: AppendLog, min_screening: float) -> None:
        self.mode = mode
        self.languages: Sequence[str] = list(study.questions)
        self._study, self._log, self._min_screening = study, log, min_screening
        self._seats: dict[Person, int] = {}  # in the order last heard from
        self._assigned: dict[Person, dict[ItemKey, Item]] = {}
        self._given: dict[Person, dict[ItemKey, Verdict]] = defaultdict(dict)
        self._heading: dict[str, Any] = {
            "format": FORMAT,
            "mode": mode,
            "dataset": study.digest,
            "sources": study.source_digests(),
            "settings": asdict(study.settings) | {"lang": sorted(set(study.settings.lang))},
            "sources_by_language": study.source_digests_by_language(),
        }
        self.identity: object = self._heading
        self._headed: set[str] = set()  # the languages whose answers a line of the file has fixed
        passes, verdicts = parse_verdicts(log.lines)
        for line in passes:
            before, is_this = line.fields, line.fields["mode"] == mode
            if clash := difference(before, self._heading) or (is_this and _changed(before, self._heading)):
                raise line.fault(f"these verdicts are from another study: {clash}", NEW_FILE)
            if is_this and "lang" in before:
                self._headed.add(before["lang"])
            elif is_this and before["sources"] == self._heading["sources"]:
                self._headed.update(self.languages)
        for verdict in verdicts:
            if verdict["mode"] == mode:
                person = Person(verdict["judge"], verdict["lang"])
                self._seats[person] = verdict["seat"]
                self._given[person][verdict["id"], verdict["source"]] = verdict

    def people(self) -> Iterable[Person]:
        return [person for person, given in self._given.items() if given]

    def turn(self, person: Person) -> Turn:
        assigned = self._items(person)
        self._seats[person] = self._seats.pop(person)
        waiting = [key for key in assigned if key not in self._given[person]]
        return Turn(waiting[0] if waiting else None, len(assigned) - len(waiting), len(assigned))

    def items_of(self, person: Person) -> Collection[ItemKey]:
        return self._items(person)

    def texts(self, person: Person, key: ItemKey) -> dict[str, Any]:
        item = self._items(person)[key]
        return {**self._study.texts(item.question), "answer": item.answer}

    def png(self, person: Person, key: ItemKey) -> bytes:
        return self._study.png(key[0], person.lang)

    def record(self, person: Person, key: ItemKey, reply: Any, seconds: float | None) -> str | None:
        if not is_choice(self.mode, reply):
            raise Refusal("failed", f"a verdict is {listing(map(str, CHOICES[self.mode]), 'or')}")
        if earlier := self._given[person].get(key):
            return None if earlier["verdict"] == reply else "firstStands"
        item, seat, lang = self._items(person)[key], self._seats[person], person.lang
        verdict: Verdict = {
            "judge": person.name,
            "seat": seat,
            "mode": self.mode,
            "id": item.question["id"],
            "image_id": item.question["image_id"],
            "lang": lang,
            "source": item.source,
            "answer": item.answer,
            "verdict": reply,
            "expected": item.expected,
            "time": now(),
        }
        if repeats := self._study.settings.repeats:
            verdict["group"] = seat // group_size(self._study, lang) % repeats
        # The heading waits for the first verdict, so that a start with the wrong options binds nobody to them.
        if lang not in self._headed:
            self._log.append(self._heading | {"lang": lang, "questions": len(self._study.questions[lang])})
            self._headed.add(lang)
        self._log.append(verdict)
        self._given[person][key] = verdict
        return None

    def leave(self, person: Person) -> None:
        if not self._given[person]:
            self._seats.pop(person, None)
            self._assigned.pop(person, None)

    def remarks(self) -> Iterable[str]:
        return [f"'polgen judge-report {self._log.path}' sums them up"] if self.people() else []

    def close(self) -> None:
        self._log.close()

    def _items(self, person: Person) -> dict[ItemKey, Item]:
        if person not in self._seats:
            self._seats[person] = self._seat_in_need(person.lang)
        if person not in self._assigned:
            items = assign(self._study, self.mode, person.lang, self._seats[person])
            self._assigned[person] = {item.key: item for item in items}
        return self._assigned[person]

    def _seat_in_need(self, lang: str) -> int:
        """An empty one of those that the study needs. Failing that, the one that looks most abandoned.

        So a mistyped name, a judge who walks away and one who fails screening leave no answer unjudged.
        """
        study, size = self._study, answers_for_each(self._study, lang)
        holders: dict[int, list[tuple[int, int]]] = defaultdict(list)  # verdicts given, and when last heard
        for heard, (person, seat) in enumerate(self._seats.items()):
            verdicts = list(self._given[person].values())
            given = sum(verdict["source"] is not None for verdict in verdicts)
            if person.lang == lang and not (given >= size and any(failures(verdicts, self._min_screening))):
                holders[seat].append((given, heard))
        needed = group_size(study, lang) * (study.settings.repeats or 1)
        if needed == 1:  # each judge sees everything, in an order of their own
            return next(seat for seat in count() if not holders[seat])
        unfinished = (seat for seat in count() if all(given < size for given, _ in holders[seat]))
        first = next(unfinished)
        seats = [first, *takewhile(lambda seat: seat // needed == first // needed, unfinished)]
        return min(seats, key=lambda seat: (len(holders[seat]), max(holders[seat], default=(0, 0))))


def _changed(before: dict[str, Any], now: dict[str, Any]) -> str | None:
    if before["sources"].keys() != now["sources"].keys():
        return f"its sources were {listing(before['sources'])}"
    for name, value in now["settings"].items():
        if (old := before["settings"].get(name)) != value:
            shown = "not given" if old in (None, []) else ",".join(old) if isinstance(old, list) else old
            return f"--{name.replace('_', '-')} was {shown}"
    return None
