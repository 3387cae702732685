"""Whether the text of a question gives its answer away."""

from __future__ import annotations

import math

from polgen.audit.predictors import LEVEL
from polgen.audit.report import CheckResult, Finding, GuessScore, check_result, finding, skipped
from polgen.errors import PolgenError, counted, listing
from polgen.questions.blind import Guessing, blind_guess, likeliest_answers
from polgen.questions.store import has_questions, read_record
from polgen.sample import SampleSource

_MARGIN, _FAMILY_MARGIN = 0.05, 0.1  # above chance


def check_questions(source: SampleSource) -> tuple[CheckResult, list[Finding], list[GuessScore]]:
    if not has_questions(source):
        return skipped("the dataset has no questions"), [], []
    splits = list(source.splits)
    train = "train" if "train" in splits else splits[0]
    others = [split for split in splits if split != train]
    test = "test" if "test" in others else next(iter(others), None)
    try:
        read_record(source)
    except PolgenError as error:
        unusable = [finding("questions", f"{error.diagnostics[0].message}; {error.diagnostics[0].hint}")]
        return check_result(unusable, "they were not used: run 'polgen questions' again"), unusable, []
    findings = _uneven_answers(source)
    try:
        if test is None:
            raise PolgenError("a blind guess needs a second split to be tried on")
        guesses = blind_guess(source, train, test)
    except PolgenError as error:  # or they are too few
        why = error.diagnostics[0].message
        return check_result(findings, why) if findings else skipped(why), findings, []

    scores: list[GuessScore] = [
        {
            "lang": language,
            "family": family,
            "questions": guessing.questions,
            "accuracy": round(guessing.accuracy, 4),
            "chance": round(guessing.chance, 4),
        }
        for language, (overall, families) in guesses.items()
        for family, guessing in [(None, overall), *families.items()]
    ]
    given_away = [
        score
        for score in scores
        if _is_given_away(
            Guessing(score["questions"], score["accuracy"], score["chance"]), score["family"], len(scores)
        )
    ]
    for family in dict.fromkeys(score["family"] for score in given_away):
        own = [score for score in given_away if score["family"] == family]
        worst = max(own, key=lambda score: score["accuracy"] - score["chance"])
        message = (
            f"the text alone answers {worst['accuracy']:.0%} of the {f'{family!r} ' if family else ''}questions"
            f" of '{test}' in {listing(score['lang'] for score in own)}, where chance is {worst['chance']:.0%}"
        )
        findings.append(finding("questions", message, [family] if family else [], [test]))
    best = max((score for score in scores if not score["family"]), key=lambda score: score["accuracy"])
    summary = f"a blind guess gets {best['accuracy']:.1%} in '{test}', where chance is {best['chance']:.1%}"
    return check_result(findings, summary), findings, scores


def _uneven_answers(source: SampleSource) -> list[Finding]:
    """Nothing balances the answers of worded labels, and their wording may differ too often for a blind guess."""
    findings, likeliest = [], likeliest_answers(source)
    for family, (answer, guess) in likeliest.items():
        if _is_given_away(guess, family, len(likeliest) * math.ceil(1 / guess.chance)):
            message = (
                f"the answers of '{family}' are uneven: '{answer}' is the answer to {guess.accuracy:.0%}"
                f" of {counted(guess.questions, 'question')}, where an even share is {guess.chance:.0%}"
            )
            findings.append(finding("questions", message, [family]))
    return findings


def _is_given_away(guess: Guessing, family: str | None, tests: int) -> bool:
    """It is over the margin, and by Hoeffding's bound too far over chance to be an accident."""
    questions, accuracy, chance = guess
    if accuracy - chance <= (_FAMILY_MARGIN if family else _MARGIN):
        return False
    shares = ((accuracy, chance), (1 - accuracy, 1 - chance))
    divergence = sum(seen * math.log(seen / max(expected, 1e-9)) for seen, expected in shares if seen)
    return questions * divergence > math.log(tests / LEVEL)
