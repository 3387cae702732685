"""All that a model is told: the briefing, the question, and how to reply. The wording is model-written."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any

STYLES = ("short", "choice", "reason")

_WHOLE = re.compile(r"0|-?[1-9][0-9]*")
_TIME = re.compile(r"[0-9]{1,2}:[0-9]{2}")
_LEAST_RANGE = 4  # numbers, for "from 0 to 3" to be shorter than the list
_WORDS = {
    "en": {
        "short": "Reply with the answer alone, and no explanation.",
        "choice": "Reply with the letter of the right answer alone.",
        "reason": 'Reason step by step, and end with a last line "Answer: ..." that holds the answer alone.',
        "options": "Possible answers: {}.",
        "range": "Give a whole number from {} to {}.",
        "number": "Give a whole number.",
        "time": "Write the time as H:MM.",
        "comma": ", ",
        "space": " ",
    },
    "zh": {
        "short": "请只回复答案，不要解释。",
        "choice": "请只回复正确选项的字母。",
        "reason": "请逐步推理，并在最后一行按“答案：...”的格式只写出答案。",
        "options": "可选的答案有：{}。",
        "range": "请用{}到{}之间的整数作答。",
        "number": "请用整数作答。",
        "time": "时间请写成 H:MM 的形式。",
        "comma": "、",
        "space": "",
    },
}


def can_be_lettered(options: Sequence[str]) -> bool:
    are_letters = all(re.fullmatch("[A-Za-z]", option) for option in options)
    return not are_letters and len(options) <= len(ascii_uppercase)


def prompt_for(line: Mapping[str, Any], style: str, is_number: bool) -> str:
    """`is_number` tells an open answer that is a count from a string of digits."""
    words = _words(line)
    if choices := line.get("choices"):
        lettered = [f"{letter}. {choice}" for letter, choice in zip(ascii_uppercase, choices, strict=False)]
        ending = [*lettered, words["choice"]]
    else:
        form = _form(line["options"], line["answer"], is_number, words)
        ending = [
            words["space"].join(filter(None, [form, words["reason" if style == "reason" else "short"]]))
        ]
    return "\n\n".join(filter(None, [line["briefing"], "\n".join([line["question"], *ending])]))


def form_in(prompt: str, line: Mapping[str, Any]) -> str:
    """What a prompt with no choices says of the answer's form, such as "Give a whole number."."""
    ending, words = prompt.rpartition("\n")[2], _words(line)
    return ending.removesuffix(words["short"]).removesuffix(words["reason"]).strip()


def _words(line: Mapping[str, Any]) -> Mapping[str, str]:
    return _WORDS.get(re.split("[-_]", line["lang"])[0], _WORDS["en"])


def _form(options: Sequence[str], answer: str, is_number: bool, words: Mapping[str, str]) -> str:
    if len(options) >= _LEAST_RANGE and all(map(_WHOLE.fullmatch, options)):
        numbers = list(map(int, options))
        if max(numbers) - min(numbers) + 1 == len(numbers):
            return words["range"].format(min(numbers), max(numbers))
    if 0 < len(options) <= len(ascii_uppercase):
        quote = '"' * any(re.search("[,，、]", option) for option in options)
        return words["options"].format(words["comma"].join(quote + option + quote for option in options))
    return words["number"] if is_number else words["time"] if _TIME.fullmatch(answer) else ""
