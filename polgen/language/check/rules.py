"""Checks a nape's rules and their statements."""

from __future__ import annotations

from dataclasses import replace

from polgen.errors import Span, listing
from polgen.language import grammar
from polgen.language.check.expressions import check_expression, check_point, checker_for
from polgen.language.check.groups import check_groups
from polgen.language.check.instances import check_instance
from polgen.language.check.kinds import find_symbol, known_symbol
from polgen.language.check.lists import check_items, loop_variables
from polgen.language.check.paths import check_subscripts
from polgen.language.check.scope import Binding, Context, KnownPart, Layout, Scope
from polgen.language.check.symbols import add_part, parts_of
from polgen.language.flow import Constant, Fact, Site
from polgen.language.grammar import Block, PartName, Rule, Symbol
from polgen.language.parse import syntax
from polgen.language.runtime import indexed_name
from polgen.language.typed import Call, Expression, Formula, literal
from polgen.language.types import (
    NODE,
    NOT_NEGATIVE,
    NUMBER,
    TEXT,
    TRUTH,
    UNKNOWN,
    WHOLE,
    Constraint,
    node_type,
)
from polgen.scene import BUILT_IN_ATTRIBUTES

_COST_OF_A_STEP = 5
_COST_OF_AN_END = 30


def check_rules(context: Context, nape: syntax.Nape) -> None:
    symbol = context.symbols[nape.name.text]
    if not nape.rules:
        hint = "even one that draws nothing needs 'rule empty { }'"
        context.error("no-rules", f"nape '{symbol.name}' has no rule", symbol.span, hint)
    seen: dict[str, Span] = {}
    for rule in nape.rules:
        context.is_new(rule.name, seen, "rule")
        symbol.rules.append(_RuleChecker(context, symbol, rule).check())
    rules = symbol.rules
    symbol.cost += sum(rule.weight.cost + (rule.guard.cost if rule.guard else 0) for rule in rules)
    weights = [rule.weight.constant for rule in rules]
    if rules and all(known and known.value == 0 for known in weights):
        context.error("no-rule-applies", f"every rule of '{symbol.name}' has weight 0", symbol.span)
    if all(weights) and not any(rule.guard for rule in rules):
        symbol.weights = [float(known.value or 0) for known in weights if known]
    taken = Fact("rule", symbol.name)
    context.flow.add(taken, (), [Constant(rule.name, rule.span) for rule in rules])
    if len(rules) > 1 or symbol.weights is None:
        symbol.choice = Site(symbol.name, "rule", symbol.span, [rule.name for rule in rules])
        context.sites.append(symbol.choice)
        context.flow.add(taken, [symbol.choice])
    context.flow.note_reading(symbol.span, [taken, Fact("exists", symbol.name)])


