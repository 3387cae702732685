"""Finds which of a reply's numbers answer "How many?", since a reply often counts other things too."""

from __future__ import annotations

from polgen.scoring.lexicon import Lexicon, Word, Words, number_word
from polgen.scoring.mentions import clauses, has_role, is_content, is_echoed_negation, key_of

_PAUSE = Word(".", frozenset({"pause"}))


def counts_only(reply: Words, question: Words, lexicon: Lexicon) -> Words:
    """The reply less its numbers of other things, and with a 0 where it says that there are none."""
    asked = set(key_of(question))
    # "Both arms are down" does not count the raised ones.
    parts = [part for part in clauses(reply) if not lexicon.opposes(set(key_of(part)), asked)]
    numbers = [
        (place, at)
        for place, part in enumerate(parts)
        for at, word in enumerate(part)
        if word.number is not None
    ]
    asides = {(place, at) for place, at in numbers if _is_aside(parts[place], at, asked)}
    is_counted = len(asides) < len(numbers)
    says_none = any(_says_none(part, question, in_full=is_counted) for part in parts)
    if not is_counted and not says_none:
        asides = set()  # it may have a word of its own for the things
    words = [number_word(0), _PAUSE] if says_none else []
    for place, part in enumerate(parts):
        words += [*(word for at, word in enumerate(part) if (place, at) not in asides), _PAUSE]
    return tuple(words)


def _is_aside(clause: Words, at: int, asked: set[str]) -> bool:
    """Whether the number stands before something that the question does not speak of: "one door"."""
    after = tuple(filter(is_content, clause[at + 1 :]))[:2]  # a noun, and maybe an adjective
    if not after or has_role(clause, "or") or has_role(after[:1], "and"):
        return False
    return all(word.number is None and word.text not in asked for word in after)


def _says_none(clause: Words, question: Words, in_full: bool) -> bool:
    """As "the house has no windows" does. Beside a number, it must say that and no more."""
    if has_role(clause, "unsure") or any(word.number is not None for word in clause):
        return False
    asked = set(key_of(question))
    for at, word in enumerate(clause):
        if has_role((word,), "negation", "nothing") and not is_echoed_negation(clause, at, question):
            denied = key_of(clause[at + 1 :])
            if in_full:
                return bool(denied) and asked.issuperset(denied) and not key_of(clause[:at])
            return bool(denied) and denied[0] in asked
    return False
