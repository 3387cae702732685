"""Checks that a confound can be what its recipe says."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice

from polgen.derivation.attempt import Derivation, attempt
from polgen.derivation.draws import Sampling
from polgen.derivation.rejection import Rejected
from polgen.derivation.sampler import derive
from polgen.derivation.tree import to_tree
from polgen.errors import Diagnostic, PolgenError, Source, did_you_mean, listing
from polgen.generation.options import Confound
from polgen.language.grammar import Grammar
from polgen.language.limits import WORK_BUDGET
from polgen.language.runtime import OutOfWork, Run, fault
from polgen.language.types import BOOLEAN, NUMBER, TEXT, Type, shown
from polgen.render.painter import paint
from polgen.scene import Value
from polgen.yaml_source import read_boolean, read_number

_PICTURES_COMPARED = 300


def class_values(grammar: Grammar, confound: Confound, classes: list[str]) -> dict[str, Value]:
    """Each class's value, read as the type of the global."""
    name, label = confound.name, grammar.class_label
    if name.text not in grammar.globals:
        hint = (
            did_you_mean(name.text, grammar.globals)
            or f"its globals are {listing(grammar.globals) or 'none'}"
        )
        raise fault("unknown-global", f"there is no global '{name.text}'", name.whole, hint)
    if name.text in grammar.fixed_globals:
        message = (
            f"'{name.text}' decides the canvas's size or which labels there are, so it cannot vary by class"
        )
        raise fault("recipe-confound", message, name.whole)
    values = {}
    for owner, text in sorted(confound.values, key=lambda pair: pair[0].text):
        if owner.text not in (*classes, *label.declared) and label.closed:
            hint = did_you_mean(owner.text, label.declared) or f"the classes are {listing(label.declared)}"
            raise fault("recipe-confound", f"there is no class '{owner.text}'", owner.whole, hint)
        values[owner.text] = _value(text, grammar.globals[name.text].type, name.text)
    if missing := [owner for owner in classes if owner not in values]:
        raise fault(
            "recipe-confound", f"'values' has none for {listing(missing)}", confound.values[0][0].whole
        )
    if len(set(values.values())) < 2:
        message = "a confound needs at least two different values"
        raise fault("recipe-confound", message, confound.values[0][1].whole)
    return values


def check_each_pairing(
    grammar: Grammar, confound: Confound, values: Mapping[str, Value], classes: list[str], max_attempts: int
) -> None:
    """Every value that a class may be given must leave that class possible."""
    name = confound.name.text
    for wanted in classes:
        for owner, text in confound.values:
            if (confound.strength == 0) if owner.text == wanted else (confound.strength == 1):
                continue
            value = values[owner.text]
            try:
                derive(grammar, ("pilot", 0), pinned={name: value}, wanted=wanted, max_attempts=max_attempts)
            except PolgenError as error:
                message = f"no sample of class '{wanted}' can be made with {name} = {shown(value)}"
                raise PolgenError(
                    Diagnostic("recipe-confound", message, text.whole), *error.diagnostics
                ) from None


def check_is_seen(confound: Confound, values: Mapping[str, Value], samples: Iterable[Derivation]) -> None:
    """Paints the same draws with each value, until two pictures differ."""
    name = confound.name
    for sample in islice(samples, _PICTURES_COMPARED):
        grammar, pictures = sample.grammar, set()
        for value in values.values():
            with suppress(Rejected, OutOfWork):
                again = attempt(grammar, Run(Sampling(), WORK_BUDGET), sample.key, {name.text: value})
                pictures.add(paint(to_tree(again, "", ""), grammar.assets).image.tobytes())
        if len(pictures) > 1:
            return
    message = f"no pixel depends on '{name.text}', so it can confound nothing"
    raise fault(
        "recipe-confound", message, name.whole, "every pilot picture is the same with each of its values"
    )


def _value(text: Source, kinds: Type, name: str) -> Value:
    if kinds.overlaps(BOOLEAN) and (truth := read_boolean(text.text)) is not None:
        return truth
    if kinds.overlaps(NUMBER) and (number := read_number(text.text)) is not None:
        return number
    if kinds.overlaps(TEXT):
        return text.text
    raise fault("type", f"'{name}' must be {kinds}, but this is '{text.text}'", text.whole)
