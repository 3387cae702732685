"""Reads the programs of a world's own questions: `subject.part(head).part(hat).query_color()`.

Python's parser gives the tree, and nothing is ever evaluated.
"""

from __future__ import annotations

import ast
import warnings
from collections.abc import Collection, Mapping
from contextlib import suppress

from polgen.errors import PolgenError, did_you_mean, listing
from polgen.language.grammar import Grammar, Part, steps_within
from polgen.questions.functions import FUNCTIONS
from polgen.questions.program import ProgramCall, call
from polgen.yaml_source import Yaml

# Stands for the thing that a question is about, until a way of pointing it out is chosen.
SUBJECT = ProgramCall("unique", values=("subject",))
_MOST_CALLS = 200
_MOST_STEPS = 2000  # with each named program written out wherever it is used
_MOST_CHARACTERS = 20_000


def with_subject(program: ProgramCall, subject: ProgramCall) -> ProgramCall:
    if program == SUBJECT:
        return subject
    return program._replace(inputs=tuple(with_subject(inner, subject) for inner in program.inputs))


def read_program(
    field: Yaml, named: Mapping[str, ProgramCall], grammar: Grammar, symbols: Mapping[str, str]
) -> ProgramCall:
    """`named` are the programs that this one may use by name, and `symbols` its names for the grammar's."""
    text = f"({field.source().text}\n)"
    if len(text) > _MOST_CHARACTERS:
        raise field.error(f"this program has more than {_MOST_CHARACTERS:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about Python
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        hint = "a program looks like scene().filter_symbol(hat).count(); put quotes round a name with spaces"
        raise field.error(f"this is not a program: {getattr(error, 'msg', 'it is too deep')}", hint) from None
    if sum(isinstance(node, ast.Call) for node in ast.walk(tree)) > _MOST_CALLS:
        raise field.error(f"this program has more than {_MOST_CALLS} steps")
    program = _Reader(field, text, named, grammar, symbols).program(tree)
    _check_size(field, program)
    return program


def _check_size(field: Yaml, program: ProgramCall) -> None:
    """Names can double a program's size on every line, so this stops counting at the limit."""
    level, steps = [program], 0
    for _ in range(_MOST_CALLS):
        steps += len(level)
        level = [inner for step in level for inner in step.inputs]
        if not level:
            return
        if steps + len(level) > _MOST_STEPS:
            break
    raise field.error(
        f"with the programs that it names written out, this one has more than {_MOST_STEPS:,} steps, "
        f"or more than {_MOST_CALLS} in a row"
    )


class _Reader:
    def __init__(
        self,
        field: Yaml,
        text: str,
        named: Mapping[str, ProgramCall],
        grammar: Grammar,
        symbols: Mapping[str, str],
    ) -> None:
        self.field = field
        self.text = text
        self.named = named
        self.grammar = grammar
        self.symbols = symbols

    def program(self, node: ast.expr) -> ProgramCall:
        match node:
            case ast.Name(id=name) if name in self.named:
                return self.named[name]
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return self._checked(call(name, *map(self._argument, arguments)))
            case ast.Call(func=ast.Attribute(value=first, attr=name), args=arguments, keywords=[]):
                return self._checked(call(name, self.program(first), *map(self._argument, arguments)))
        text = " ".join((ast.get_source_segment(self.text, node) or "").split())
        hint = did_you_mean(text, self.named)
        raise self.field.error(f"'{text}' is neither a call nor the name of a program", hint)

    def _argument(self, node: ast.expr) -> ProgramCall | str:
        match node:
            case ast.Name(id=name) if name not in self.named:
                return name
            case ast.Constant(value=str(text)):
                return text
            case ast.Constant() | ast.UnaryOp(op=ast.USub(), operand=ast.Constant()):
                with suppress(ValueError):  # a number of thousands of digits
                    return ast.unparse(node).lower()
        return self.program(node)

    def _checked(self, step: ProgramCall) -> ProgramCall:
        name = step.function
        if name not in FUNCTIONS:
            raise self._unknown("function", name, FUNCTIONS)
        function = FUNCTIONS[name]
        values = max(function.values, len(step.values)) if function.repeats else function.values
        inputs = function.inputs * (values if name == "which" else 1)
        given = tuple(inner.kind for inner in step.inputs)
        if (given, len(step.values)) != (inputs, values):
            wanted, found = (
                ", ".join([*kinds, *["NAME"] * names])
                for kinds, names in ((inputs, values), (given, len(step.values)))
            )
            raise self.field.error(f"'{name}' takes ({wanted}), but is given ({found})")
        what, known = self._names_for(name)
        for value in step.values[: None if function.repeats else 1]:
            if known is not None and value not in known:
                raise self._unknown(what, value, known)
        if name == "filter_symbol":
            return step._replace(values=tuple(self.symbols[value] for value in step.values))
        return step

    def _names_for(self, function: str) -> tuple[str, Collection[str] | None]:
        symbols = self.grammar.symbols
        if function == "filter_symbol":
            return "symbol", self.symbols
        if function in ("filter_attribute", "query_attribute"):
            return "attribute", sorted(
                {"rule", *(name for symbol in symbols.values() for name in symbol.types)}
            )
        if function == "part":
            blocks = [rule.block for symbol in symbols.values() for rule in symbol.rules]
            steps = [step for block in blocks for step in steps_within(block)]
            return "part", sorted({s.name.name for s in steps if isinstance(s, Part) and not s.name.indexed})
        if function == "query_label":
            return "label", [label.name for label in self.grammar.labels]
        return f"value of '{function}' called", FUNCTIONS[function].choices or None

    def _unknown(self, what: str, name: str, known: Collection[str]) -> PolgenError:
        hint = did_you_mean(name, known) or f"there are {listing(known) or 'none'}"
        return self.field.error(f"there is no {what} '{name}'", hint)
