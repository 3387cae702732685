"""Checks the top level of a grammar: its globals, canvas, symbols, start, labels and requires."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from polgen.errors import Source, Span, listing
from polgen.geometry import MAX_SIDE
from polgen.language.check.expressions import check_expression, check_point
from polgen.language.check.instances import check_instance
from polgen.language.check.labels import check_class_names, check_label, rule_as_label
from polgen.language.check.recursion import check_recursion, parts_by_symbol, reachable
from polgen.language.check.rules import check_rules
from polgen.language.check.scope import Context, Scope
from polgen.language.check.symbols import declare_nape, declare_primitive, find_sure_parts
from polgen.language.flow import Fact
from polgen.language.grammar import Grammar, Label, Part, PartName, Require, Symbol
from polgen.language.parse import syntax
from polgen.language.parse.parser import parse_expression
from polgen.language.sources import Sources
from polgen.language.typed import Formula, literal
from polgen.language.types import ANY_VALUE, COLOR, NUMBER, TRUTH, Constraint
from polgen.scene import Value

_Item = TypeVar("_Item")
_SIDE = Constraint(
    NUMBER, f"a whole number from 1 to {MAX_SIDE}", lambda n: n == int(n) and 1 <= n <= MAX_SIDE
)
_CANVAS: dict[str, tuple[Constraint, Value]] = {
    "width": (_SIDE, 256),
    "height": (_SIDE, 256),
    "background": (COLOR, "white"),
    "clip": (TRUTH, False),
}


class GrammarChecker:
    def __init__(self, context: Context, sources: Sources) -> None:
        self.context = context
        self.sources = sources
        self.cost = 50

    def items(self, kind: type[_Item]) -> list[_Item]:
        return [item for item in self.sources.items if isinstance(item, kind)]

    def check(
        self,
        settings: Sequence[tuple[Source, Source]],
        conditions: Sequence[Source],
        class_name: Source | None,
    ) -> Grammar | None:
        context = self.context
        for nape in self.items(syntax.Nape):
            for rule in nape.rules:
                self.note_names(rule.block)
        globals_ = self.globals(settings)
        canvas = self.canvas()
        self.symbols()
        check_recursion(context)
        start = self.start()
        if start is None:
            return None
        part, place = start
        parts = ChainMap(context.sure_parts[part.symbol.name])
        scope = Scope(context, "label", part.symbol, finished=True, parts=parts, has_boxes=True)
        labels = self.labels(scope.exact("a label"))
        class_label = self.class_label(labels, class_name) or rule_as_label(context, part.symbol)
        check_class_names(context, class_label)
        early, late = self.requires(scope.exact("a 'require'"), conditions)
        if not context.error_count():
            self.warn_of_unused(part.symbol)
        fixed: dict[str, Any] = {
            name: formula.constant and formula.constant.value for name, formula in canvas.items()
        }
        return Grammar(
            sources=self.sources,
            width=int(fixed["width"] or 0),
            height=int(fixed["height"] or 0),
            clip=fixed["clip"],
            background=canvas["background"],
            globals=globals_,
            symbols=context.symbols,
            start=part,
            start_place=place,
            labels=labels,
            class_label=class_label,
            early_requires=early,
            late_requires=late,
            sites=context.sites,
            flow=context.flow,
            formulas=context.formulas,
            cost=self.cost + sum(formula.cost for formula in (*globals_.values(), *canvas.values())),
        )

    def note_names(self, block: list[syntax.Statement]) -> None:
        """Gathers what makes for better hints and warnings elsewhere in the grammar."""
        for statement in block:
            if isinstance(statement, syntax.Let):
                self.context.let_names.setdefault(statement.name.text, statement.name.span)
            elif isinstance(statement, syntax.Part):
                self.context.rebound_globals.update(rebind.name.text for rebind in statement.rebinds)
            elif isinstance(statement, syntax.When | syntax.For):
                self.note_names(statement.block)

    def globals(self, settings: Sequence[tuple[Source, Source]]) -> dict[str, Formula]:
        context = self.context
        context.global_names = {item.name.text for item in self.items(syntax.Global)}
        replacements = self.replacements(settings)
        scope = Scope(context, "global")
        seen: dict[str, Span] = {}
        formulas = {}
        for name, value in self.items(syntax.Global):
            context.check_name(name, "a global")
            if not context.is_new(name, seen, "global"):
                continue
            sites_before = len(context.sites)
            statement = f"replaced {name.text}" if name.text in replacements else name.text
            formula = check_expression(value, scope, statement, ANY_VALUE, f"'{name.text}'")
            kinds = formula.type
            if replacement := replacements.get(name.text):
                del context.sites[sites_before:]
                formula = check_expression(replacement, scope, name.text, Constraint(kinds))
            formulas[name.text] = formula
            context.globals[name.text] = kinds
            context.flow.add(Fact("global", None, name.text), formula.reads, formula.tree.origins)
        return formulas

    def replacements(self, settings: Sequence[tuple[Source, Source]]) -> Mapping[str, syntax.Expression]:
        known = sorted(self.context.global_names)
        for name, _ in settings:
            if name.text not in known:
                hint = self.context.near(name.text, known) or f"its globals are {listing(known) or 'none'}"
                self.context.error("unknown-global", f"there is no global '{name.text}'", name.whole, hint)
        return {name.text: parse_expression(value, self.context.problems) for name, value in settings}

    def canvas(self) -> dict[str, Formula]:
        context = self.context
        formulas = {
            name: context.formula(literal(default, self.sources.main.whole))
            for name, (_, default) in _CANVAS.items()
        }
        seen: dict[str, Span] = {}
        for canvas in self.items(syntax.Canvas):
            if not context.is_new(syntax.Word("canvas", canvas.span), seen, "the"):
                continue
            for name, value in canvas.attributes:
                if name.text not in _CANVAS:
                    hint = context.near(name.text, _CANVAS) or f"it takes {listing(_CANVAS)}"
                    context.error(
                        "unknown-attribute", f"the canvas has no attribute '{name.text}'", name.span, hint
                    )
                elif context.is_new(name, seen, "attribute"):
                    formula = check_expression(
                        value, Scope(context, "canvas"), name.text, _CANVAS[name.text][0]
                    )
                    if name.text != "background" and formula.type and not formula.constant:
                        context.error(
                            "not-constant", f"the canvas's '{name.text}' must be a constant", formula.span
                        )
                    formulas[name.text] = formula
        return formulas

    def symbols(self) -> None:
        context = self.context
        seen: dict[str, Span] = {}
        definitions = [
            item
            for item in self.sources.items
            if isinstance(item, syntax.Primitive | syntax.Nape) and context.is_new(item.name, seen, "symbol")
        ]
        for item in definitions:
            name = item.name.text
            context.symbols[name] = Symbol(name, item.name.span, isinstance(item, syntax.Primitive))
            context.sure_parts[name], context.unsure_parts[name] = {}, {}
        for item in definitions:
            if isinstance(item, syntax.Primitive):
                declare_primitive(context, self.sources, item)
            else:
                declare_nape(context, item)
                find_sure_parts(context, item)
        for item in definitions:
            if isinstance(item, syntax.Nape):
                check_rules(context, item)

    def start(self) -> tuple[Part, tuple[str, Formula] | None] | None:
        context, starts = self.context, self.items(syntax.Start)
        if not starts:
            main = self.sources.main
            last_line = main.line(main.text.rstrip().count("\n") + 1)
            context.error(
                "no-start", "the grammar has no 'start'", last_line, "name the nape to draw: 'start NAME'"
            )
            return None
        for extra in starts[1:]:
            message = f"a grammar has one 'start', and the first is on line {starts[0].symbol.span.line}"
            context.error("duplicate", message, extra.symbol.span)
        word, overrides, point, at = starts[0]
        symbol = context.symbol(word)
        if symbol is None:
            return None
        if symbol.is_primitive:
            hint = f"wrap it: 'nape figure {{ rule only {{ part {symbol.name} }} }}'"
            context.error(
                "start-primitive", f"'start' names a nape, and '{word.text}' is a primitive", word.span, hint
            )
        scope = Scope(context, "start")
        part, cost = check_instance(scope, PartName(word.text, None, word.span), symbol, overrides, [])
        self.cost += cost
        if not (point and at):
            return part, None
        context.check_point(symbol, point)
        place = check_point(at, scope, "place")
        self.cost += place.cost
        return part, (point.text, place)

    def labels(self, scope: Scope) -> list[Label]:
        seen: dict[str, Span] = {}
        items = [item for item in self.items(syntax.Label) if self.context.is_new(item.name, seen, "label")]
        later = dict.fromkeys(seen, "a label sees only the labels before it")
        labels = [check_label(replace(scope, out_of_sight=later), item) for item in items]
        self.cost += sum(label.value.cost for label in labels)
        return labels

    def class_label(self, labels: list[Label], name: Source | None) -> Label | None:
        by_name = {label.name: label for label in labels}
        if name and name.text not in by_name:
            hint = self.context.near(name.text, by_name) or f"its labels are {listing(by_name) or 'none'}"
            self.context.error("unknown-label", f"there is no label '{name.text}'", name.whole, hint)
        return by_name.get(name.text) if name else next(iter(labels), None)

    def requires(self, scope: Scope, conditions: Sequence[Source]) -> tuple[list[Require], list[Require]]:
        tests = [parse_expression(condition, self.context.problems) for condition in conditions]
        early: list[Require] = []
        late: list[Require] = []
        for span, test in [*self.items(syntax.Require), *((test.span, test) for test in tests)]:
            formula = check_expression(test, scope, "require", TRUTH, "a condition")
            names_label = any(isinstance(read, Fact) and read.kind == "label" for read in formula.reads)
            (late if names_label else early).append(Require(formula, span))
            self.cost += formula.cost
        return early, late

    def warn_of_unused(self, start: Symbol) -> None:
        """An included file may offer more than is used, so only the main file is looked at."""
        context, main = self.context, self.sources.main
        used = reachable({start}, parts_by_symbol(context.symbols.values()))
        for symbol in context.symbols.values():
            if symbol not in used and symbol.span.source is main:
                kind = "primitive" if symbol.is_primitive else "nape"
                context.warn("unused", f"{kind} '{symbol.name}' is never used", symbol.span)
        for name, _ in self.items(syntax.Global):
            if name.text not in context.read_globals and name.span.source is main:
                context.warn("unused", f"global '{name.text}' is never used", name.span)
