"""The automatic questions, balanced with no state: the index gives a question and its answer, and then a picture."""

from __future__ import annotations

import math
from collections.abc import Collection
from functools import cache, cached_property
from typing import Any

from polgen.derivation.attempt import Derivation
from polgen.derivation.draws import key_of, option_at, uniform_hash
from polgen.derivation.tree import to_tree
from polgen.errors import PolgenError
from polgen.generation.plan import shuffled_cycle
from polgen.language.grammar import Grammar
from polgen.problem_sets.source import MOST_PICTURES, PILOT, Address, Posed, pictures
from polgen.questions.balancer import OWN_WEIGHT
from polgen.questions.catalog import CatalogEntry, answer_text, build_catalog
from polgen.questions.lines import line_fields
from polgen.questions.program import ProgramRunner, steps_of
from polgen.questions.unpainted import UnpaintedView
from polgen.questions.view import View
from polgen.questions.vocabulary_files import VocabularyFiles
from polgen.questions.world import FAMILIES
from polgen.render.painter import paint
from polgen.scene import Tree

_PILOT_PICTURES = 400


class AutomaticQuestions:
    """A question is a position in the catalog."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._assets = grammar.assets
        files = VocabularyFiles(grammar)
        self._world = world = files.world()
        self._wording = wording = cache(lambda language: files.wording(language, world))
        self._worded = cache(lambda language, question: wording(language).word(self._catalog[question]))

    @property
    def families(self) -> list[str]:
        return list(self._weights)

    def check_language(self, language: str) -> None:
        self._wording(language)

    def pose(self, address: Address, index: int, families: Collection[str]) -> Posed:
        names = [family for family in self._weights if family in families or not families]
        family = names[shuffled_cycle(len(names), index, *address, "family")]
        question = option_at(uniform_hash(key_of(*address, index, "question")), self._weights[family])
        answers = [option for option, times in self._catalog[question].options.items() if times]
        wanted = answers[int(uniform_hash(key_of(*address, index, "answer")) * len(answers))]
        for derivation in pictures(self._grammar, (*address, index)):
            if posed := self._posed(derivation, question, [wanted]):
                return posed
        raise PolgenError(
            f"none of {MOST_PICTURES:,} pictures has the answer '{wanted}' to a question of '{family}'"
        )

    def pose_again(self, posed: Posed, other: Derivation) -> Posed | None:
        return self._posed(
            other, posed.question, self._catalog[posed.question].options.keys() - {posed.answer}
        )

    def causes(self, question: int) -> None:
        return None

    def fields(self, tree: Tree, question: int, answer: str, language: str, wording: int) -> dict[str, Any]:
        form, options = self._catalog[question]
        worded, option = self._worded(language, question), list(options).index(answer)
        word, sentence = worded.options[option], worded.sentences[option]
        return line_fields(language, form.family, worded, wording, word, sentence, steps_of(form.program))

    def is_number(self, tree: Tree, question: int) -> bool:
        return self._catalog[question].form.program.kind == "number"

    def _posed(self, derivation: Derivation, question: int, wanted: Collection[str]) -> Posed | None:
        """If its answer is among those wanted. Most pictures are ruled out before they are painted."""
        entry, unpainted = self._catalog[question], UnpaintedView(derivation)
        if _wanted_answer(entry, unpainted, wanted) is None:
            return None
        tree = unpainted.tree
        painting = paint(tree, self._assets, with_mask=True)
        answer = _wanted_answer(entry, View(tree, self._assets, painting), wanted)
        return None if answer is None else Posed(derivation, question, answer, (tree, painting))

    @cached_property
    def _catalog(self) -> list[CatalogEntry]:
        pilot = pictures(self._grammar, PILOT, _PILOT_PICTURES)
        views = (View(to_tree(derivation, "", ""), self._assets) for derivation in pilot)
        if entries := build_catalog(self._world, views):
            return entries
        hint = "give a label wording, or make the parts large enough to be seen plainly"
        raise PolgenError(f"no question can be asked about '{self._grammar.sources.main.name}'", hint=hint)

    @cached_property
    def _weights(self) -> dict[str, list[float]]:
        """By family, for each question. One whose pictures take twice as long to find is asked a quarter as often."""
        weights = {
            family: [_weight(entry) if entry.form.family == family else 0 for entry in self._catalog]
            for family in FAMILIES
        }
        return {family: found for family, found in weights.items() if any(found)}


def _weight(entry: CatalogEntry) -> float:
    rarities = [1 / times for times in entry.options.values() if times]
    ease = len(rarities) / math.fsum(rarities)
    return (OWN_WEIGHT if entry.form.own else 1) * ease * ease


def _wanted_answer(entry: CatalogEntry, view: View, wanted: Collection[str]) -> str | None:
    """The conditions are tried last, since they cost more than the answer."""
    runner, form = ProgramRunner([view]), entry.form
    (result,) = runner.results(form.program)
    if result is None or (answer := answer_text(result)) not in wanted:
        return None
    return answer if runner.answers(form.program, form.conditions) else None
