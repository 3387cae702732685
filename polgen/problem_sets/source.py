"""What problems need of a grammar's questions, be they worded labels or automatic."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from polgen.derivation.attempt import Derivation
from polgen.derivation.sampler import derive
from polgen.language.flow import Cause
from polgen.language.grammar import Grammar
from polgen.render.painter import Painting
from polgen.scene import Tree

MOST_PICTURES = 10_000  # tried for one problem
PILOT = ("pilot of problems",)  # the same whatever the seed, so that all splits have the same questions

Address = tuple[object, ...]


class Posed(NamedTuple):
    """A question about a picture, in no language."""

    derivation: Derivation
    question: Any  # whatever its source knows it by
    answer: str
    painted: tuple[Tree, Painting] | None = None  # where that had to be done to find the answer


class QuestionSource(Protocol):
    @property
    def families(self) -> Sequence[str]: ...

    def check_language(self, language: str) -> None: ...

    def pose(self, address: Address, index: int, families: Collection[str]) -> Posed:
        """`families` are empty for all."""

    def pose_again(self, posed: Posed, other: Derivation) -> Posed | None:
        """The very same question about another picture, if it can be asked there and has another answer."""

    def causes(self, question: Any) -> set[Cause] | None:
        """All that can bear on its answer, where that is known."""

    def fields(self, tree: Tree, question: Any, answer: str, language: str, wording: int) -> dict[str, Any]:
        """Those of a question line, from `lang` on. The tree may have no nodes yet."""

    def is_number(self, tree: Tree, question: Any) -> bool: ...


def pictures(grammar: Grammar, address: Address, count: int = MOST_PICTURES) -> Iterator[Derivation]:
    """Each is released when the next is asked for."""
    for number in range(count):
        derivation = derive(grammar, (*address, number))
        yield derivation
        derivation.release()
