"""The ways to point out one thing: "the hat", "the red flag", "the hat of the leftmost policeman"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from polgen.derivation.draws import key_of
from polgen.questions.batches import Pilot
from polgen.questions.functions import EXTREMES
from polgen.questions.margins import DIRECTIONS
from polgen.questions.palette import COLORS, VIVID_COLORS
from polgen.questions.program import ProgramCall, ProgramRunner, call, every, filters_narrow
from polgen.questions.world import World

LEAST_SEEN = 4  # in the pilot, for anything to count as possible
_MOST_TRIED = 400  # references by way of another thing


class WordKey(NamedTuple):
    table: str  # "things", "colors" or "words"
    key: str

    def __repr__(self) -> str:
        """A phrase's hash is that of its repr, and decides which questions are asked. So this cannot change."""
        return f"Word(table={self.table!r}, key={self.key!r})"


class Phrase(NamedTuple):
    """Its name and its fields' names are in its repr, and so cannot change either."""

    template: str
    slots: Mapping[str, WordKey | Phrase]


class Reference(NamedTuple):
    phrase: Phrase
    program: ProgramCall
    conditions: tuple[ProgramCall, ...]
    symbol: str | None  # None for one that names only a colour
    depth: int  # 0 by name alone, 1 with a description, 2 by way of another thing


def aspect_of(way: str) -> str:
    """What a thing must allow, to be compared in this way."""
    return "position" if way in DIRECTIONS else "width" if way in ("wider", "narrower") else "height"


