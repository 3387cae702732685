"""One problem, made from its series and its index."""

from __future__ import annotations

import html
import math
from base64 import b64encode
from copy import deepcopy
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from PIL.Image import Image

from polgen.collector import fewer_sweeps
from polgen.dataset.layout import format_id
from polgen.derivation.attempt import attempt
from polgen.derivation.draws import key_of, shuffled, uniform_hash
from polgen.derivation.recording import Recording
from polgen.derivation.tree import LazyTree, without_nodes
from polgen.errors import PolgenError
from polgen.generation.source import painted_sample
from polgen.language.grammar import Grammar
from polgen.language.runtime import Run
from polgen.problem_sets.automatic import AutomaticQuestions
from polgen.problem_sets.ids import Series, problem_id
from polgen.problem_sets.labels import WordedLabels
from polgen.problem_sets.prompts import can_be_lettered, prompt_for
from polgen.problem_sets.source import Address, Posed, QuestionSource
from polgen.problem_sets.twins import find_twin
from polgen.sample import Sample
from polgen.scene import Change
from polgen.scoring.answers import check_answer


def grammar_of(series: Series) -> Grammar:
    level = (("level", str(series.level)),) if series.level else ()
    return series.task.grammar(level + series.settings)


@lru_cache(maxsize=512)
def questions_of(grammar: Grammar) -> QuestionSource:
    return WordedLabels(grammar) if grammar.has_questions else AutomaticQuestions(grammar)


@fewer_sweeps()
def make_problem(series: Series, index: int) -> Problem:
    try:
        posed = questions_of(grammar_of(series)).pose(_address(series), index, series.families)
    except PolgenError as error:
        raise error.noting(f"in problem {problem_id(series, index, False)}") from None
    return Problem(series, index, posed)


def _address(series: Series) -> Address:
    """Problems rest on this. Language and style are not in it, nor is `set`, which changes only what it names."""
    return ("problem", series.task.name, series.level, series.seed, series.split, ",".join(series.families))


class _Origin(NamedTuple):
    """All that is needed to pose a problem again without a search. Unlike a derivation, it pickles."""

    key: bytes
    question: Any
    answer: str


class Problem:
    """A picture, a whole prompt and an exact answer, from `polgen.problems` or `polgen.problem`."""

    def __init__(self, series: Series, index: int, posed: Posed, change: Change | None = None) -> None:
        self._series, self._index = series, index
        self._origin = None if change else _Origin(posed.derivation.key, posed.question, posed.answer)
        tree, painting = posed.painted or (without_nodes(posed.derivation, "", ""), None)
        if painting:
            posed.derivation.release()
            self.image = painting.image
        self._tree = LazyTree(tree, None if painting else posed.derivation)
        tree["id"], tree["split"] = format_id(index), series.split
        if change:
            tree["twin_of"], tree["changed"] = tree["id"], change
        questions, place = questions_of(posed.derivation.grammar), (*_address(series), index)
        wording = int(uniform_hash(key_of(*place, "wording")) * 2**30)
        self._line = line = {
            "id": problem_id(series, index, bool(change)),
            **questions.fields(tree, posed.question, posed.answer, series.lang, wording),
        }
        options = line["options"]
        if series.style == "choice" and options and can_be_lettered(options):
            line["choices"] = [options[at] for at in shuffled(len(options), key_of(*place, "choices"))]
        self._prompt = prompt_for(line, series.style, questions.is_number(tree, posed.question))

    @property
    def id(self) -> str:
        """`polgen.problem(id)` makes it again, if its task is bundled."""
        return str(self._line["id"])

    @property
    def task(self) -> str:
        return self._series.task.name

    @property
    def level(self) -> int | None:
        """None for a grammar that has no levels."""
        return self._series.level

    @property
    def lang(self) -> str:
        return self._series.lang

    @property
    def family(self) -> str:
        return str(self._line["family"])

    @property
    def prompt(self) -> str:
        """All that a model is told, beside the picture."""
        return self._prompt

    @property
    def answer(self) -> str:
        """In words, even where the prompt asks for a letter."""
        return str(self._line["answer"])

    @property
    def options(self) -> list[str]:
        """Every answer that the question can have; empty for an open answer."""
        return list(self._line["options"])

    @property
    def sentence(self) -> str:
        """The answer in full."""
        return str(self._line["sentence"])

    @property
    def question(self) -> dict[str, Any]:
        """The question line, as `check_answer` takes it."""
        return deepcopy(self._line)

    @cached_property
    def sample(self) -> Sample:
        """The picture with its tree and masks."""
        return painted_sample(self._tree, grammar_of(self._series).assets)

    @cached_property
    @fewer_sweeps()
    def image(self) -> Image:
        """In RGB."""
        return self.sample.image

    @cached_property
    def twin(self) -> Problem | None:
        """The same prompt about a picture with one draw changed, which has another answer. A twin's is its source."""
        if self._origin is None:
            return make_problem(self._series, self._index)
        grammar, (key, question, answer) = grammar_of(self._series), self._origin
        derivation = attempt(grammar, Run(Recording(), math.inf), key, {})
        found = find_twin(questions_of(grammar), Posed(derivation, question, answer))
        return found and Problem(self._series, self._index, *found)

    def check(self, reply: Any, strict: bool = False) -> bool:
        """Whether a reply, as text or chat messages, gives the answer."""
        return check_answer(reply, self._line, strict)

    def __getstate__(self) -> dict[str, Any]:
        """With its picture, so that a DataLoader's worker does the painting."""
        return {name: value for name, value in vars(self).items() if name != "sample"} | {"image": self.image}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<polgen.Problem {self.id}: {self._line['question']!r}, {self.answer!r}>"

    def _repr_html_(self) -> str:
        picture = b64encode(self.sample.png).decode()
        text = html.escape(f"{self.prompt}\n\n{self.answer}")
        return f'<img src="data:image/png;base64,{picture}" alt=""><pre style="white-space: pre-wrap">{text}</pre>'
