"""VQA v2's two files, of questions and of annotations, for each split and language."""

from __future__ import annotations

import re
from typing import Any

from polgen.export.asked import Asked
from polgen.export.job import Job, Legend, numbered
from polgen.export.json_lists import ascii_json, write_json
from polgen.questions.functions import FUNCTIONS
from polgen.questions.store import Question

_ANSWER_TYPES = {"truth": "yes/no", "number": "number"}
_NUMBERS = numbered(["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"])
_NUMBERS["none"] = 0
_PUNCTUATION = re.compile(r'[;/\[\]"{}()=+\\_\-><@`,?!]|\.(?![0-9])')


def write(job: Job) -> Legend:
    asked = Asked(job)
    stride = max(1000, 10 ** len(str(asked.record["per_image"] - 1)))
    for split in asked.splits:
        for lang in asked.languages:
            fields = {
                "info": {
                    "description": f"Questions about {job.folder.manifest['grammar']}",
                    "language": lang,
                },
                "license": {"name": "", "url": ""},
                "task_type": "Open-Ended",
                "data_type": "polgen",
                "data_subtype": split,
            }
            for kind, describe in (("questions", _question), ("annotations", _annotation)):
                items = (
                    ascii_json(_ids(line, stride) | describe(asked, line))
                    for line in asked.questions(split, lang)
                )
                write_json(job.path(f"{split}_{lang}_{kind}.json"), fields, [(kind, items)])
    return asked.legend() | {"question_id": f"{stride} * image_id + K, for the question IMAGE-qK"}


def _ids(question: Question, stride: int) -> dict[str, Any]:
    image_id = int(question["image_id"])
    return {"image_id": image_id, "question_id": image_id * stride + int(question["id"].rpartition("q")[2])}


def _question(asked: Asked, question: Question) -> dict[str, Any]:
    return {"question": question["question"], "image": asked.image(question)}


def _annotation(asked: Asked, question: Question) -> dict[str, Any]:
    answer, last_step = question["answer"], FUNCTIONS.get(question["program"][-1]["function"])
    # Some versions of the scorer tidy every prediction and not the answers, and others tidy neither
    # where the ten agree. Five of each spelling give a right answer full marks with both.
    spellings = [answer] * 5 + [_tidied(answer)] * 5
    return {
        "question_type": question["family"],
        "answer_type": _ANSWER_TYPES.get(last_step.output if last_step else "", "other"),
        "multiple_choice_answer": answer,
        "answers": [
            {"answer": spelling, "answer_confidence": "yes", "answer_id": number}
            for number, spelling in enumerate(spellings, 1)
        ],
    }


def _tidied(answer: str) -> str:
    """In lower case, with digits, and with no articles or punctuation."""
    words = _PUNCTUATION.sub(" ", answer).lower().split()
    return " ".join(str(_NUMBERS.get(word, word)) for word in words if word not in ("a", "an", "the"))
