"""Whether the words round a declared answer deny it, offer another, or break off."""

from __future__ import annotations

import re
from itertools import takewhile

from polgen.scoring.declarations import Declaration
from polgen.scoring.lexicon import Words, has_role, split, stems
from polgen.scoring.strict import StrictReader


def is_withdrawn(answer: str, declared: Declaration, reader: StrictReader) -> bool:
    lead = _unfinished(reader.words(declared.before.rpartition("\n")[2]), "end")
    # A doubt before another answer is about that one: "since it is not blue the answer is red".
    near = takewhile(
        lambda word: not word.kind or not reader.read([word]), reversed(_unfinished(lead, "pause"))
    )
    if has_role(near, "or", "negation", "instead", "bound", "hedge"):
        return True
    is_bare = all(word.has("mark", "article") or word.is_content for word in lead)
    is_list = is_bare and _is_only_answers(lead, reader)
    if has_role(lead, "refusal", "condition") or (is_list and _offers_another(lead, answer, reader)):
        return True

    after = reader.words(re.sub(r"\A[^\w\n?]*\n", ". ", declared.after))
    if not after:
        return False
    # "\boxed{red} is wrong", or "\boxed{red}?"
    if has_role(next(split(after, "pause")), "negation", "hedge"):
        return True
    if has_role(after, "retraction", "refusal") or is_cut_off(after):
        return True
    for sentence in split(after, "end"):
        first = [word for word in next(split(sentence, "pause")) if word.is_content]
        if has_role(first[:1], "or") or (len(first) == 1 and first[0].has("no") and not reader.polar):
            return True
        is_choice = has_role(sentence, "or") and not has_role(sentence, "negation")
        is_doubtful = (
            is_choice or has_role(sentence, "hedge", "correction") or _is_only_answers(sentence, reader)
        )
        if is_doubtful and _offers_another(sentence, answer, reader):
            return True
    return False


def is_cut_off(words: Words) -> bool:
    """Whether a last sentence without a full stop ends where no sentence does."""
    last = _unfinished(words, "end")
    if not last or last[-1].text in (")", "]"):
        return False
    if last[-1].has(
        "pause", "or", "and", "than", "preposition", "copula", "negation", "instead", "hedge", "unfinished"
    ):
        return True
    is_value = any(word.kind for word in [word for word in last if not word.has("article")][-1:])
    return last[-1].text in ("the", "a", "an") or (len(last) > 3 and not is_value and last[0].text != "-")


def _unfinished(words: Words, role: str) -> Words:
    """What follows the last word of this role."""
    return [] if not words or words[-1].has(role) else list(split(words, role))[-1]


def _parts(sentence: Words) -> list[Words]:
    parts = (
        [word for word in part if not word.has("pause", "or", "and", "hedge", "correction")]
        for part in split(sentence, "pause", "or", "and")
    )
    return [[word for word in part if word.is_content] or part for part in parts if part]


def _is_only_answers(sentence: Words, reader: StrictReader) -> bool:
    """As "blue, green" and "it is blue" are. Where any text may be an answer, only single words count."""
    is_any_text = reader.is_open and not reader.kinds
    return all(
        reader.read(part) and not (is_any_text and len(stems(part)) != 1)
        for part in _parts(sentence)
        if stems(part)
    )


def _offers_another(sentence: Words, answer: str, reader: StrictReader) -> bool:
    parts = [
        *_parts(sentence),
        *([word] for word in sentence if word.is_content and not word.has("negation")),
    ]
    return any(reader.read(part) not in (answer, None) for part in parts)
