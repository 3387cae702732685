"""The lenient reader: looks for the answer in prose, and gives up when in doubt.

A reply is cut into clauses, and those that are about the question must agree on one answer.
"""

from __future__ import annotations

from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from polgen.scoring.lexicon import DOUBTS, Word, Words, has_role, lexicons, split, stems
from polgen.scoring.puzzle import Puzzle
from polgen.scoring.strict import StrictReader
from polgen.scoring.topic import Topic
from polgen.scoring.withdrawal import is_cut_off
from polgen.scoring.yes_or_no import read_yes_or_no

_NOT_QUALITIES = ("", "number", "letter", "code", "time")


class _Claim(NamedTuple):
    """The answers that one clause gives."""

    answers: set[str]
    shared: int  # how many of the question's words it has
    is_plain: bool  # it has no others


class LenientReader:
    def __init__(self, strict: StrictReader, question: str) -> None:
        self._strict, self._topic = strict, Topic(strict, question)

    def read(self, words: Words) -> str | None:
        strict, topic = self._strict, self._topic
        if strict.lexicon.is_plain and not lexicons(strict.code)[0].is_plain:
            return None  # the options are told apart only by a lexicon that would miss a "not"
        words = topic.without_own_doubts(words)
        if not words or self._is_refusal(words):
            return None
        if strict.polar:
            if _is_taken_back(words, "yes", "no", "nothing"):
                return None
            truth = read_yes_or_no(words, topic.words)
            return None if truth is None else strict.polar[truth]
        if strict.is_open and not strict.kinds - {"letter"}:
            # A word or a list cannot be told from prose, so it must be all that the question does not say.
            new = filter(topic.is_new, topic.puzzle.unknown(words) if topic.puzzle else words)
            return None if has_role(words, *DOUBTS) else strict.read(list(new))
        if topic.is_bare_count(words):
            return strict.read(words[:1])
        words = _with_labels(topic.marked(words))
        return None if _is_taken_back(words, "answer", "nothing") else self._agreed(words)

    def _is_refusal(self, words: Words) -> bool:
        """Besides the set phrases: the speaker does not do something that the question has no word of."""
        return has_role(words, "refusal") or any(
            has_role(clause, "speaker") and has_role(clause, "negation") and self._starts_anew(clause)
            for clause in split(words, "pause")
        )

    def _agreed(self, words: Words) -> str | None:
        claims: list[_Claim] = []
        denied, puzzle = set(), self._topic.puzzle
        for sentence in split(words, "end"):
            if sentence[-1].text == "?" or not has_role(sentence, "answer", "nothing", "negation"):
                continue
            clauses = list(map(self._topic.without_echoes, split(sentence, "pause", "and", "instead")))
            if has_role(sentence, "hedge", "or") or self._is_list(clauses):
                return None
            has_contrast = has_role(sentence, "contrast")
            for last, clause in pairwise([[], *clauses]):
                is_conclusion = bool(puzzle) and has_role(last[-1:], "conclusion")
                claim = self._puzzle_claim(puzzle, clause, is_conclusion) if puzzle else self._claim(clause)
                is_denied = has_role(last[-1:], "instead") or (
                    has_role(clause, "answer") and has_role(clause, "negation")
                )
                if claim and is_denied:
                    denied |= claim.answers
                elif claim and has_role(clause, "bound") and self._topic.kinds & {"number", "time"}:
                    return None
                elif claim and is_conclusion:
                    claims = [claim]
                elif claim:
                    claims.append(claim)
                elif claims and not is_denied and (rivals := self._bare_numbers(clause)):
                    # "It takes 50 steps, but a shortcut brings that down to 44"
                    claims.append(_Claim(rivals, 0, has_contrast))
                elif claims and has_role(clause, "negation") and not any(map(_is_said, clause)):
                    return None  # "Red. No, it is not."
        others = {*self._strict.options} - {self._strict.nothing}
        if not claims and denied and denied == others and "number" not in self._topic.kinds:
            return self._strict.nothing  # "He holds no sign."
        most = max((max(claim.shared, claim.is_plain) for claim in claims), default=0)
        answers = {one for claim in claims if claim.is_plain or claim.shared == most for one in claim.answers}
        if "code" in self._topic.kinds and answers:
            answers = {word.text for word in words if word.has("answer")} - denied  # no formula is an aside
        elif "number" in self._topic.kinds and not any(claim.is_plain for claim in claims):
            answers = {one for claim in claims for one in claim.answers}  # they may be parts of a sum
        return answers.pop() if len(answers) == 1 and answers.isdisjoint(denied) else None

    def _bare_numbers(self, clause: Words) -> set[str]:
        topic = self._topic
        return topic.puzzle.answers(clause) if topic.puzzle and "number" in topic.kinds else set()

    def _puzzle_claim(self, puzzle: Puzzle, clause: Words, is_conclusion: bool) -> _Claim | None:
        answers = puzzle.answers(clause) or self._nothing_in(clause)
        weight = puzzle.weight(clause, is_conclusion) if answers else None
        return None if weight is None else _Claim(answers, weight, not any(map(self._topic.is_new, clause)))

    def _claim(self, clause: Words) -> _Claim | None:
        """None if the clause gives no answer, or is about something else."""
        topic = self._topic
        own = list(takewhile(lambda word: not word.has("than"), clause))
        own = own if has_role(own, "answer") else list(clause)
        answers = {
            word.text for at, word in enumerate(own) if word.has("answer") and not self._is_aside(own, at)
        } or self._nothing_in(clause)
        if not answers or topic.is_partly_said(clause):
            return None
        new, shared = list(filter(topic.is_new, clause)), topic.stems.intersection(stems(clause))
        subject = list(takewhile(lambda word: not word.has("copula", "preposition", "than"), clause))
        unsaid = [word for word in topic.asked if word.kind not in _NOT_QUALITIES and word.stem not in shared]

        # "The sign is right of the hat", when asked where the hat is from the sign
        is_swapped = len(subject) < len(clause) and not has_role(subject, "answer")
        if (
            is_swapped
            and topic.reference.intersection(stems(subject))
            and topic.subject.isdisjoint(stems(subject))
        ):
            return self._other_of_two(answers, shared) if shared & topic.subject and not new else None
        # "The hat is smaller", when asked which is larger
        if (
            len(new) == len(unsaid) == 1
            and unsaid[0].kind != "across"
            and self._strict.lexicon.are_opposite(new[0], unsaid[0])
        ):
            return self._other_of_two(answers, shared) if has_role(subject, "answer") else None
        # "On the left of the picture", when asked about his own left
        if not shared and has_role(clause, "view") and has_role(topic.words, "own"):
            return None
        # "The door is green", when asked which is red
        if {word.kind for word in new} & {word.kind for word in unsaid}:
            return None
        if new and not shared and not self._is_about_the_question(clause):
            return None
        # "It is redder than the door"
        if has_role(clause, "than") and topic.kinds == {"color"} and not has_role(topic.words, "than"):
            return None
        # "The man's coat is blue", when asked about the man's hat
        head = [word for word in subject if word.is_content][-1:]
        is_subject = has_role(clause, "copula") and not has_role(subject, "answer", "pronoun", "nothing")
        is_carried = shared and "lift" in topic.kinds  # "The arm with the sign is raised", and so is the sign
        if topic.is_known and is_subject and any(map(topic.is_new, head)) and not is_carried:
            return None
        # "I wish that the hat were blue"
        opening = list(takewhile(lambda word: not word.has("answer"), clause))
        is_reported = any(word.has("speaker") or word.text in ("that", "would") for word in opening)
        if is_reported and self._starts_anew(opening):
            return None
        return _Claim(answers, len(shared), not new)

    def _is_about_the_question(self, clause: Words) -> bool:
        """For a clause with none of the question's words: "it is red all over" is, and "red is wrong" is not."""
        opening = list(takewhile(lambda word: not word.has("answer", "nothing", "negation"), clause))
        if not self._topic.is_known:
            return self._strict.lexicon.is_plain or bool(opening and not opening[-1].is_content)
        subject = (
            opening
            if "number" in self._topic.kinds
            else takewhile(lambda word: not word.has("copula", "preposition"), opening)
        )
        return (
            has_role(opening, "pronoun")
            and not has_role(opening, "speaker")
            and not any(map(self._topic.is_new, subject))
        )

    def _starts_anew(self, words: Words) -> bool:
        first = next(filter(_is_said, words), None)
        return first is not None and not first.kind and self._topic.is_new(first)

    def _other_of_two(self, answers: set[str], shared: set[str]) -> _Claim | None:
        options = set(self._strict.options)
        return (
            _Claim(options - answers, len(shared), True) if len(options) == 2 and answers < options else None
        )

    def _is_aside(self, clause: Words, at: int) -> bool:
        """Whether it describes something that was not asked about: "a green coat", "three sails"."""
        topic, kind = self._topic, clause[at].kind
        rest = [word for word in clause[at + 1 : at + 6] if not word.has("article")]
        is_name = has_role(clause[at - 1 : at], "ordinal") or (at == 1 and clause[0].stem in topic.counted)
        if kind == "number" and topic.counted and is_name and stems(rest):
            return True  # "Gear 1 turns"
        after = list(takewhile(lambda word: word.is_content and not word.has("answer", "and", *DOUBTS), rest))
        if not after or not topic.is_known or kind in ("letter", "time", "code"):
            return False
        about = topic.counted if kind == "number" and topic.counted else topic.stems
        return about.isdisjoint(stems(after[:3])) and bool(kind or not after[0].kind)

    def _nothing_in(self, clause: Words) -> set[str]:
        """The answer for "nothing", if the clause gives it without naming any."""
        is_said = not has_role(clause, "answer") and self._says_nothing(clause)
        return {self._strict.nothing or "0"} if is_said else set()

    def _says_nothing(self, clause: Words) -> bool:
        """As "there are no windows" and "he is not holding anything" do."""
        topic, is_count = self._topic, "number" in self._topic.kinds
        at = next((at for at, word in enumerate(clause) if word.has("nothing", "negation")), None)
        is_elsewhere = any(word.kind and topic.is_new(word) for word in clause)
        if at is None or is_elsewhere or not (is_count or self._strict.nothing):
            return False
        denied = stems(clause[at + 1 :])
        if not (has_role(clause, "nothing", "any") or (is_count and clause[at].has("no") and denied)):
            return False
        about = topic.counted if clause[at].has("no") and topic.counted else topic.stems
        return not denied or denied[0] in about or not (is_count or denied[1:])

    def _is_list(self, clauses: list[Words]) -> bool:
        """Whether an answer is listed with another, or with a word that may be one: "the door, the roof"."""
        for first, second in pairwise(clauses):
            left, right = (
                [word for word in one if not word.has("article", "pause", "and")] for one in (first, second)
            )
            if left and right and (first[-1].has("and") or first[-1].text == ","):
                ends = {word.text for word in (left[-1], right[0]) if word.has("answer")}
                is_joined = len(ends) == 2 and first[-1].has("and")
                if is_joined or (left[-1].has("answer") and self._is_name(right)):
                    return True
                if len(right) == 1 and right[0].has("answer") and self._is_name(left):
                    return True
        return False

    def _is_name(self, words: Words) -> bool:
        """Two words at most, or four characters."""
        return sum(min(len(word.text), 2) for word in words) <= 4 and all(map(self._topic.is_new, words))


