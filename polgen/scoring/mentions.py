"""Finds where a text names the options, and which of those places only repeat the question."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from polgen.scoring.lexicon import Word, Words

Key = tuple[str, ...]
_SILENT = frozenset({"filler", "pronoun", "unsure"})
_REACH = 8  # of a mention's neighbours, in words


class Mention(NamedTuple):
    option: str
    start: int
    end: int


def is_content(word: Word) -> bool:
    return not word.roles & _SILENT and "pause" not in word.roles


def key_of(words: Words) -> Key:
    return tuple(word.text for word in words if is_content(word))


def has_role(words: Words, *roles: str) -> bool:
    return any(not word.roles.isdisjoint(roles) for word in words)


def clauses(words: Words) -> Iterator[Words]:
    start = 0
    for at, word in enumerate((*words, Word("", frozenset({"pause"})))):
        if "pause" in word.roles:
            if at > start:
                yield words[start:at]
            start = at + 1


def find_mentions(words: Words, options: Mapping[Key, str]) -> list[Mention]:
    """In order. An option that lies inside a longer one is no mention."""
    places = [at for at, word in enumerate(words) if is_content(word)]
    texts = tuple(words[at].text for at in places)
    taken: set[int] = set()
    found = []
    for length in sorted({len(key) for key in options if key}, reverse=True):
        for first in range(len(texts) - length + 1):
            option = options.get(texts[first : first + length])
            if option is not None and taken.isdisjoint(range(first, first + length)):
                taken.update(range(first, first + length))
                found.append(Mention(option, places[first], places[first + length - 1] + 1))
    return sorted(found, key=lambda mention: mention.start)


def offered(question: Words, mentions: Sequence[Mention]) -> list[Mention]:
    """Those that a question holds out as its choices: "the hat, the sign or the skirt"."""
    choices: list[Mention] = []
    for at in range(len(mentions) - 1, 0, -1):
        before, after = mentions[at - 1], mentions[at]
        between = question[before.end : after.start]
        is_listed = after in choices and has_role(between, "pause") and not key_of(between)
        if before.option != after.option and (has_role(between, "or") or is_listed):
            choices += [after, before]
    return choices


def without_echoes(
    reply: Words, mentions: Sequence[Mention], question: Words, given: Sequence[Mention]
) -> list[Mention]:
    """Each of the question's own mentions accounts for one in the reply that has a neighbour in common."""
    left = list(mentions)
    for original in given:
        same = [mention for mention in left if mention.option == original.option]
        overlaps = [_overlap(reply, mention, question, original) for mention in same]
        if any(overlaps):
            left.remove(same[overlaps.index(max(overlaps))])
    return left


def is_echoed_negation(clause: Words, at: int, question: Words) -> bool:
    """Whether the question negates the same word, in describing something: "the arm that is not raised"."""
    negated = key_of(clause[at + 1 :])[:1]
    return bool(negated) and any(
        "negation" in word.roles and key_of(question[:place]) and key_of(question[place + 1 :])[:1] == negated
        for place, word in enumerate(question)
    )


def shared_length(keys: Iterable[Key]) -> int:
    """How many words they all begin with."""
    return len(list(takewhile(lambda texts: len(set(texts)) == 1, zip(*keys, strict=False))))


def _overlap(reply: Words, mention: Mention, question: Words, original: Mention) -> int:
    ours, theirs = _neighbours(reply, mention), _neighbours(question, original)
    before, after = map(shared_length, zip(ours, theirs, strict=True))
    # "The mast is yellow" does not repeat "the mast with the yellow sail".
    is_reworded = reply[: mention.start][-1:] != question[: original.start][-1:]
    return 0 if is_reworded and theirs[1] and not ours[1] else before + after


def _neighbours(words: Words, mention: Mention) -> tuple[Key, Key]:
    before = words[max(0, mention.start - _REACH) : mention.start]
    return key_of(before)[::-1], key_of(words[mention.end : mention.end + _REACH])
