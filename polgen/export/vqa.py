"""VQA v2's two files, of questions and of annotations, for each split and language."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from polgen.export.job import Job, Legend, numbered
from polgen.export.json_lists import ascii_json, write_json
from polgen.export.question_export import QuestionExport
from polgen.questions.functions import FUNCTIONS
from polgen.questions.store import Question

_ANSWER_TYPES = {"truth": "yes/no", "number": "number"}
_NUMBERS = numbered(["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"])
_NUMBERS["none"] = 0
_PUNCTUATION = re.compile(r'[;/\[\]"{}()=+\\_\-><@`,?!]|\.(?![0-9])')


def write(job: Job) -> Legend:
    asked = QuestionExport(job)
    stride = max(1000, 10 ** len(str(asked.record["per_image"] - 1)))
    for split in asked.splits:
        for lang in asked.languages:
            fields = {
                "info": {
                    "description": f"Questions about {job.source.manifest['grammar']}",
                    "language": lang,
                },
                "license": {"name": "", "url": ""},
                "task_type": "Open-Ended",
                "data_type": "polgen",
                "data_subtype": split,
            }
            questions = (
                ascii_json(_ids(line, stride) | {"question": line["question"], "image": asked.image(line)})
                for line in asked.questions(split, lang)
            )
            write_json(job.path(f"{split}_{lang}_questions.json"), fields, [("questions", questions)])
            notes = (
                ascii_json(_ids(lines[lang], stride) | _annotation(lines[lang], lines.get("en")))
                for lines in _translations(asked, split)
            )
            write_json(job.path(f"{split}_{lang}_annotations.json"), fields, [("annotations", notes)])
    return asked.legend() | {"question_id": f"{stride} * image_id + K, for the question IMAGE-qK"}


def _ids(question: Question, stride: int) -> dict[str, Any]:
    image_id = int(question["image_id"])
    return {"image_id": image_id, "question_id": image_id * stride + int(question["id"].rpartition("q")[2])}


def _translations(asked: QuestionExport, split: str) -> Iterator[dict[str, Question]]:
    for _, lines in groupby(asked.questions(split, *asked.record["languages"]), key=lambda line: line["id"]):
        yield {line["lang"]: line for line in lines}


def _answer_type(question: Question, english: Question | None) -> str:
    """A world may word a truth as "left" or "right", so the English tells best, where there is some."""
    if english:
        is_number = all(option.isdigit() for option in english["options"])
        return "yes/no" if set(english["options"]) == {"yes", "no"} else "number" if is_number else "other"
    last_step = FUNCTIONS.get(question["program"][-1]["function"])
    return _ANSWER_TYPES.get(last_step.output if last_step else "", "other")


def _annotation(question: Question, english: Question | None) -> dict[str, Any]:
    answer = question["answer"]
    # Some versions of the scorer tidy every prediction and not the answers, and others tidy neither
    # where the ten agree. Five of each spelling give a right answer full marks with both.
    spellings = [answer] * 5 + [_tidied(answer)] * 5
    return {
        "question_type": question["family"],
        "answer_type": _answer_type(question, english),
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
