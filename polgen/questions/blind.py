"""How much a question gives away: the score of a guesser who never sees the picture."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

from polgen.errors import PolgenError
from polgen.questions.store import read_questions, read_record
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
    An open question's options are taken to be the answers that its family has in `train`, and at least two.
    """
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    open_answers: dict[tuple[str, str], set[str]] = defaultdict(set)
    for question in read_questions(source, train):
        seen[question["lang"], question["question"]][question["answer"]] += 1
        if not question["options"]:
            open_answers[question["lang"], question["family"]].add(question["answer"])
    guesses = {text: max(sorted(answers), key=answers.__getitem__) for text, answers in seen.items()}
    sums: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(lambda: [0, 0, 0]))
    for question in read_questions(source, test):
        possible = len(question["options"]) or max(2, len(open_answers[question["lang"], question["family"]]))
        chance, guess = 1 / possible, guesses.get((question["lang"], question["question"]))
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


def likeliest_answers(source: SampleSource) -> dict[str, tuple[str, Guessing]]:
    """For each family of worded labels, in the first language: the answer that is furthest above an even share.

    Its score is over the questions that could have had it.
    """
    language = read_record(source)["languages"][0]
    tallies: dict[str, dict[tuple[str, ...], Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for line in read_questions(source):
        if line["lang"] == language and [step["function"] for step in line["program"]] == ["query_label"]:
            tallies[line["family"]][tuple(line["options"])][line["answer"]] += 1
    likeliest = {}
    for family, by_options in tallies.items():
        sums: dict[str, list[float]] = defaultdict(lambda: [0, 0, 0])
        for options, answers in by_options.items():
            for answer in options or answers:
                total = sums[answer]
                total[0] += answers.total()
                total[1] += answers[answer]
                total[2] += answers.total() / max(len(options or answers), 1 if options else 2)
        answer = max(sums, key=lambda answer: sums[answer][1] - sums[answer][2])
        likeliest[family] = answer, _guessing(*sums[answer])
    return likeliest


def _guessing(questions: float, right: float, chance: float) -> Guessing:
    return Guessing(int(questions), right / questions, chance / questions)
