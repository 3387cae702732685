"""How the time to read a reply grows with its length. Ten times the length should take about ten times as long.

Run: python benchmarks/replies.py [--characters 100000]
"""

import argparse
import timeit

from polgen import check_answer

QUESTIONS = [
    {"question": "What colour is the hat?", "options": ["red", "blue"], "answer": "red"},
    {"question": "Is the hat red?", "options": ["yes", "no"], "answer": "no"},
    {"question": "Which bits come out?", "options": [], "answer": "0110"},
    {"question": "现在几点？", "options": [], "answer": "3:05", "lang": "zh"},
    {
        "question": "How many pairs overlap? Circles overlap if their outlines cross.",
        "options": [],
        "answer": "3",
    },
]
# What is repeated: prose, and whatever might make a regular expression go back over its text
UNITS = [
    "The hat is red. ", "red ", "no, ", "Answer: ", "\\boxed{", "<answer>", "<think>", '{"answer": "', "<|", "[",
    " \n", "*", "_", "1", "1,", "0 ", "a-", "c1", "\u0301", "十", "答案是", "\\text", ".0", "3; it goes far up to 2; ",
]  # fmt: skip


def seconds(reply: str, strict: bool) -> float:
    def read() -> None:
        for question in QUESTIONS:
            check_answer(reply, question, strict)

    return min(timeit.repeat(read, number=1, repeat=2)) / len(QUESTIONS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=100_000)
    length = parser.parse_args().characters
    print(f"{'repeated':24}{'reader':9}{'seconds':>8}{'against a tenth':>17}")
    for unit in UNITS:
        for strict, start in ((True, "\\boxed{red} "), (False, "It ")):
            short, long = (
                seconds(start + unit * (size // len(unit)) + "x.", strict) for size in (length // 10, length)
            )
            print(f"{unit!a:24}{'strict' if strict else 'lenient':9}{long:8.3f}{long / short:17.1f}")


if __name__ == "__main__":
    main()
