"""Chooses each picture's questions so that, within a split, a question gets each of its answers equally often.

A question goes through its answers in rounds, each in a random order and with one wording, and waits
for a picture that has the answer due. So its text says nothing of the answer, however skewed the world is.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from polgen.questions.catalog import CatalogEntry

_LEAD = 2  # rounds that an answer may run ahead, for a picture that would otherwise go short
_ROUNDS_PER_EXTRA_LEAD = 16
OWN_WEIGHT = 6  # so that the many variants of a template do not outnumber a world's own question


class ChosenQuestion(NamedTuple):
    entry: int
    option: int
    wording: int  # to be taken modulo the number that a language has


class QuestionBalancer:
    def __init__(self, entries: Sequence[CatalogEntry], seed: str) -> None:
        self._random = Random(seed).random  # the one method whose stream Python keeps
        self._families = [entry.form.family for entry in entries]
        self._pilot_counts = [list(entry.options.values()) for entry in entries]
        self._base_weights = [OWN_WEIGHT if entry.form.own else 1 for entry in entries]
        self._times = [[0] * len(counts) for counts in self._pilot_counts]
        self._first_wordings = [int(self._random() * 2**20) for _ in entries]
        self._due = [0] * len(entries)
        self._weights = [1.0] * len(entries)
        self._asked_in_family: Counter[str] = Counter()
        for entry in range(len(entries)):
            self._draw_due(entry)

    def choose(self, answers: Sequence[tuple[int, int]], wanted: int) -> list[ChosenQuestion]:
        """`answers` are the entries that the picture can answer, each with its option."""
        due = self._due
        asked = self._take([pair for pair in answers if due[pair[0]] == pair[1]], wanted)
        if len(asked) < wanted:
            taken = {one.entry for one in asked}
            spare = [pair for pair in answers if pair[0] not in taken and self._may_lead(*pair)]
            asked += self._take(spare, wanted - len(asked))
        return sorted(asked, key=lambda _: self._random())

    def _take(self, answers: list[tuple[int, int]], wanted: int) -> list[ChosenQuestion]:
        """From each family in turn, the least asked first."""
        by_family: dict[str, list[tuple[int, int]]] = {}
        for pair in answers:
            by_family.setdefault(self._families[pair[0]], []).append(pair)
        asked: list[ChosenQuestion] = []
        while by_family and len(asked) < wanted:
            for family in sorted(by_family, key=lambda name: self._asked_in_family[name] + self._random())[
                : wanted - len(asked)
            ]:
                pairs = by_family[family]
                pair = max(pairs, key=lambda pair: self._random() ** (1 / self._weights[pair[0]]))
                pairs.remove(pair)
                if not pairs:
                    del by_family[family]
                asked.append(self._ask(*pair))
        return asked

    def _ask(self, entry: int, option: int) -> ChosenQuestion:
        wording = self._first_wordings[entry] + self._times[entry][option]
        self._times[entry][option] += 1
        self._asked_in_family[self._families[entry]] += 1
        if option == self._due[entry]:
            self._draw_due(entry)
        return ChosenQuestion(entry, option, wording)

    def _counted(self, entry: int) -> dict[int, int]:
        """How often each option was the answer, but for distractors, which never are."""
        return {
            option: times
            for option, times in enumerate(self._times[entry])
            if self._pilot_counts[entry][option]
        }

    def _draw_due(self, entry: int) -> None:
        counted = self._counted(entry)
        fewest = min(counted.values())
        behind = [option for option, times in counted.items() if times == fewest]
        option = self._due[entry] = behind[int(self._random() * len(behind))]
        # A rare answer gets more weight, or unfinished rounds would all lack it.
        counts = self._pilot_counts[entry]
        self._weights[entry] = self._base_weights[entry] * min(filter(None, counts)) / counts[option]

    def _may_lead(self, entry: int, option: int) -> bool:
        fewest = self._times[entry][self._due[entry]]
        return self._times[entry][option] < fewest + _LEAD + fewest // _ROUNDS_PER_EXTRA_LEAD
