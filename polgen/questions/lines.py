"""The lines of SPLIT.jsonl."""

from __future__ import annotations

import orjson

from polgen.dataset.layout import Row
from polgen.questions.balancer import ChosenQuestion
from polgen.questions.catalog import CatalogEntry
from polgen.questions.program import steps_of
from polgen.questions.wording import Wording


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
                questions, options, sentences, briefing, synonyms = worded[entry]
                line = {
                    "id": f"{row.id}-q{number}",
                    "image_id": row.id,
                    "image": row.image,
                    "lang": language,
                    "family": self._families[entry],
                    "question": questions[wording % len(questions)],
                    "answer": options[option],
                    "sentence": sentences[option],
                    "options": options,
                    "briefing": briefing,
                    # Not a mapping, whose keys would differ from line to line: Arrow's readers refuse that.
                    "synonyms": [[word, *others] for word, others in synonyms.items()],
                    "program": self._programs[entry],
                }
                lines.append(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
        return b"".join(lines)
