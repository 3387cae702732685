"""FM-IQA's layout: a file for each language, with a list for each split."""

from __future__ import annotations

from collections.abc import Iterator

from polgen.export.job import Job, Legend
from polgen.export.json_lists import ascii_json, write_json
from polgen.export.question_export import QuestionExport


def write(job: Job) -> Legend:
    asked = QuestionExport(job)
    for lang in asked.languages:
        write_json(
            job.path(f"{lang}.json"), {}, ((split, _items(asked, split, lang)) for split in asked.splits)
        )
    return asked.legend()


def _items(asked: QuestionExport, split: str, lang: str) -> Iterator[bytes]:
    for question in asked.questions(split, lang):
        yield ascii_json(
            {
                "image_id": str(int(question["image_id"])),
                "Question": question["question"],
                "Answer": asked.answer(question),
                "question_id": question["id"],
                "image": asked.image(question),
            }
        )
