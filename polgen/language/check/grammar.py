"""Checks the top level of a grammar: its globals, canvas, symbols, start, labels and requires."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping, Sequence
from typing import TypeVar

from polgen.drawables import KINDS
from polgen.errors import Source, Span, listing
from polgen.language.check.canvas import check_canvas
from polgen.language.check.expressions import check_expression, check_point, checker_for
from polgen.language.check.functions import DEFINITIONS, check_definition
from polgen.language.check.instances import check_instance
from polgen.language.check.kinds import find_symbol
from polgen.language.check.labels import check_class_names, check_labels, rule_as_label
from polgen.language.check.recursion import check_recursion, parts_by_symbol, reachable
from polgen.language.check.rules import check_rules
from polgen.language.check.scope import Context, Layout, Scope
from polgen.language.check.symbols import declare_nape, declare_primitive, find_sure_parts
from polgen.language.flow import Fact
from polgen.language.grammar import Grammar, Label, Part, PartName, Require, Symbol
from polgen.language.parse import syntax
from polgen.language.parse.parser import parse_expression
from polgen.language.typed import Formula
from polgen.language.types import ANY_VALUE, TRUTH

_Item = TypeVar("_Item")


class GrammarChecker:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.sources = context.sources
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
        context.global_names = {item.name.text for item in self.items(syntax.Global)}
        for nape in self.items(syntax.Nape):
            for rule in nape.rules:
                self.note_names(rule.block)
        seen: dict[str, Span] = {}
        functions = [
            item for item in self.items(syntax.Function) if context.is_new(item.name, seen, "function")
        ]
        context.functions = {function.name.text: function for function in functions}
        self.globals(settings)
        self.check_functions()
        canvas = check_canvas(context, self.items(syntax.Canvas))
        self.symbols()
        check_recursion(context)
        start = self.start()
        if start is None:
            return None
        part, place = start
        parts = ChainMap(context.sure_parts[part.symbol.name])
        listed = context.listed_parts[part.symbol.name]
        scope = Scope(
            context, "label", part.symbol, finished=True, parts=parts, listed=listed, layout=Layout.CANVAS
        )
        written = [item for item in self.sources.items if isinstance(item, syntax.Label | syntax.LabelLoop)]
        labels = check_labels(scope.exact("a label"), written)
        self.cost += sum(label.value.cost for label in labels)
        class_label = self.class_label(labels, class_name) or rule_as_label(context, part.symbol)
        check_class_names(context, class_label)
        early, late = self.requires(scope.exact("a 'require'"), conditions)
        if not context.error_count():
            self.warn_of_unused(part.symbol)
        self.cost += sum(
            formula.cost for formula in (*context.global_formulas.values(), *canvas.drawn.values())
        )
        return Grammar(
            sources=self.sources,
            width=int(canvas.fixed["width"]),
            height=int(canvas.fixed["height"]),
            clip=canvas.fixed["clip"],
            background=canvas.drawn.pop("background"),
            effects=canvas.drawn,
            backgrounds=canvas.backgrounds,
            assets=context.assets,
            globals=context.global_formulas,
            fixed_globals=set(context.fixed_globals),
            symbols=context.symbols,
            has_copies=context.has_copies,
            has_lists=context.has_lists,
            start=part,
            start_place=place,
            labels=labels,
            class_label=class_label,
            early_requires=early,
            late_requires=late,
            sites=context.sites,
            flow=context.flow,
            formulas=context.formulas,
            cost=self.cost,
        )

    def note_names(self, block: list[syntax.Statement]) -> None:
        """Gathers what makes for better hints and warnings elsewhere in the grammar."""
        for statement in block:
            if isinstance(statement, syntax.Let):
                self.context.let_names.setdefault(statement.name.text, statement.name.span)
            elif isinstance(statement, syntax.Part):
                names = (
                    self.context.resolve(name, self.context.global_names) for name, _ in statement.rebinds
                )
                self.context.rebound_globals.update(names)
            elif isinstance(statement, syntax.When | syntax.For):
                self.note_names(statement.block)

    def globals(self, settings: Sequence[tuple[Source, Source]]) -> None:
        context = self.context
        replacements = self.replacements(settings)
        scope = Scope(context, "global")
        seen: dict[str, Span] = {}
        for name, value in self.items(syntax.Global):
            context.check_name(name, "a global")
            if not context.is_new(name, seen, "global"):
                continue
            sites_before = len(context.sites)
            statement = f"replaced {name.text}" if name.text in replacements else name.text
            formula = check_expression(value, scope, statement, ANY_VALUE, f"'{name.text}'")
            takes = context.declare(formula)
            if replacement := replacements.get(name.text):
                del context.sites[sites_before:]
                formula = check_expression(replacement, scope, name.text, takes)
            context.global_formulas[name.text], context.globals[name.text] = formula, takes
            context.flow.add(Fact("global", None, name.text), formula.reads, formula.tree.origins)

    def check_functions(self) -> None:
        context, sites_before = self.context, len(self.context.sites)
        for function in context.functions.values():
            check_definition(checker_for(Scope(context, DEFINITIONS, layout=Layout.CANVAS), "let"), function)
        del context.sites[sites_before:]

    def replacements(self, settings: Sequence[tuple[Source, Source]]) -> Mapping[str, syntax.Expression]:
        known = sorted(self.context.global_names)
        for name, _ in settings:
            if name.text not in known:
                hint = self.context.near(name.text, known) or f"its globals are {listing(known) or 'none'}"
                self.context.error("unknown-global", f"there is no global '{name.text}'", name.whole, hint)
        return {name.text: parse_expression(value, self.context.problems) for name, value in settings}

    def symbols(self) -> None:
        context = self.context
        seen: dict[str, Span] = {}
        definitions = [
            item
            for item in self.sources.items
            if isinstance(item, syntax.Primitive | syntax.Nape) and context.is_new(item.name, seen, "symbol")
        ]
        for item in definitions:
            context.add_symbol(*item.name, is_primitive=isinstance(item, syntax.Primitive))
        for item in definitions:
            if isinstance(item, syntax.Primitive):
                declare_primitive(context, item)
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
        symbol = find_symbol(context, word)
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
        defined = {
            item.name.text for item in self.sources.items if isinstance(item, syntax.Primitive | syntax.Nape)
        }
        for symbol in context.symbols.values():
            if symbol in used or symbol.span.source is not main:
                continue
            if symbol.name in KINDS and symbol.name not in defined:
                hint = "count a primitive of that kind by its own name"
                context.warn("unused", f"no part is made from '{symbol.name}' itself", symbol.span, hint)
            else:
                kind = "primitive" if symbol.is_primitive else "nape"
                context.warn("unused", f"{kind} '{symbol.name}' is never used", symbol.span)
        for name, _ in self.items(syntax.Global):
            if name.text not in context.read_globals and name.span.source is main:
                context.warn("unused", f"global '{name.text}' is never used", name.span)
        for name, _, _ in context.functions.values():
            if name.text not in context.called_functions and name.span.source is main:
                context.warn("unused", f"function '{name.text}' is never used", name.span)