def _is_said(word: Word) -> bool:
    return word.is_content and not word.has("negation", "and")


def _with_labels(words: Words) -> Words:
    """Reads "coat: blue" as "coat is blue"."""
    joined = list(words)
    for at in range(1, len(words) - 1):
        label, colon, value, *after = words[at - 1 : at + 3]
        is_label = not label.kind and not label.has("answer") and colon.text == ":"
        if is_label and value.has("answer") and all(word.has("pause") for word in after):
            joined[at] = colon._replace(roles=frozenset({"copula"}))
    return joined


def _is_taken_back(words: Words, *answers: str) -> bool:
    """Whether second thoughts follow its first answer, or it ends in mid-sentence. `answers` are their roles."""
    later = list(dropwhile(lambda word: not word.has(*answers), words))
    given = {word.text for word in later if word.has(*answers)}
    if has_role(later, "retraction") or (has_role(later, "correction") and len(given) > 1):
        return True
    is_short = words[0].has("yes", "no") and len(words) <= 5 and not words[-1].has("pause", "or", "and")
    if words[-1].has(*answers, "any") or (is_short and words[0].has(*answers)):
        return False  # "Yes there is"
    # One plain sentence needs no full stop.
    is_long = (
        len(words) > 14
        or has_role(words, "end")
        or any(word.has("pause") and not word.has("mark") for word in words[:-1] if not word.has("instead"))
    )
    return is_cut_off(words if is_long else words[-1:])