class References:
    """Those that single a thing out in enough of the pilot's pictures."""

    def __init__(self, world: World, pilot: Pilot) -> None:
        self.world = world
        self._colors_seen: Counter[tuple[str, str | None]] = Counter()
        self._several: Counter[str] = Counter()
        self._makes: dict[str, set[frozenset[tuple[str, int]]]] = {symbol: set() for symbol in world.things}
        for runner in pilot.runners():
            self._count_things(runner)
        self.colors = {
            symbol: [color for color in COLORS if self._colors_seen[symbol, color] >= LEAST_SEEN]
            for symbol in world.having("color")
        }
        self.plural = [symbol for symbol in world.things if self._several[symbol] >= LEAST_SEEN]
        working = _working([*self._direct(), *self._by_color()], pilot)
        self.direct = [reference for reference in working if reference.symbol]
        self.by_color = [reference for reference in working if not reference.symbol]
        self.indirect = _working(sorted(self._indirect(), key=_trial_order)[:_MOST_TRIED], pilot)

    def allowing(self, aspect: str, *, by_color: bool = False) -> list[Reference]:
        symbols = self.world.having(aspect)
        found = [reference for reference in self.direct if reference.symbol in symbols]
        for reference in self.by_color if by_color else ():
            allowed = reference.program.then("among", *symbols)
            found.append(reference._replace(conditions=(*reference.conditions, allowed)))
        return found

    def in_context(self, symbol: str) -> tuple[ProgramCall, ...]:
        """The conditions on speaking of it at all."""
        thing = self.world.things[symbol]
        needs = {"present": thing.only_with, "absent": thing.not_with}
        return tuple(call(condition, *symbols) for condition, symbols in needs.items() if symbols)

    def _count_things(self, runner: ProgramRunner) -> None:
        for symbol in self.world.things:
            rows = list(zip(runner.views, runner.results(every(symbol)), strict=True))
            self._several[symbol] += runner.results(every(symbol).then("several")).count(True)
            self._colors_seen.update(
                (symbol, view.shades[node].name) for view, nodes in rows for node in nodes
            )
            makes = {
                tuple(view.symbols[node + 1 : view.ends[node]]) for view, nodes in rows for node in nodes
            }
            self._makes[symbol].update(frozenset(Counter(make).items()) for make in makes)

    def _one(
        self,
        template: str,
        symbol: str,
        nodes: ProgramCall,
        depth: int,
        *conditions: ProgramCall,
        **slots: WordKey | Phrase,
    ) -> Reference:
        program = nodes.then("unique")
        phrase = Phrase(template, {"thing": WordKey("things", symbol), **slots})
        return Reference(
            phrase, program, (*conditions, *self.in_context(symbol), *filters_narrow(program)), symbol, depth
        )

    def _direct(self) -> Iterator[Reference]:
        for symbol, thing in self.world.things.items():
            yield self._one("the", symbol, every(symbol), 0)
            if symbol not in self.plural:
                continue
            for color in self.colors.get(symbol, ()):
                nodes = every(symbol).then("filter_color", color)
                yield self._one("colored", symbol, nodes, 1, color=WordKey("colors", color))
            for extreme, way in EXTREMES.items():
                if aspect_of(way) in thing.aspects:
                    yield self._one(extreme, symbol, every(symbol).then("filter_extreme", extreme), 1)
            for part, numbers in self._parts_of(symbol).items():
                for color in self.colors.get(part, ()) if numbers == {1} else ():
                    nodes = every(symbol).then("filter_having", every(part).then("filter_color", color))
                    slots = {"part": WordKey("things", part), "color": WordKey("colors", color)}
                    yield self._one("having", symbol, nodes, 1, *self.in_context(part), **slots)

    def _parts_of(self, symbol: str) -> dict[str, set[int]]:
        """The things of which some `symbol` has one and none has more, each with the numbers found."""
        makes = list(map(dict, self._makes[symbol]))
        numbers = {part: {make.get(part, 0) for make in makes} for part in self.world.things}
        return {part: found for part, found in numbers.items() if max(found, default=0) == 1}

    def _by_color(self) -> Iterator[Reference]:
        for color in VIVID_COLORS:
            program = call("terminals").then("filter_color", color).then("unique")
            conditions = (
                program.then("among", *self.world.having("color")),
                call("unlike_background", color),
                *filters_narrow(program),
            )
            yield Reference(
                Phrase("colored_thing", {"color": WordKey("colors", color)}), program, conditions, None, 1
            )

    def _indirect(self) -> Iterator[Reference]:
        """Only to things with a colour, as nothing else is asked of them."""
        targets = [symbol for symbol in self.plural if len(self.colors.get(symbol, ())) > 1]
        parts = {symbol: self._parts_of(symbol) for symbol in self.plural}
        for anchor in self.direct:
            assert anchor.symbol
            for symbol in targets:
                needed = (*anchor.conditions, every(symbol).then("several"))
                shared = self.world.things[symbol].aspects & self.world.things[anchor.symbol].aspects
                if symbol in parts.get(anchor.symbol, ()):
                    nodes = anchor.program.then("parts").then("filter_symbol", symbol)
                    yield self._one("part_of", symbol, nodes, 2, *needed, anchor=anchor.phrase)
                    continue
                if "attachment" in shared:
                    nodes = anchor.program.then("attached").then("filter_symbol", symbol)
                    yield self._one("attached", symbol, nodes, 2, *needed, anchor=anchor.phrase)
                for direction in DIRECTIONS if "position" in shared and is_comparable(anchor) else ():
                    nodes = every(symbol).then("filter_relation", anchor.program, direction)
                    yield self._one(direction, symbol, nodes, 2, *needed, anchor=anchor.phrase)


def _working(references: list[Reference], pilot: Pilot) -> list[Reference]:
    found = zip(references, pilot.answers(references), strict=True)
    return [reference for reference, nodes in found if nodes.total() >= 2 * LEAST_SEEN]


def _trial_order(reference: Reference) -> tuple[bool, bytes]:
    """Parts come first, being the likeliest to work; the rest are in an order that favours none."""
    return reference.phrase.template != "part_of", key_of(reference.phrase)


def is_comparable(reference: Reference) -> bool:
    """Whether it says nothing of place or size, so that it may be compared without giving the answer."""
    return reference.phrase.template not in EXTREMES
