"""Whether a reply in free text answers a question. Cheap to import and to call, so that it can be a reward."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from polgen.errors import PolgenError
from polgen.scoring.choices import Choices
from polgen.scoring.lexicon import fold

_TAGGED = re.compile(r"<answer>([^<]*)</answer>|\\boxed\{(?:\\text\w*\{)?([^{}]*)\}")
_MARKUP = re.compile(r"<\|\w+\|>|</?(?:b|i|em|strong|p|s)>")  # a chat model's control tokens, and emphasis
_LIST_NUMBER = re.compile(r"^ *(\d+)[.)] +", re.MULTILINE)
_LONGEST_REPLY = 4000

_choices = lru_cache(maxsize=8192)(Choices)


def check_answer(reply: str, question: Mapping[str, Any]) -> bool:
    """Whether `reply` gives the answer to `question`, and no other of its options.

    `question` is a line of questions/SPLIT.jsonl. Of its keys, `answer` and `options` are needed, and
    `question`, `lang` and `sentence` are used if they are there.
    """
    return read_answer(reply, question) == str(question["answer"])


def read_answer(reply: str, question: Mapping[str, Any]) -> str | None:
    """The one option that `reply` gives, or None if it gives none or several."""
    if not isinstance(question, Mapping) or "answer" not in question or "options" not in question:
        message = "a question must be a mapping that has 'answer' and 'options'"
        raise PolgenError(message, hint="give the reply first, and then a line of questions/SPLIT.jsonl")
    answer = str(question["answer"])
    options = tuple(dict.fromkeys([*map(str, question["options"]), answer]))
    text = "" if reply is None else str(reply)
    if text in options:
        return text
    if text.strip() and _bare(text) == _bare(question.get("sentence") or ""):
        return answer
    return read_option(text, options, str(question.get("lang") or "en"), question.get("question") or "")


def read_option(reply: str, options: tuple[str, ...], lang: str, question: str = "") -> str | None:
    # A thought that was cut off is no answer.
    text = _MARKUP.sub(" ", fold(reply)).rpartition("</think>")[2].partition("<think>")[0]
    if tagged := _TAGGED.findall(text):
        text = ", ".join(map("".join, tagged))
    if _LIST_NUMBER.findall(text)[:2] == ["1", "2"]:
        text = _LIST_NUMBER.sub("", text)
    alike = [option for option in options if _bare(option) == _bare(text)]
    if len(alike) == 1:
        return alike[0]
    return _choices(lang, question, options).read(text) if len(text) <= _LONGEST_REPLY else None


def _bare(text: str) -> str:
    return fold(text).rstrip(".。!") or text
