"""What may be asked of a world, in any language: its things and its own questions, from STEM.questions.yaml."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from polgen.errors import did_you_mean, listing
from polgen.language.grammar import Grammar
from polgen.questions.english import words_of
from polgen.questions.program import ProgramCall, calls_within
from polgen.questions.program_text import SUBJECT, read_program
from polgen.questions.symbol_names import WordFile, kinds_of, plain_name
from polgen.yaml_source import Yaml, read_yaml

FAMILIES = (
    "action",
    "existence",
    "count",
    "color",
    "object",
    "position",
    "size",
    "attachment",
    "two-step",
    "reason",
)
ASPECTS = ("existence", "count", "color", "position", "width", "height", "attachment")
_ALSO_FITS = {"polygon": ("rect",), "line": ("curve",)}  # a rectangle is a polygon too


class Thing(NamedTuple):
    aspects: frozenset[str]
    only_with: tuple[str, ...] = ()  # it is spoken of only in pictures that have one of these symbols
    not_with: tuple[str, ...] = ()  # and none of these


class OwnQuestion(NamedTuple):
    family: str
    about: str | None
    program: ProgramCall
    only_if: ProgramCall | None


@dataclass
class World:
    things: dict[str, Thing]  # by symbol
    questions: dict[str, OwnQuestion] = field(default_factory=dict)

    def having(self, *aspects: str) -> list[str]:
        return [symbol for symbol, thing in self.things.items() if thing.aspects.issuperset(aspects)]


def read_world(grammar: Grammar, files: Sequence[WordFile]) -> World:
    """Every primitive is a thing, unless a file says otherwise. A later file overrules an earlier."""
    kinds = kinds_of(grammar)
    names = {symbol: words_of(plain_name(grammar, symbol)) for symbol in kinds}
    world = World(
        {symbol: Thing(frozenset(ASPECTS), not_with=_also_named(symbol, names, kinds)) for symbol in kinds}
    )
    for file in files:
        symbols = file.symbols(grammar)
        fields = read_yaml(file.source, "a world's questions").fields(["things", "programs", "questions"])
        for key, value in _items(fields, "things"):
            world.things[_symbol(key, symbols)] = _thing(value, symbols)
        named: dict[str, ProgramCall] = {"subject": SUBJECT}
        for key, value in _items(fields, "programs"):
            named[key.text()] = read_program(value, named, grammar, symbols)
        for key, value in _items(fields, "questions"):
            world.questions[file.prefix + key.text()] = _question(value, named, grammar, symbols)
    for question in world.questions.values():
        if question.about:
            world.things.setdefault(question.about, Thing(frozenset(["position"])))
    subjects = {question.about for question in world.questions.values()}
    world.things = {
        symbol: thing for symbol, thing in sorted(world.things.items()) if thing.aspects or symbol in subjects
    }
    return world


def _also_named(symbol: str, names: Mapping[str, str], kinds: Mapping[str, str | None]) -> tuple[str, ...]:
    """The primitives that its name also fits: a `spare_wheel` is a wheel, and so is a `wheel2`.

    A drawn kind's name fits all that is drawn as that kind, whatever the grammar calls it.
    """
    alike = (symbol, *_ALSO_FITS.get(symbol, ())) if kinds[symbol] == symbol else ()
    name = re.compile(rf"(.+ )?{re.escape(names[symbol])}( [0-9]+)?")
    return tuple(
        other
        for other in names
        if other != symbol and (name.fullmatch(names[other]) or kinds[other] in alike)
    )


def _items(fields: dict[str, Yaml], name: str) -> list[tuple[Yaml, Yaml]]:
    return fields[name].items() if name in fields else []


def _one_of(value: Yaml, what: str, known: Sequence[str]) -> str:
    if (text := value.text()) not in known:
        raise value.error(
            f"there is no {what} '{text}'", did_you_mean(text, known) or f"there are {listing(known)}"
        )
    return text


def _symbol(value: Yaml, symbols: Mapping[str, str]) -> str:
    return symbols[_one_of(value, "symbol", list(symbols))]


def _thing(value: Yaml, symbols: Mapping[str, str]) -> Thing:
    fields = value.fields(["ask", "only_with"]) if value.is_mapping else {"ask": value}
    aspects = (
        [_one_of(item, "aspect", ASPECTS) for item in fields["ask"].one_or_more()]
        if "ask" in fields
        else ASPECTS
    )
    only_with = fields["only_with"].one_or_more() if "only_with" in fields else []
    return Thing(frozenset(aspects), tuple(_symbol(item, symbols) for item in only_with))


def _question(
    value: Yaml, named: dict[str, ProgramCall], grammar: Grammar, symbols: Mapping[str, str]
) -> OwnQuestion:
    fields = value.fields(["family", "about", "only_if", "program"], required=["family", "program"])
    about = _symbol(fields["about"], symbols) if "about" in fields else None
    program = read_program(fields["program"], named, grammar, symbols)
    if program.kind in ("set", "node"):
        hint = "end it with a function such as count, exist or query_color"
        raise fields["program"].error(f"this program gives a {program.kind}, which is no answer", hint)
    if (SUBJECT in calls_within(program)) != bool(about):
        message = "a question with an 'about' has 'subject' in its program, and one without has not"
        raise fields["program"].error(message)
    only_if = read_program(fields["only_if"], named, grammar, symbols) if "only_if" in fields else None
    if only_if and only_if.kind != "truth":
        raise fields["only_if"].error(f"'only_if' must give a truth, but gives a {only_if.kind}")
    if only_if and not about and SUBJECT in calls_within(only_if):
        raise fields["only_if"].error("there is no 'subject' in a question without an 'about'")
    return OwnQuestion(_one_of(fields["family"], "family", FAMILIES), about, program, only_if)
