"""The questions that a world allows, before any picture is looked at."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from polgen.questions.functions import AXES
from polgen.questions.margins import DIRECTIONS, SIZES
from polgen.questions.program import ProgramCall, call, every, filters_narrow
from polgen.questions.program_text import with_subject
from polgen.questions.references import Phrase, Reference, References, WordKey, aspect_of, is_comparable

_MOST_PAIRED = 40  # references, since their pairs grow as the square


class QuestionForm(NamedTuple):
    family: str
    phrase: Phrase
    program: ProgramCall
    conditions: tuple[ProgramCall, ...]
    depth: int  # the sum of the depths of its references
    own: bool = False  # its wording is the world's


def _form(
    family: str, template: str, program: ProgramCall, *conditions: ProgramCall, **slots: WordKey | Reference
) -> QuestionForm:
    references = [slot for slot in slots.values() if isinstance(slot, Reference)]
    words = {name: slot.phrase if isinstance(slot, Reference) else slot for name, slot in slots.items()}
    needed = dict.fromkeys([*(one for reference in references for one in reference.conditions), *conditions])
    return QuestionForm(
        family, Phrase(template, words), program, tuple(needed), sum(one.depth for one in references)
    )


def all_forms(references: References) -> Iterator[QuestionForm]:
    for family in (_own, _existence_and_count, _color, _object, _position, _size, _attachment):
        yield from family(references)


def _pairs(references: list[Reference]) -> Iterator[tuple[Reference, Reference]]:
    comparable = sorted(filter(is_comparable, references), key=lambda reference: reference.depth)
    return permutations(comparable[:: 1 + len(comparable) // _MOST_PAIRED], 2)


def _own(references: References) -> Iterator[QuestionForm]:
    for name, (family, about, program, only_if) in references.world.questions.items():
        programs = [program, only_if] if only_if else [program]
        if about is None:
            yield _form(family, name, *programs, *filters_narrow(program))._replace(own=True)
        for subject in references.direct:
            if subject.symbol == about:
                whole = [with_subject(one, subject.program) for one in programs]
                yield _form(family, name, *whole, *filters_narrow(whole[0]), subject=subject)._replace(
                    own=True
                )


def _existence_and_count(references: References) -> Iterator[QuestionForm]:
    for symbol, (aspects, *_) in references.world.things.items():
        nodes, thing, context = every(symbol), WordKey("things", symbol), references.in_context(symbol)
        if "existence" in aspects:
            yield _form("existence", "exist", nodes.then("exist"), *context, thing=thing)
        if "count" in aspects:
            yield _form("count", "count", nodes.then("count"), *context, thing=thing)
        colors = references.colors.get(symbol, [])
        for color in colors if len(colors) > 1 else ():
            colored, word = nodes.then("filter_color", color), WordKey("colors", color)
            some, needed = nodes.then("exist"), nodes.then("narrowed", colored)
            if "existence" in aspects:
                yield _form(
                    "existence", "exist_color", colored.then("exist"), some, *context, thing=thing, color=word
                )
            if "count" in aspects and symbol in references.plural:
                yield _form(
                    "count", "count_color", colored.then("count"), needed, *context, thing=thing, color=word
                )
        if symbol not in references.plural or not aspects >= {"count", "position"}:
            continue
        for anchor in filter(is_comparable, references.allowing("position")):
            for direction in DIRECTIONS:
                beside = nodes.then("filter_relation", anchor.program, direction)
                needed = nodes.then("narrowed", beside)
                yield _form(
                    "count",
                    f"count_{direction}",
                    beside.then("count"),
                    needed,
                    *context,
                    thing=thing,
                    a=anchor,
                )


def _color(references: References) -> Iterator[QuestionForm]:
    named = [
        reference for reference in references.allowing("color") if reference.phrase.template != "colored"
    ]
    for one in named:
        yield _form("color", "color", one.program.then("query_color"), a=one)
        for color in references.colors[one.symbol or ""]:
            yield _form(
                "color",
                "is_color",
                one.program.then("has_color", color),
                a=one,
                color=WordKey("colors", color),
            )
    for one, other in combinations(named[:_MOST_PAIRED], 2):
        yield _form("color", "same_color", one.program.then("same_color", other.program), a=one, b=other)
    for one in references.indirect:
        yield _form("two-step", "color", one.program.then("query_color"), a=one)


def _object(references: References) -> Iterator[QuestionForm]:
    for one in references.by_color:
        color = one.phrase.slots["color"]
        assert isinstance(color, WordKey)
        yield _form(
            "object", "what_has_color", one.program.then("query_symbol"), *one.conditions, color=color
        )
    for one, other in _pairs(
        [reference for reference in references.allowing("color") if not reference.depth]
    ):
        for name in references.colors[one.symbol or ""]:
            program = one.program.then("select_color", other.program, name).then("query_symbol")
            yield _form("object", "which_has_color", program, a=one, b=other, color=WordKey("colors", name))


def _position(references: References) -> Iterator[QuestionForm]:
    placed = references.allowing("position", by_color=True)
    for axis in AXES:
        for one in filter(is_comparable, placed):
            yield _form("position", f"{axis}_side", one.program.then("query_side", axis), a=one)
        for one, other in _pairs(placed):
            program = one.program.then("query_relation", other.program, axis)
            yield _form("position", f"{axis}_relation", program, a=one, b=other)


def _size(references: References) -> Iterator[QuestionForm]:
    for size in SIZES:
        sized, word = references.allowing(aspect_of(size), by_color=True), WordKey("words", size)
        ends = [reference for reference in sized if reference.phrase.template in ("leftmost", "rightmost")]
        for one, other in [
            *_pairs(sized),
            *(pair for pair in permutations(ends, 2) if pair[0].symbol == pair[1].symbol),
        ]:
            program = one.program.then("compare_size", other.program, size)
            yield _form("size", "compare_size", program, a=one, b=other, size=word)
            if not one.depth and not other.depth:
                program = one.program.then("select_size", other.program, size).then("query_symbol")
                yield _form("size", "which_size", program, a=one, b=other, size=word)


def _attachment(references: References) -> Iterator[QuestionForm]:
    world = references.world
    for one in references.allowing("attachment", by_color=True):
        joined = one.program.then("attached")
        other, alone = joined.then("unique"), one.program.then("rest_apart", call("terminals"))
        nameable, colored = (
            other.then("among", *world.having("attachment", *more)) for more in ([], ["color"])
        )
        yield _form("attachment", "what_attached", other.then("query_symbol"), alone, nameable, a=one)
        yield _form("two-step", "attached_color", other.then("query_color"), alone, colored, a=one)
        for symbol in world.having("attachment", "existence") if one.symbol else ():
            program = joined.then("filter_symbol", symbol).then("exist")
            # Were there only one place for it, the question would be whether there is any.
            needed = every(one.symbol or "").then("several"), one.program.then("rest_apart", every(symbol))
            context, thing = references.in_context(symbol), WordKey("things", symbol)
            yield _form("attachment", "any_attached", program, *needed, *context, a=one, thing=thing)
