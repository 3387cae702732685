"""The rules of VQA's evaluation, written out from its vqaEval.py. Its table of contractions is left out."""

import re

DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
WORDS = {word: str(number) for number, word in enumerate(DIGITS)} | {
    "none": "0",
    "a": "",
    "an": "",
    "the": "",
}


def without_punctuation(text):
    """A mark goes if a space is beside one of its kind or a number has a comma, and otherwise parts two words."""
    grouped = re.search(r"\d,\d", text)
    gone = {
        ord(mark): "" if grouped or f"{mark} " in text or f" {mark}" in text else " "
        for mark in ';/[]"{}()=+\\_-><@`,?!'
    }
    return re.sub(r"\.(?!\d)", "", text.translate(gone))


def tidied(text):
    return " ".join(
        filter(None, (WORDS.get(word, word) for word in without_punctuation(text).lower().split()))
    )


def accuracy(reply, answers):
    """Each answer is left out in turn, and three matches among the rest are full marks."""
    matches = [answer == reply for answer in answers]
    return sum(min(3, sum(matches) - left_out) for left_out in matches) / 30


def early(reply, answers):
    return accuracy(tidied(reply), [*map(without_punctuation, answers)] if len(set(answers)) > 1 else answers)


def late(reply, answers):
    return (
        accuracy(tidied(reply), [*map(tidied, answers)])
        if len(set(answers)) > 1
        else accuracy(reply, answers)
    )


def scores(reply, annotation):
    """By the early and the late version."""
    answers = [answer["answer"] for answer in annotation["answers"]]
    return {early(reply, answers), late(reply, answers)}
