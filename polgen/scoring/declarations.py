"""Finds the answer that a reply declares: after "Answer:" and its like, in tags, in \\boxed{} or in JSON."""

from __future__ import annotations

import json
import re
from typing import NamedTuple

_THOUGHT = re.compile(
    r"[<\[◁](/?)(?:think|thinking|thought|reasoning|analysis|scratchpad)[>\]▷]|<\|(?:begin|(end))_of_thought\|>",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"""<(?P<tag>(?:final_)?answer|conclusion)>
    | (?P<box>\\(?:boxed|fbox)\ ?\{)
    | (?P<key>["'](?:(?:final[_ ]?)?answer|(?:最终)?答案)["']\s{0,8}:)
    | (?<![a-z/])answer(?:[*_ ]{0,4}(?:is|would\ be)\b[*_ ]{0,4}:?|[*_ \]]{0,4}[:=]|\ [-—]\ )
    | ^[#*_ ]{0,8}(?:final\ )?answer[*_ ]{0,4}$
    | \b(?:correct|best)\ (?:option|choice)\ is\b:?
    | 答案[*_ ]{0,4}(?:(?:应该|应|就)?[是为為][*_ ]{0,4}:(?!\s*\Z)|(?:应该|应|就)?[是为為](?!不是.{2}|否.)|[:】\]]|$)
    | (?:回答|(?<!\w)答)[*_ ]{0,4}:""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_STRING = r'"(?:[^"\\]|\\.)*"'
_JSON_VALUE = re.compile(rf"\s*({_STRING}|'[^']*'|\[[^\]]*\]|[^,}}\n]*)")
_LINE = re.compile(r"[\s*_]*(?:(?:\$\$|\\\[|```\w*)\s+)?(.*)")


class Declaration(NamedTuple):
    before: str
    answer: str  # empty if it was cut off, or is given in two ways at once
    after: str


def without_thoughts(text: str) -> str:
    """Nothing is left of a reply that ends inside a thought."""
    kept, depth, start = [], 0, 0
    for tag in _THOUGHT.finditer(text):
        if not any(tag.groups()):
            kept.append("" if depth else text[start : tag.start()])
            depth += 1
        elif depth:
            depth -= 1
        else:
            kept = []  # a chat template opened the thought, in the prompt
        start = tag.end()
    return "" if depth else "\n".join([*kept, text[start:]]).strip()


def last_declaration(text: str) -> Declaration | None:
    openings = list(_OPENING.finditer(text))
    return Declaration(*map(_without_openings, _around(text, openings))) if openings else None


def _around(text: str, openings: list[re.Match[str]]) -> tuple[str, str, str]:
    last = openings[-1]
    before, rest = text[: last.start()], text[last.end() :]
    if last["key"]:
        return "", *_in_json(text, openings)
    if last["box"]:
        return before, *_in_braces(rest)
    if last["tag"]:
        answer, *after = re.split(f"(?i)</{last['tag']}>", rest, maxsplit=1)
        return before, answer if after else "", "".join(after)
    line = _LINE.match(rest)
    assert line
    return before, line[1], rest[line.end() :]


def _without_openings(text: str) -> str:
    return re.sub(r"(?i)</(?:(?:final_)?answer|conclusion)>", " ", _OPENING.sub(" ", text))


def _in_braces(text: str) -> tuple[str, str]:
    depth = 1
    for brace in re.finditer("[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return text[: brace.start()], text[brace.end() :]
    return "", ""


def _in_json(text: str, openings: list[re.Match[str]]) -> tuple[str, str]:
    """The object's other texts count as sentences after the answer."""
    answer, end = _json_value(text, openings[-1].end())
    inside, brace, outside = text[end:].rpartition("}")
    other = next((key for key in reversed(openings[:-1]) if key["key"]), None)
    if other and "}" not in text[other.end() : end] and _json_value(text, other.end())[0] != answer:
        answer = ""
    texts = [f"{piece}." for piece in inside.split('"')[1::2]]
    return answer if brace else "", "\n".join(["", *texts, outside])


def _json_value(text: str, start: int) -> tuple[str, int]:
    found = _JSON_VALUE.match(text, start)
    assert found
    try:
        value = json.loads(found[1], parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        value = found[1]
    return ", ".join(
        map(str, value if isinstance(value, list) else [value] * (value is not None))
    ), found.end()
