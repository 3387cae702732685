"""Reads prose as the answer to a yes-or-no question."""

from __future__ import annotations

from itertools import dropwhile, takewhile

from polgen.scoring.lexicon import Word, Words, has_role, split, stems


def read_yes_or_no(reply: Words, question: Words) -> bool | None:
    """A plain yes or no decides, unless the reply also states the opposite. None for neither or both."""
    counts = any(word.kind == "number" and word.text != "1" for word in question)
    asked = _content(max(split(question, "pause"), key=lambda part: len(stems(part)), default=()), counts)
    said: set[bool] = set()
    hinted: set[bool] = set()
    for sentence in split(reply, "end"):
        is_hedged = has_role(sentence, "hedge", "or")
        for clause in split(sentence, "pause") if sentence[-1].text != "?" else ():
            words = [word for word in clause if not word.has("pause")]
            plain, (stated, is_whole) = _plain(words), _stated(words, _content(words, counts), asked)
            if (plain or stated) and is_hedged:
                return None
            said |= plain or (stated if is_whole else set())
            hinted |= stated
    found = said | hinted if not said or has_role(reply, "correction") else said
    return found.pop() if len(found) == 1 else None


def _plain(clause: Words) -> set[bool]:
    """The yeses and noes of "yes and no", "so it is a yes" and "no it is not"; not that of "no sign"."""
    content = [word for word in clause if word.is_content and not word.has("or", "and", "hedge")]
    if all(word.has("yes", "no") for word in content):
        # Some words for yes are fillers too, and count only when nothing else is said.
        found = clause if has_role(clause, "or", "and") else content or clause[-1:]
        ends = [word for word in clause if not word.has("article")][-1:]
        if found[-1:] != ends and clause and clause[0].text != "yes" and not has_role(clause[1:2], "pronoun"):
            return set()  # "There is no answer."
    else:
        found = (
            clause[:1]
            if clause[0].text in ("yes", "no") and has_role(clause[1:2], "pronoun", "article")
            else []
        )
    return {word.has("yes") for word in found if word.has("yes", "no")}


def _stated(clause: Words, claim: Words, asked: Words) -> tuple[set[bool], bool]:
    """What a clause in the question's own words says, and whether it has all of them."""
    affirms = not sum(map(_denies, clause)) % 2
    if not claim:
        # "It is", "I see one" and "there is none" take the rest from the question.
        is_short = (
            len(clause) > 1
            and clause[0].has("pronoun")
            and clause[1].has("copula")
            and all(map(_denies, clause[2:]))
        )
        last = [word.text for word in clause if not word.has("article")][-1:]
        is_some = last == ["none"] or (len(clause) > 1 and last in (["1"], ["any"]))
        return ({affirms} if is_short or is_some else set()), True
    said, wanted = stems(claim), stems(asked)
    has_order = any(word.has("than") or word.kind not in ("", "color") for word in asked)
    if not set(said) <= set(wanted):
        # "The hull is purple", when asked whether it is green
        others = {word.kind for word in asked if word.stem not in said}
        is_other = claim[-1].kind == "color" and others == {"color"} and set(said[:-1]) <= set(wanted)
        return ({False} if is_other and affirms and not has_order else set()), True
    rest = iter(wanted)
    if has_order and not all(stem in rest for stem in said):
        return set(), False
    compared = stems(takewhile(lambda word: not word.has("than"), asked))
    if set(said) >= set(wanted) or (len(compared) > 1 and said == compared and asked[len(said) - 1].kind):
        return {affirms}, True
    # Chinese says yes by repeating the question's last word: 宽, or 在冒烟.
    is_alone = not said[0].isascii() and not has_role(clause, "filler")
    is_echo = is_alone and said in (wanted[-1:], () if has_order else wanted[-2:])
    if is_echo or (
        said == wanted[1:] and not asked[0].kind and clause[0].text in ("it", "he", "she", "they")
    ):
        return {affirms}, False
    # A part that is denied is a no, but not in "the hull is not visible" or "I cannot see the hull".
    is_denied = not affirms and _content(list(dropwhile(lambda word: not _denies(word), clause)), True)
    is_unseen = has_role(clause, "speaker") and not has_role(clause, "any")
    return ({False} if is_denied and not is_unseen else set()), False


def _denies(word: Word) -> bool:
    return word.has("negation", "nothing", "instead") or word.text == "0"


def _content(words: Words, counts: bool) -> list[Word]:
    """What is said, less whether it is so. To "Is there a sign?", any number of signs is a yes."""
    return [
        word
        for word in words
        if word.is_content
        and not word.has("negation", "nothing", "hedge", "bound", "retraction", "correction")
        and (counts or word.kind != "number")
    ]
