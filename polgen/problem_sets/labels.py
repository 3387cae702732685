"""Problems from worded labels. A picture gives the label and the index its answer, so the answers are even."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from polgen.derivation.attempt import Derivation, attempt
from polgen.derivation.draws import Sampling, key_of, uniform_hash
from polgen.derivation.rejection import Rejected
from polgen.derivation.sampler import derive, out_of_work
from polgen.derivation.screening import Screen, screen_for
from polgen.errors import PolgenError, listing
from polgen.generation.plan import shuffled_cycle
from polgen.language.flow import Cause
from polgen.language.grammar import Grammar
from polgen.language.limits import WORK_BUDGET
from polgen.language.runtime import OutOfWork, Run
from polgen.language.typed import Formula
from polgen.problem_sets.source import MOST_PICTURES, PILOT, Address, Posed, pictures
from polgen.questions.labels import LabelQuestion, label_fields, label_languages
from polgen.questions.vocabulary_files import VocabularyFiles
from polgen.scene import Tree

# These decide which answers are made even, and so bear on problems.
_MOST_OPTIONS = 26
_PILOT_PICTURES = 400
_LEAST_SEEN = 2  # in the pilot, for an answer to be sought
_ASKED_PER_OPTION = 12  # in the pilot, before an answer that it lacks is taken to be impossible
_MOST_ATTEMPTS = 1_000_000


class _Kind(NamedTuple):
    """Questions whose answers are made even together. The options themselves may differ between pictures."""

    label: str
    family: str
    options: int


class WordedLabels:
    """A question is a label's name."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._labels = {label.name: label for label in grammar.labels}
        files = VocabularyFiles(grammar)
        self._vocabulary = cache(lambda language: files.vocabulary(language, with_templates=False))
        self._pilot = cache(lambda number: _answer_positions(derive(grammar, (*PILOT, number))))
        self._sought = cache(self._common_positions)
        self._screen = cache(self._screen_for)

    @cached_property
    def families(self) -> list[str]:
        varies = any(
            self._is_drawn(label.question.family) for label in self._grammar.labels if label.question
        )
        pilot = pictures(self._grammar, PILOT, _PILOT_PICTURES if varies else 1)
        return list(dict.fromkeys(question["family"] for one in pilot for question in one.questions))

    def check_language(self, language: str) -> None:
        label_languages(self._grammar, [language])
        self._vocabulary(language)

    def pose(self, address: Address, index: int, families: Collection[str]) -> Posed:
        share, search = uniform_hash(key_of(*address, index, "question")), (*address, index, "search")
        # Where all pictures are asked the same, any one shows what can be asked.
        firsts = [self._model] if self._model else pictures(self._grammar, (*address, index), MOST_PICTURES)
        for derivation in firsts:
            positions = _answer_positions(derivation)
            if kinds := [kind for kind in positions if kind.family in families or not families]:
                kind = kinds[int(share * len(kinds))]
                if sought := self._sought(kind):
                    wanted = sought[shuffled_cycle(len(sought), index, *address, "answer")]
                    if self._model or wanted != positions[kind]:
                        options = _question(derivation.questions, kind.label)["options"]
                        derivation = self._search(search, kind, wanted, options[wanted])
                elif self._model:
                    derivation = derive(self._grammar, search)
                return Posed(derivation, kind.label, derivation.labels[kind.label])
        which = f" of {listing(families, 'or')}" if families else ""
        raise PolgenError(f"'when' withholds every question{which} from each of {MOST_PICTURES:,} pictures")

    def pose_again(self, posed: Posed, other: Derivation) -> Posed | None:
        answer = other.labels[posed.question]
        before, after = (_told(_question(one.questions, posed.question)) for one in (posed.derivation, other))
        return Posed(other, posed.question, answer) if answer != posed.answer and before == after else None

    def causes(self, question: str) -> set[Cause] | None:
        label = self._labels[question]
        return None if label.needs_layout else self._grammar.flow.behind(label.value.reads)

    def fields(self, tree: Tree, question: str, answer: str, language: str, wording: int) -> dict[str, Any]:
        return label_fields(
            _question(tree["questions"], question), answer, self._vocabulary(language), wording
        )

    def is_number(self, tree: Tree, question: str) -> bool:
        return bool(_question(tree["questions"], question)["kind"] == "number")

    @cached_property
    def _model(self) -> Derivation | None:
        """A picture that stands for all, if no draw bears on which labels are asked, or on their options."""
        questions = [label.question for label in self._grammar.labels if label.question]
        formulas = [
            formula for one in questions for formula in (one.when, one.family, one.options) if formula
        ]
        return None if any(map(self._is_drawn, formulas)) else derive(self._grammar, (*PILOT, 0))

    def _search(self, address: Address, kind: _Kind, position: int, likely: str) -> Derivation:
        """The first attempt whose answer has this position. Where the options are fixed, that answer is `likely`."""
        screen = self._screen(kind.label)
        for number in range(_MOST_ATTEMPTS):
            key, run = key_of(*address, number), Run(Sampling(), WORK_BUDGET)
            if screen and screen.class_of(Run(Sampling(), WORK_BUDGET), key, {}) not in (likely, None):
                continue
            try:
                derivation = attempt(self._grammar, run, key, {})
            except Rejected:
                continue
            except OutOfWork as stop:
                raise PolgenError(out_of_work(run, stop.span)) from None
            if _answer_positions(derivation).get(kind) == position:
                return derivation
            derivation.release()
        raise PolgenError(
            f"label '{kind.label}' has the answer '{likely}' in none of {_MOST_ATTEMPTS:,} attempts"
        )

    def _screen_for(self, name: str) -> Screen | None:
        """It tells an answer from the few draws that bear on it. It saves time, and changes no problem."""
        label = self._labels[name]
        if label.question and label.question.options and self._is_drawn(label.question.options):
            return None
        return screen_for(replace(self._grammar, class_label=label))

    def _is_drawn(self, formula: Formula) -> bool:
        return self._grammar.flow.is_drawn(formula.reads)

    def _common_positions(self, kind: _Kind) -> list[int]:
        """Those of the answers that a search will soon find; none, if the answers are left as they come."""
        seen: Counter[int | None] = Counter()
        common: list[int] = []
        for number in range(_PILOT_PICTURES if 1 < kind.options <= _MOST_OPTIONS else 0):
            if kind in (positions := self._pilot(number)):
                seen[positions[kind]] += 1
                common = [position for position in range(kind.options) if seen[position] >= _LEAST_SEEN]
                if len(common) == kind.options:
                    return common
        return common if seen.total() >= _ASKED_PER_OPTION * kind.options else []


def _answer_positions(derivation: Derivation) -> dict[_Kind, int | None]:
    """For each label that is asked, where its answer stands among the options."""
    positions = {}
    for question in derivation.questions:
        if question["asked"]:
            label, options = question["label"], question["options"]
            positions[_Kind(label, question["family"], len(options))] = (
                options.index(derivation.labels[label]) if options else None
            )
    return positions


def _question(questions: list[LabelQuestion], label: str) -> LabelQuestion:
    return next(question for question in questions if question["label"] == label)


def _told(question: LabelQuestion) -> object:
    """All of it that goes into a prompt, in any language."""
    languages = question.get("languages", {})
    return (
        question["family"],
        question.get("options"),
        [(one["wordings"], one.get("options")) for one in languages.values()],
    )
