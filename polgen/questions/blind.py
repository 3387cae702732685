"""How much a question gives away: the score of a guesser who never sees the picture."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

from polgen.errors import PolgenError
from polgen.questions.store import read_questions
from polgen.sample import SampleSource


class Guessing(NamedTuple):
    questions: int
    accuracy: float  # 0 to 1
    chance: float  # of picking evenly among each question's options


class BlindGuess(NamedTuple):
    overall: Guessing
    families: dict[str, Guessing]


def blind_guess(source: SampleSource, train: str = "train", test: str = "test") -> dict[str, BlindGuess]:
    """By language. The guess is the commonest answer in `train` to the very same text.

    Of answers that tie, the first by code point is taken. A text that `train` lacks scores its chance.
    """
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for question in read_questions(source, train):
        seen[question["lang"], question["question"]][question["answer"]] += 1
    guesses = {text: max(sorted(answers), key=answers.__getitem__) for text, answers in seen.items()}
    sums: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(lambda: [0, 0, 0]))
    for question in read_questions(source, test):
        chance, guess = 1 / len(question["options"]), guesses.get((question["lang"], question["question"]))
        total = sums[question["lang"]][question["family"]]
        total[0] += 1
        total[1] += chance if guess is None else guess == question["answer"]
        total[2] += chance
    if not sums:
        raise PolgenError(f"the split '{test}' of '{source.name}' has no questions")
    return {
        language: BlindGuess(
            _guessing(*map(sum, zip(*families.values(), strict=True))),
            {family: _guessing(*families[family]) for family in sorted(families)},
        )
        for language, families in sums.items()
    }


def _guessing(questions: float, right: float, chance: float) -> Guessing:
    return Guessing(int(questions), right / questions, chance / questions)
