"""Chooses each picture's questions so that, within a split, a question gets each of its answers equally often.

A question goes through its answers in rounds, each in a random order and with one wording, and waits
for a picture that has the answer due. So its text says nothing of the answer, however skewed the world is.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from polgen.questions.catalog import Entry

_LEAD = 2  # rounds that an answer may run ahead, for a picture that would otherwise go short
_ROUNDS_PER_EXTRA_LEAD = 16
_OWN_FAVOR = 6  # or a world's own question would be lost among the many variants of a template


class Asked(NamedTuple):
    entry: int
    option: int
    wording: int  # to be taken modulo the number that a language has


class QuestionBalancer:
    def __init__(self, entries: Sequence[Entry], seed: str) -> None:
        self._random = Random(seed).random  # the one method whose stream Python keeps
        self._families = [entry.form.family for entry in entries]
        self._odds = [list(entry.options.values()) for entry in entries]
        self._favor = [_OWN_FAVOR if entry.form.own else 1 for entry in entries]
        self._times = [[0] * len(odds) for odds in self._odds]
        self._first_wordings = [int(self._random() * 2**20) for _ in entries]
        self._due = [0] * len(entries)
        self._weights = [1.0] * len(entries)
        self._by_family: Counter[str] = Counter()
        for entry in range(len(entries)):
            self._draw_due(entry)

    def deal(self, answers: Sequence[tuple[int, int]], wanted: int) -> list[Asked]:
        """`answers` are the entries that the picture can answer, each with its option."""
        due = self._due
        asked = self._choose([pair for pair in answers if due[pair[0]] == pair[1]], wanted)
        if len(asked) < wanted:
            taken = {one.entry for one in asked}
            spare = [pair for pair in answers if pair[0] not in taken and self._may_lead(*pair)]
            asked += self._choose(spare, wanted - len(asked))
        return sorted(asked, key=lambda _: self._random())

    def _choose(self, answers: list[tuple[int, int]], wanted: int) -> list[Asked]:
        """From each family in turn, the least asked first."""
        piles: dict[str, list[tuple[int, int]]] = {}
        for pair in answers:
            piles.setdefault(self._families[pair[0]], []).append(pair)
        asked: list[Asked] = []
        while piles and len(asked) < wanted:
            for family in sorted(piles, key=lambda name: self._by_family[name] + self._random())[
                : wanted - len(asked)
            ]:
                pile = piles[family]
                pair = max(pile, key=lambda pair: self._random() ** (1 / self._weights[pair[0]]))
                pile.remove(pair)
                if not pile:
                    del piles[family]
                asked.append(self._ask(*pair))
        return asked

    def _ask(self, entry: int, option: int) -> Asked:
        wording = self._first_wordings[entry] + self._times[entry][option]
        self._times[entry][option] += 1
        self._by_family[self._families[entry]] += 1
        if option == self._due[entry]:
            self._draw_due(entry)
        return Asked(entry, option, wording)

    def _counted(self, entry: int) -> dict[int, int]:
        """How often each option was the answer, but for foils, which never are."""
        return {option: times for option, times in enumerate(self._times[entry]) if self._odds[entry][option]}

    def _draw_due(self, entry: int) -> None:
        counted = self._counted(entry)
        fewest = min(counted.values())
        behind = [option for option, times in counted.items() if times == fewest]
        option = self._due[entry] = behind[int(self._random() * len(behind))]
        # A rare answer is taken the more eagerly, or unfinished rounds would all lack it.
        odds = self._odds[entry]
        self._weights[entry] = self._favor[entry] * min(filter(None, odds)) / odds[option]

    def _may_lead(self, entry: int, option: int) -> bool:
        fewest = self._times[entry][self._due[entry]]
        return self._times[entry][option] < fewest + _LEAD + fewest // _ROUNDS_PER_EXTRA_LEAD
