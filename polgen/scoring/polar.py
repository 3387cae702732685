"""Reads a reply to a yes-or-no question."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from polgen.scoring.lexicon import Word, Words, is_unspaced
from polgen.scoring.mentions import Key, clauses, has_role, is_content, is_echoed_negation, key_of


def polarities(options: Sequence[Words]) -> list[bool] | None:
    """For each option, whether it says yes; None if they are not a yes and a no."""
    found = [_markers(option) if option and len(key_of(option)) <= 1 else set() for option in options]
    return [True in markers for markers in found] if found in ([{True}, {False}], [{False}, {True}]) else None


def read_polarity(reply: Words, question: Words) -> bool | None:
    """A plain yes or no decides, unless the reply also states the opposite. None for neither or both."""
    said: set[bool] = set()
    stated: set[bool] = set()
    implied: set[bool] = set()
    doubtful: set[bool] = set()
    # To "Is there a sign?", any number of signs is a yes.
    counts = any(word.number not in (None, 1) for word in question)
    asked = _claim(question, counts)
    # "The hat is wider" is all of "Is the hat wider than the sign?" that needs saying.
    subject = takewhile(lambda word: not (is_content(word) and "landmark" in word.roles), question)
    compared = _claim(tuple(subject), counts)
    for place, clause in enumerate(clauses(reply)):
        if has_role(clause, "unsure"):
            continue
        claim = _claim(clause, counts)
        affirms = not _denies(clause, question) and all(word.number != 0 for word in clause)
        markers = _markers(clause)
        if markers == {False} and place and claim and "negation" in clause[0].roles:
            doubtful, markers = markers, set()  # "Yes. No other door is open."
        if markers:
            if has_role((clause[0], clause[-1], *clause[1:2]), "or"):
                return None  # "yes or no", "no or maybe"
            said |= markers
        elif claim == asked or (not claim and len(clause) > 1 and key_of(clause)):
            stated.add(affirms)
        elif not claim:
            # "There is" and "It is" take their verb from the question.
            if not affirms or (len(clause) == 2 and clause[1] in question[:1]):
                implied.add(affirms)
        elif _follows(claim, asked) and (
            not affirms or claim[-1] == asked[-1] or (claim[1:] and claim == compared)
        ):
            implied.add(affirms)
    found = said | stated or doubtful or implied
    return found.pop() if len(found) == 1 else None


def _markers(clause: Words) -> set[bool]:
    """The plain yeses and noes of a clause."""
    content = [word for word in clause if is_content(word) and word.roles.isdisjoint(("or", "and"))]
    if all(map(_is_marker, content)):
        # Some words for yes are fillers too, and count only when nothing else is said.
        found = list(clause) if has_role(clause, "or", "and") else content or [clause[-1]]
    elif len(content) == 2 and "negation" in content[0].roles and not _is_marker(content[0]):
        return set()  # "not yes"
    else:
        found = [
            word for word in (clause[0], clause[-1]) if len(word.text) > 1 and not is_unspaced(word.text)
        ]
    return {"yes" in word.roles for word in found if _is_marker(word)}


def _is_marker(word: Word) -> bool:
    return not word.roles.isdisjoint(("yes", "no"))


def _denies(clause: Words, question: Words) -> bool:
    """A negation that comes from the question, as in "a mast without a sail", denies nothing."""
    return any(
        has_role((word,), "negation", "nothing") and not is_echoed_negation(clause, at, question)
        for at, word in enumerate(clause)
    )


def _claim(words: Words, with_numbers: bool) -> Key:
    """What is said, less whether it is so."""
    kept = (word for word in words if word.roles.isdisjoint(("negation", "nothing")))
    return key_of(tuple(word for word in kept if with_numbers or word.number is None))


def _follows(part: Key, whole: Key) -> bool:
    rest = iter(whole)
    return all(text in rest for text in part)
