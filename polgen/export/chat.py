"""A conversation for each question, as the chat templates of vision-language models take it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

import orjson

from polgen.export.card import write_card
from polgen.export.job import Job, Legend
from polgen.export.question_export import QuestionExport

_ABOUT = "Questions and answers about synthetic pictures, made by polgen.\n"
_NO_TYPING_ROW = 'filters: [["id", "!=", ""]]'
_COLUMNS = {
    **dict.fromkeys(["id", "lang", "family", "image"], "string"),
    "messages": [{"role": "string", "content": [{"type": "string", "text": "string"}]}],
    "answer": "string",
    "options": ["string"],
    "question": "string",
    "sentence": "string",
    "choices": ["string"],
    "synonyms": [["string"]],
    "briefing": "string",
}


def write(job: Job) -> Legend:
    asked = QuestionExport(job)
    has_pictures = job.options.image_root is None
    for split in asked.splits:
        _write_lines(job, f"{split}.jsonl", _rows(asked, split))
        if has_pictures:
            rows = chain([_typing_row()], _rows(asked, split))
            _write_lines(job, f"images/{split}/metadata.jsonl", map(_beside_pictures, rows))
    counts = {split: asked.record["splits"][split] * len(asked.languages) for split in asked.splits}
    if has_pictures:
        # Hugging Face resolves a relative path only in a metadata.jsonl, which lies among the pictures.
        paths = ["images/SPLIT/*/*.png", "images/SPLIT/metadata.jsonl"]
        columns = _COLUMNS | {"image": "image"}
        write_card(job, _ABOUT, counts, paths, columns, setting=_NO_TYPING_ROW)
    else:
        write_card(job, _ABOUT, counts, ["SPLIT.jsonl"], _COLUMNS)
    return asked.legend()


def _write_lines(job: Job, name: str, rows: Iterable[dict[str, Any]]) -> None:
    with job.path(name).open("wb") as file:
        file.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)


def _rows(asked: QuestionExport, split: str) -> Iterable[dict[str, Any]]:
    for question in asked.questions(split, *asked.languages):
        yield _row(question, asked.image(question), asked.answer(question))


def _row(question: Mapping[str, Any], image: str, reply: str) -> dict[str, Any]:
    """Has all that `check_answer` reads. Every row has the same keys and types, as Arrow needs."""
    synonyms = question.get("synonyms")
    if isinstance(synonyms, dict):
        synonyms = [[word, *others] for word, others in synonyms.items()]
    return {
        "id": question["id"],
        "lang": question["lang"],
        "family": question["family"],
        "image": image,
        "messages": [
            {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": question["question"]}]},
            {"role": "assistant", "content": [{"type": "text", "text": reply}]},
        ],
        "answer": question["answer"],
        "options": question["options"],
        "question": question["question"],
        "sentence": question["sentence"],
        "choices": question.get("choices"),
        "synonyms": synonyms,
        "briefing": question.get("briefing", ""),
    }


def _typing_row() -> dict[str, Any]:
    """A row with no id, which the card filters out.

    The client refuses splits whose first rows suggest other types, as open answers with no options would.
    """
    texts = dict.fromkeys(["id", "lang", "family", "question", "answer", "sentence"], "")
    return _row({**texts, "options": [""], "choices": [""], "synonyms": [[""]]}, "", "")


def _beside_pictures(row: dict[str, Any]) -> dict[str, Any]:
    return {"file_name": row.pop("image").split("/", 2)[-1], **row}
