"""Whether a reply in free text answers a question. Cheap to import and to call, so that it can be a reward."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence, Sized
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from polgen.errors import PolgenError, counted, did_you_mean
from polgen.scoring.declarations import last_declaration, without_thoughts
from polgen.scoring.lenient import LenientReader
from polgen.scoring.lexicon import language_code, normalized
from polgen.scoring.messages import Reply, reply_text
from polgen.scoring.strict import StrictReader
from polgen.scoring.synonyms import bundled_synonyms, listed_synonyms
from polgen.scoring.withdrawal import is_withdrawn

_COLUMNS = ("answer", "options", "lang", "choices", "synonyms")
_FIRST_SENTENCE = re.compile(r"(.+?)([.!](?![0-9]).+)")
_LIST_NUMBER = re.compile(r"(?m)^[0-9]+[.)](?!\S)")

_strict_reader = lru_cache(maxsize=4096)(StrictReader)
_lenient_reader = lru_cache(maxsize=4096)(LenientReader)


class Verdict(NamedTuple):
    read: str | None  # an option, another answer of that kind, or None if the reply gives none or several
    correct: bool


def check_answer(reply: Reply, question: Mapping[str, Any], strict: bool = False, **unknown: object) -> bool:
    """Whether `reply`, a text or chat messages, gives the answer to `question` and no other.

    `question` is a question line. Of its keys, `answer` and `options` are needed, and `question`, `lang`,
    `choices`, `synonyms` and `sentence` are used if they are there. With `strict`, what the reply last
    declares, or else all of it, must be the answer alone. Without it, the answer may stand in prose.
    """
    for name in unknown:
        hint = did_you_mean(name, ["strict"]) or "it takes 'reply', 'question' and 'strict'"
        raise PolgenError(f"check_answer has no argument '{name}'", hint=hint)
    return mark_reply(reply, question, strict).correct


def reward(completions: Sequence[Reply], **columns: Any) -> list[float]:
    """1.0 for each completion that the strict reader finds right, and 0.0 for the rest.

    Each column has a value for each completion. `answer` is needed; `options`, `lang`, `choices` and
    `synonyms` are used if they are there, and any others are ignored.
    """
    if not _is_list(completions):
        raise PolgenError("'completions' must be a list of replies", hint="for one reply, use check_answer")
    used = {name: columns[name] for name in _COLUMNS if columns.get(name) is not None}
    for name in _COLUMNS:
        # A trainer passes columns of its own, so only a very near name is taken for a slip.
        if name not in columns and (near := get_close_matches(name, columns, 1, 0.82)):
            raise PolgenError(f"reward has no use for the column '{near[0]}'", hint=f"did you mean '{name}'?")
    if "answer" not in used:
        raise PolgenError("reward needs the column 'answer'", hint="pass the dataset's columns by name")
    for name, values in used.items():
        if not _is_list(values) or len(values) != len(completions):
            wanted = counted(len(completions), "value")
            raise PolgenError(f"the column '{name}' must be a list of {wanted}, one for each completion")
    rows = ({"options": (), **dict(zip(used, row, strict=True))} for row in zip(*used.values(), strict=True))
    return [
        float(check_answer(reply, row, strict=True)) for reply, row in zip(completions, rows, strict=True)
    ]


def mark_reply(reply: Reply, question: Mapping[str, Any], strict: bool = False) -> Verdict:
    read = read_answer(reply, question, strict)
    return Verdict(read, read == str(question["answer"]))


def read_answer(reply: Reply, question: Mapping[str, Any], strict: bool = False) -> str | None:
    """The `read` of the reply's verdict."""
    if strict not in (True, False):
        raise PolgenError(f"'strict' must be True or False, and not {strict!r}")
    reader = _reader_for(question)
    text = reply_text(reply)
    if text.strip() in reader.options:
        return text.strip()
    text = without_thoughts(normalized(text))
    if not strict and text and _bare(text) == _bare(normalized(str(question.get("sentence") or ""))):
        return str(question["answer"])
    if text.endswith(",") or reader.lexicon.no_picture.search(text):
        return None  # a list that was cut off, or a refusal, whatever it goes on to declare
    declared = last_declaration(text)
    said = declared.answer if declared else text
    words = reader.words(said)
    read = said.strip() if said.strip() in reader.options else reader.read(words)
    if not strict and read not in reader.options:
        if len(_LIST_NUMBER.findall(text)) > 1:
            return read_answer(_LIST_NUMBER.sub(";", text), question)
        first = declared and _FIRST_SENTENCE.match(said)
        if declared and first and (found := reader.read(reader.words(first[1]))):
            read, declared = found, declared._replace(after=first[2] + declared.after)
        else:
            read = _lenient_reader(reader, str(question.get("question") or "")).read(words) or read
    return None if read and declared and is_withdrawn(read, declared, reader) else read


def _reader_for(question: Mapping[str, Any]) -> StrictReader:
    if not isinstance(question, Mapping):
        message = "a question must be a mapping that has 'answer' and 'options'"
        raise PolgenError(message, hint="give the reply first, and then a line of questions/SPLIT.jsonl")
    if question.get("answer") is None or "options" not in question:
        key = "answer" if question.get("answer") is None else "options"
        near = [name for name in question if did_you_mean(str(name), [key])]
        hint = f"it has '{near[0]}': did you mean '{key}'?" if near else None
        raise PolgenError(
            f"the question has no '{key}'", hint=hint or "give the reply first, and then a question line"
        )
    answer, choices = str(question["answer"]), _texts(question, "choices")
    if choices and answer not in choices:
        hint = "'answer' is the answer itself, and not its letter"
        raise PolgenError(f"the question's answer '{answer}' is not among its 'choices'", hint=hint)
    given = _texts(question, "options") + choices
    code = language_code(str(question.get("lang") or "en"))
    listed = question.get("synonyms")
    synonyms = bundled_synonyms(code) if listed is None else listed_synonyms(listed)
    return _strict_reader(code, tuple(dict.fromkeys([*given, answer])), not given, choices, synonyms)


def _bare(text: str) -> str:
    return text.casefold().rstrip(".!") or text


def _is_list(values: object) -> bool:
    return isinstance(values, Sized) and not isinstance(values, str | bytes | Mapping)


def _texts(question: Mapping[str, Any], key: str) -> tuple[str, ...]:
    values = question.get(key)
    if values is not None and (isinstance(values, str) or not hasattr(values, "__iter__")):
        raise PolgenError(f"a question's '{key}' must be a list, and not {values!r}")
    return () if values is None else tuple(map(str, values))
