"""The lines of SPLIT.jsonl."""

from __future__ import annotations

from typing import Any

import orjson

from polgen.dataset.layout import Row
from polgen.questions.wording import WordedQuestion


def line_fields(
    language: str,
    family: str,
    worded: WordedQuestion,
    wording: int,
    answer: str,
    sentence: str,
    program: object,
) -> dict[str, Any]:
    """A line, but for the keys that name it and its picture."""
    return {
        "lang": language,
        "family": family,
        "question": worded.questions[wording % len(worded.questions)],
        "answer": answer,
        "sentence": sentence,
        "options": worded.options,
        "briefing": worded.briefing,
        # Not a mapping, whose keys would differ from line to line: Arrow's readers refuse that.
        "synonyms": [[word, *others] for word, others in worded.synonyms.items()],
        "program": program,
    }


def lines_of(row: Row, questions: list[list[dict[str, Any]]]) -> bytes:
    """`questions` have their fields in each language."""
    lines = (
        {"id": f"{row.id}-q{number}", "image_id": row.id, "image": row.image, **fields}
        for number, translations in enumerate(questions)
        for fields in translations
    )
    return b"".join(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in lines)
