"""A conversation for each question, as the chat templates of vision-language models take it."""

from __future__ import annotations

from typing import Any

import orjson
import yaml

from polgen.export.job import Job, Legend
from polgen.export.question_export import QuestionExport
from polgen.questions.store import Question


def write(job: Job) -> Legend:
    asked = QuestionExport(job)
    for split in asked.splits:
        with job.path(f"{split}.jsonl").open("wb") as file:
            for question in asked.questions(split, *asked.languages):
                file.write(orjson.dumps(_line(asked, question), option=orjson.OPT_APPEND_NEWLINE))
    # Without this card, Hugging Face would take the folder for one of pictures.
    data_files = [{"split": split, "path": f"{split}.jsonl"} for split in asked.splits]
    header = yaml.safe_dump({"configs": [{"config_name": "default", "data_files": data_files}]})
    with job.text_file("README.md") as card:
        card.write(f"---\n{header}---\n\nQuestions and answers about synthetic pictures, made by polgen.\n")
    return asked.legend()


def _line(asked: QuestionExport, question: Question) -> dict[str, Any]:
    return {
        "id": question["id"],
        "lang": question["lang"],
        "family": question["family"],
        "image": asked.image(question),
        "messages": [
            {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": question["question"]}]},
            {"role": "assistant", "content": [{"type": "text", "text": asked.answer(question)}]},
        ],
        "answer": question["answer"],
        "options": question["options"],
    }