class _RuleChecker:
    def __init__(self, context: Context, symbol: Symbol, rule: syntax.Rule) -> None:
        self.context = context
        self.symbol = symbol
        self.rule = rule
        self.tied: dict[str, Span] = {}
        self.ensures = False
        self.has_placed = False  # whether a `place` can have run before the statement being checked
        self.indexed_parts: dict[str, KnownPart] = {}  # of the whole rule
        self.cost = 0  # of the block being checked

    def check(self) -> Rule:
        name, weight, guard, statements = self.rule
        taken = Fact("rule", self.symbol.name)
        scope = Scope(
            self.context, f"{self.symbol.name}.{name.text}", self.symbol, control=frozenset({taken})
        )
        weight_formula = (
            self.formula(weight, scope, "weight", NOT_NEGATIVE) if weight else self.constant(1, name.span)
        )
        guard_formula = self.formula(guard, scope, "when", TRUTH) if guard else None
        self.context.flow.add(taken, weight_formula.reads | (guard_formula.reads if guard_formula else set()))
        parts = [part for part, _ in parts_of(statements)]
        for part in parts:
            scope.out_of_sight[part.step.name.text] = "that part is made later: statements run in order"
            if part.step.subscripts:
                add_part(self.context, self.indexed_parts, part)
        errors_before = self.context.error_count()
        block = self.block(statements, scope, name.span)
        if self.context.error_count() == errors_before:
            check_groups(self.context, statements)
        if parts and (untied := [point for point in list(self.symbol.points)[1:] if point not in self.tied]):
            message = f"rule '{name.text}' does not tie point{'s' * (len(untied) > 1)} {listing(untied)}"
            self.context.error("untied-point", message, name.span, f"add 'tie {untied[0]} = PART.POINT'")
        return Rule(name.text, name.span, weight_formula, guard_formula, block, self.ensures)

    def formula(
        self,
        value: syntax.Expression,
        scope: Scope,
        statement: str,
        takes: Constraint | None,
        subject: str = "",
    ) -> Formula:
        formula = check_expression(value, scope, statement, takes, subject)
        self.cost += formula.cost
        return formula

    def constant(self, value: int, span: Span) -> Formula:
        return self.context.formula(literal(value, span))

    def block(self, statements: list[syntax.Statement], scope: Scope, span: Span, within: str = "") -> Block:
        """`within` has the keywords of the blocks round this one."""
        outer_cost, self.cost = self.cost, _COST_OF_A_STEP * (len(statements) + 1)
        steps = [step for statement in statements if (step := self.step(statement, scope, within))]
        cost, self.cost = self.cost, outer_cost
        return Block(steps, cost, span)

    def step(self, statement: syntax.Statement, scope: Scope, within: str) -> grammar.Step | None:
        if self.has_placed:
            scope = replace(scope, layout=Layout.PLACED)
        match statement:
            case syntax.Part():
                return self.part(statement, scope, within)
            case syntax.Let(name, value):
                formula = self.formula(value, scope, f"let {name.text}", None)
                takes = self.context.declare(formula, is_stored=False)
                fact = self.variable(name, formula, scope, takes)
                return grammar.Let(fact.owner, formula, fact)
            case syntax.Set():
                return self.set(statement, scope)
            case syntax.Require(span, test):
                return grammar.Require(self.formula(test, scope.exact("a 'require'"), "require", TRUTH), span)
            case syntax.Ensure(span, test):
                self.ensures = True
                self.cost += _COST_OF_AN_END + 4 * len(scope.variables)
                laid_out = replace(scope.exact("an 'ensure'"), layout=Layout.PRODUCTION)
                return grammar.Ensure(self.formula(test, laid_out, "ensure", TRUTH), span)
            case syntax.Join(span, ends):
                return grammar.Join([self.end(end, scope, "join") for end in ends], span)
            case syntax.Tie():
                return self.tie(statement, scope, within)
            case syntax.Place(span, end, at, is_short):
                where = self.pair(at, scope, f"place {end.part.name.text}")
                self.has_placed = True
                self.cost += _COST_OF_AN_END * is_short
                return grammar.Place(None if is_short else self.end(end, scope, "place"), where, span)
            case syntax.When():
                return self.when(statement, scope, within)
            case syntax.For():
                return self.loop(statement, scope, within)

    def variable(
        self, name: syntax.Word, formula: Formula, scope: Scope, takes: Constraint | None = None
    ) -> Fact:
        self.context.check_name(name, "a let")
        slot = object()
        fact = Fact("let", slot, name.text)
        self.context.flow.add(fact, formula.reads, formula.tree.origins)
        scope.variables[name.text] = Binding(slot, takes.type if takes else formula.type, fact, takes)
        return fact

    def part(self, part: syntax.Part, scope: Scope, within: str) -> grammar.Part | None:
        context, word, indices = self.context, part.step.name, len(part.step.subscripts)
        if isinstance(part.made_from, syntax.Word):
            original, symbol = None, find_symbol(context, part.made_from)
            like = f": {part.made_from.text}"
        else:
            original, symbol = self.original(part.made_from, scope, word)
            like = f" = {part.made_from.span.brief()}"
        context.check_name(word, "a part")
        if "for" in within and not indices:
            message = f"part '{word.text}' is made in a loop, and needs an index"
            context.error("index", message, word.span, f"write 'part {word.text}[i]{like}'")
        name = self.part_name(part.step, scope, indices, f"part {word.text}")
        step = None
        if symbol:
            decided = replace(scope, control=scope.control | original.reads) if original else scope
            step, cost = check_instance(decided, name, symbol, part.overrides, part.rebinds, original)
            self.cost += cost
        kinds = node_type(symbol.name) if symbol else UNKNOWN
        if earlier := scope.parts.get(word.text):
            if not indices or indices != earlier.indices:
                hint = f"give each its own name, as in 'part second{like}'"
                context.error("duplicate", f"this rule already has a part '{word.text}'", word.span, hint)
            kinds |= earlier.type
        scope.parts[word.text] = KnownPart(kinds, indices)
        self.list_part(part, scope)
        return step

    def list_part(self, part: syntax.Part, scope: Scope) -> None:
        if part.step.subscripts:
            scope.listed[part.step.name.text] = self.indexed_parts[part.step.name.text]

    def original(self, path: syntax.Path, scope: Scope, copy: syntax.Word) -> tuple[Formula, Symbol | None]:
        context, first = self.context, path.steps[0].name
        context.has_copies = True
        if first.text not in {*scope.parts, *scope.variables} and (symbol := known_symbol(context, first)):
            hint = f"for a new one, write 'part {copy.text}: {first.text}'"
            context.error(
                "copy", f"'=' copies an earlier part, and '{symbol.name}' is a symbol", path.span, hint
            )
            return self.constant(0, path.span), None
        formula = self.formula(path, scope, f"copy {copy.text}", Constraint(NODE), "what is copied")
        symbols = sorted(formula.type.symbols)
        if len(symbols) > 1:
            context.error(
                "copy", f"a copy needs one symbol, and this may be {listing(symbols, 'or')}", path.span
            )
        if len(symbols) != 1:
            return formula, None
        context.inferred[path.span] = formula.type
        return formula, context.symbols[symbols[0]]

    def part_name(self, step: syntax.Step, scope: Scope, indices: int, statement: str) -> PartName:
        checker, (name, span) = checker_for(scope, statement), step.name
        subscripts = check_subscripts(checker, step, indices)
        self.cost += checker.cost
        self.context.flow.add(Fact("rule", self.symbol.name), checker.reads)
        if not subscripts:
            return PartName(name, None, span)
        whole = Call(TEXT, span, indexed_name, [literal(name, span), *subscripts])
        return PartName(name, self.context.formula(whole), span)

    def set(self, statement: syntax.Set, scope: Scope) -> grammar.Set | grammar.Let:
        (name, span), symbol = statement.name, self.symbol
        let = None if name in symbol.types else scope.variables.get(name)
        if let and let.settable and let.fact:
            formula = self.formula(statement.value, scope, f"set {name}", let.settable, f"'{name}'")
            self.context.flow.add(let.fact, formula.reads | scope.control, formula.tree.origins)
            return grammar.Let(let.slot, formula, let.fact)
        takes = None
        if name in BUILT_IN_ATTRIBUTES:
            hint = "give it as a default, or where the part is made"
            self.context.error("set-built-in", f"'set' cannot change the built-in '{name}'", span, hint)
        elif name not in symbol.types:
            hint = self.context.near(name, symbol.defaults) or f"declare it in the nape: '{name} = ...'"
            self.context.error("unknown-attribute", f"'{symbol.name}' has no attribute '{name}'", span, hint)
        else:
            takes = symbol.constraints[name]
        formula = self.formula(statement.value, scope, f"set {name}", takes, f"'{name}'")
        fact = Fact("final", symbol.name, name)
        self.context.flow.add(fact, formula.reads | scope.control, formula.tree.origins)
        return grammar.Set(name, formula, fact)

    def tie(self, tie: syntax.Tie, scope: Scope, within: str) -> grammar.Tie:
        name, span = tie.point
        if within:
            message = f"'tie {name}' cannot stand inside '{within.split()[-1]}'"
            self.context.error("nested-tie", message, span, "a rule ties each point exactly once")
        if name == "origin":
            self.context.error("reserved-name", "'origin' is built in, and cannot be tied", span)
        elif name not in self.symbol.points:
            hint = self.context.near(name, self.symbol.points) or f"declare it in the nape: 'points {name}'"
            self.context.error("unknown-point", f"'{self.symbol.name}' has no point '{name}'", span, hint)
        elif self.tied.setdefault(name, span) is not span:
            message = f"point '{name}' is tied twice: first on line {self.tied[name].line}"
            self.context.error("tied-twice", message, span)
        return grammar.Tie(name, self.end(tie.end, scope, f"tie {name}"))

    def end(self, end: syntax.End, scope: Scope, keyword: str) -> grammar.End:
        name, span = end.part.name
        known = scope.parts.get(name)
        if known is None:
            hint = scope.out_of_sight.get(name) or self.context.near(name, scope.parts)
            self.context.error("unknown-part", f"there is no part '{name}' here", span, hint)
            known = KnownPart(UNKNOWN, len(end.part.subscripts))
        for symbol in sorted(known.type.symbols):
            self.context.check_point(self.context.symbols[symbol], end.point)
        statement = f"{keyword} {name}.{end.point.text}"
        self.cost += _COST_OF_AN_END
        part = self.part_name(end.part, scope, known.indices, statement)
        offset = self.pair(end.offset, scope, statement) if end.offset else None
        return grammar.End(part, end.point.text, offset)

    def pair(self, pair: syntax.Expression, scope: Scope, statement: str) -> Formula:
        point = check_point(pair, scope, statement)
        self.cost += point.cost
        return point

    def when(self, when: syntax.When, scope: Scope, within: str) -> grammar.When:
        test = self.formula(when.test, scope, "when", TRUTH)
        inner = replace(scope.inner(), parts=scope.parts.new_child(), control=scope.control | test.reads)
        block = self.block(when.block, inner, test.span, f"{within} when")
        for name in inner.parts.maps[0]:
            scope.out_of_sight[name] = "a part made inside 'when' is named only there"
        return grammar.When(test, block)

    def loop(self, statement: syntax.For, scope: Scope, within: str) -> grammar.For | grammar.ForEach:
        loop, over, name = statement.loop, statement.loop.over, f"for {statement.loop.name.text}"
        if isinstance(over, syntax.Range) and not loop.position:
            formulas = [
                self.formula(end, scope, name, WHOLE, "an end of 'range'")
                if end
                else self.constant(0, loop.span)
                for end in (over.start, over.stop)
            ]
            variables = [(loop.name, NUMBER)]
        else:
            checker = checker_for(scope, name)
            formulas = [checker.finish(check_items(checker, over), over.span)]
            variables = loop_variables(checker, loop, formulas[0].type)
            self.cost += checker.cost
        reads = formulas[0].reads | formulas[-1].reads
        inner = replace(scope.inner(), control=scope.control | reads)
        slots = [
            self.variable(word, Formula(Expression(kinds, loop.span), reads), inner).owner
            for word, kinds in variables
        ]
        # A round can see what the rounds before it made.
        for part, _ in parts_of(statement.block):
            self.list_part(part, scope)
        self.has_placed |= any(syntax.find_all(syntax.Place, statement.block))
        block = self.block(statement.block, inner, loop.span, f"{within} for")
        if len(formulas) == 2:
            return grammar.For(slots[0], formulas[0], formulas[1], block)
        return grammar.ForEach(slots[0] if loop.position else None, slots[-1], formulas[0], block)
