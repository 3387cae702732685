"""The lines of SPLIT.jsonl."""

from __future__ import annotations

from typing import Any

import orjson

from polgen.dataset.layout import Row
from polgen.questions.balancer import ChosenQuestion
from polgen.questions.catalog import CatalogEntry
from polgen.questions.program import steps_of
from polgen.questions.wording import WordedQuestion, Wording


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


class Lines:
    """Every entry is worded before any is asked, so a missing word is found whatever the seed."""

    def __init__(self, entries: list[CatalogEntry], wordings: list[Wording]) -> None:
        self._families = [entry.form.family for entry in entries]
        self._programs = [orjson.Fragment(orjson.dumps(steps_of(entry.form.program))) for entry in entries]
        self._worded = {wording.vocabulary.language: list(map(wording.word, entries)) for wording in wordings}

    def of(self, row: Row, asked: list[ChosenQuestion]) -> bytes:
        lines = []
        for number, (entry, option, wording) in enumerate(asked):
            for language, worded in self._worded.items():
                one, family, program = worded[entry], self._families[entry], self._programs[entry]
                answer, sentence = one.options[option], one.sentences[option]
                fields = line_fields(language, family, one, wording, answer, sentence, program)
                line = {"id": f"{row.id}-q{number}", "image_id": row.id, "image": row.image, **fields}
                lines.append(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
        return b"".join(lines)
