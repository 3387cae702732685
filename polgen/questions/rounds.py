"""The automatic questions of a dataset's pictures, in rounds that keep their answers even."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from polgen.collector import fewer_sweeps
from polgen.questions.balancer import QuestionBalancer
from polgen.questions.catalog import CatalogEntry, build_catalog
from polgen.questions.lines import line_fields
from polgen.questions.pilot import pilots
from polgen.questions.program import steps_of
from polgen.questions.wording import WordedQuestion, Wording
from polgen.questions.world import World
from polgen.sample import SampleSource


class BalancedQuestions:
    """Every entry is worded before any is asked, so a missing word is found whatever the seed."""

    def __init__(
        self, source: SampleSource, world: World, wordings: Sequence[Wording], seed: int, workers: int
    ) -> None:
        self.catalogs: dict[str, list[CatalogEntry]] = {}
        self._languages = [wording.vocabulary.language for wording in wordings]
        self._worded: dict[str, tuple[list[orjson.Fragment], list[list[WordedQuestion]]]] = {}
        with fewer_sweeps():
            for splits, views in pilots(source, workers):
                entries = build_catalog(world, views)
                programs = [orjson.Fragment(orjson.dumps(steps_of(entry.form.program))) for entry in entries]
                worded = [list(map(wording.word, entries)) for wording in wordings]
                self.catalogs |= dict.fromkeys(splits, entries)
                self._worded |= dict.fromkeys(splits, (programs, worded))
        self._balancers = {
            split: QuestionBalancer(entries, f"{seed} {split}") for split, entries in self.catalogs.items()
        }

    @property
    def guessable(self) -> bool:
        """Whether some answers never vary."""
        return any(0 in entry.options.values() for entries in self.catalogs.values() for entry in entries)

    def ask(self, split: str, possible: list[tuple[int, int]], wanted: int) -> Iterator[list[dict[str, Any]]]:
        """For the split's next picture: each question's fields in each language."""
        programs, worded = self._worded[split]
        for entry, option, wording in self._balancers[split].choose(possible, wanted):
            family, program = self.catalogs[split][entry].form.family, programs[entry]
            translations = zip(self._languages, (own[entry] for own in worded), strict=True)
            yield [
                line_fields(
                    language, family, one, wording, one.options[option], one.sentences[option], program
                )
                for language, one in translations
            ]
