"""A question of several sentences, as a task has: one of them asks, and the others give the rules.

The rules name the very things that a remark on the side is about ("the others are mirror images"). So a clause
answers only if it has as many of the words that ask as of all others.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise, takewhile

from polgen.scoring.lexicon import DOUBTS, Word, Words, has_role, split, stems
from polgen.scoring.strict import StrictReader

_ENOUGH = 2  # words to say something


def has_rules(question: Words, asking: Words) -> bool:
    """A lead such as "Look at the hat" is too short to be any."""
    return len(stems(question)) > len(stems(asking)) + _ENOUGH


def asking_part(question: Words) -> Words:
    """Less the sentences that only give rules."""
    sentences = list(split(question, "end"))
    asking = [one for one in sentences if one[-1].text == "?"]
    asking = asking or [one for one in sentences if has_role(one[:2], "request")][-1:]
    if not asking:
        return question
    if len(_telling(asking[-1])) < _ENOUGH:  # "Exactly one dot lies inside. Which?"
        earlier = sentences[: sentences.index(asking[0])]
        asking = [*(list(filter(_singles_one_out, earlier)) or earlier[:1]), *asking]
    return [word for sentence in asking for word in sentence]


def _singles_one_out(sentence: Words) -> bool:
    """As "exactly one dot" does, and neither "a small one" nor "all but one"."""
    return any(
        word.text == "1" and before.has("filler", "fit", "end")
        for before, word in pairwise([sentence[-1], *sentence])
    )


class Puzzle:
    """Tells the clauses that answer from the remarks."""

    def __init__(self, reader: StrictReader, question: Words, asking: Words) -> None:
        self._reader, self._asked = reader, _telling(asking)
        self._stems, self._known = set(stems(self._asked)), set(stems(question))
        self._opening = set(stems(next(split(question, "end"))))
        self._is_count = has_role(asking, "how_many")
        # No prose has a formula, a time or a string of bits by the way.
        self._is_unmistakable = reader.is_open and bool(reader.is_bits or reader.kinds & {"code", "time"})

    def answers(self, clause: Words) -> set[str]:
        return {
            word.text
            for at, word in enumerate(clause)
            if word.has("answer") and not self._is_aside(clause, at)
        }

    def unknown(self, words: Words) -> Words:
        return [word for word in words if word.stem not in self._known and not word.has("fit")]

    def weight(self, clause: Words, is_conclusion: bool) -> int | None:
        """How many of the words that ask it has, or None if it is about something else."""
        said = _telling(self._without_names(clause))
        shared = self._stems.intersection(stems(said))
        unsaid = [word for word in self._asked if word.stem not in shared]
        if any(self._are_at_odds(word, asked) for word in said for asked in unsaid):
            return None
        if self._is_unmistakable:
            return 0
        is_affirmed = (
            is_conclusion or has_role(clause, "fit") or (self._is_count and has_role(clause, "unit"))
        )
        others = set(stems(said)) - shared - (self._opening if shared or is_affirmed else set())
        is_of_the_rules = len(others & self._known) >= max(_ENOUGH, len(shared)) and not is_conclusion
        if is_of_the_rules or len(others) > len(shared) + is_affirmed:
            return None
        if self._is_count and said and not is_affirmed and shared != self._stems and _are_few(shared):
            return None
        return len(shared) + is_affirmed

    def _is_aside(self, clause: Words, at: int) -> bool:
        """Whether this number counts something that was not asked about, or is the name of a row."""
        if clause[at].kind != "number":
            return False
        if self._reader.is_bits and self._reader.is_open:
            return len(clause[at].text) == 1
        after = [word for word in clause[at + 1 : at + 4] if not word.has("article")]
        counted = _telling(takewhile(lambda word: word.is_content and not word.has("and", "fit"), after))
        if has_role(clause[at - 1 : at], "ordinal") or (counted and clause[at - 1].text == "the"):
            return True
        if not self._is_count:
            return bool(counted) and (counted[0].text.isascii() or clause[at + 1].has("article"))
        return bool(counted) and not has_role(counted, "unit") and self._stems.isdisjoint(stems(counted))

    def _are_at_odds(self, said: Word, asked: Word) -> bool:
        is_rival = bool(said.kind) and said.kind == asked.kind and said.stem not in self._stems
        return is_rival or self._reader.lexicon.are_opposite(said, asked)

    def _without_names(self, clause: Words) -> Words:
        """Less "panel" in "panel C", and 圆点 in 圆点C."""
        words = list(clause)
        for at, word in enumerate(clause):
            if word.has("answer") and word.kind in ("letter", "code"):
                for before in takewhile(lambda place: clause[place].is_content, range(at - 1, -1, -1)):
                    if clause[before].stem in self._known:
                        words[before] = word
                    if clause[before].text.isascii():
                        break
        return words


def _are_few(said: set[str]) -> bool:
    """One word, or two characters: "circles" does not say what "overlapping circles" does."""
    return sum(min(len(stem), 2) for stem in said) <= 2


def _telling(words: Iterable[Word]) -> list[Word]:
    return [
        word
        for word in words
        if word.is_content and not word.has("answer", "and", "than", "request", "fit", *DOUBTS)
    ]
