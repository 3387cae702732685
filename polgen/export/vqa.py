"""VQA v2's two files, of questions and of annotations, for each split and language."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from polgen.errors import counted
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
            _warn_of_confusion(job, asked.questions(split, lang), f"'{split}' in '{lang}'")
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
        is_number = all(option.isdigit() for option in (english["answer"], *english["options"]))
        return "yes/no" if set(english["options"]) == {"yes", "no"} else "number" if is_number else "other"
    last_step = FUNCTIONS.get(question["program"][-1]["function"])
    return _ANSWER_TYPES.get(last_step.output if last_step else "", "other")


def _annotation(question: Question, english: Question | None) -> dict[str, Any]:
    return {
        "question_type": question["family"],
        "answer_type": _answer_type(question, english),
        "multiple_choice_answer": question["answer"],
        "answers": [
            {"answer": spelling, "answer_confidence": "yes", "answer_id": number}
            for number, spelling in enumerate(_ten_spellings(question["answer"], question["lang"]), 1)
        ],
    }


def _ten_spellings(answer: str, lang: str) -> list[str]:
    """A reply gets full marks if it matches four.

    The scorer's early versions tidy every reply, and leave the answers' case and words alone. Its later ones
    tidy both, but only if the ten differ, which the full stop sees to. None takes the ideographic one away.
    """
    tidied = _tidied(answer)
    if lang.lower().partition("-")[0] in ("zh", "ja") and tidied == answer:
        return [answer] * 6 + [f"{answer}。"] * 4
    return [answer] * 5 + [tidied] * 4 + [f"{answer}."]


def _warn_of_confusion(job: Job, questions: Iterator[Question], place: str) -> None:
    """Tidying makes "-3" into "3", and the option "A" into an empty reply."""
    count, example = 0, ""
    for question in questions:
        answer, tidied = question["answer"], _tidied(question["answer"])
        # With no options to compare, the likely slip is a lost sign.
        wrong = [*(question["options"] or [answer.removeprefix("-")]), ""]
        if alike := [reply for reply in wrong if reply != answer and _tidied(reply) == tidied]:
            count, example = count + 1, example or f"'{alike[0]}' for '{answer}' in {question['id']}"
    if count:
        message = f"VQA's scorer would credit a wrong reply to {counted(count, 'question')} of {place}"
        job.warn(f"{message}, such as {example}", hint="'polgen score' tells them apart")


def _tidied(answer: str) -> str:
    """In lower case, with digits, and with no articles or punctuation."""
    words = _PUNCTUATION.sub(" ", answer).lower().split()
    return " ".join(str(_NUMBERS.get(word, word)) for word in words if word not in ("a", "an", "the"))
