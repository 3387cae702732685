"""From sources to a grammar that can be run: check, then compile."""

from __future__ import annotations

from collections.abc import Sequence

from polgen.errors import PolgenError, Source, in_order
from polgen.language.check.grammar import GrammarChecker
from polgen.language.check.scope import Context
from polgen.language.compile.expressions import Compiler
from polgen.language.flow import Flow
from polgen.language.grammar import Grammar
from polgen.language.sources import Sources

Setting = tuple[Source, Source]  # a global's name, and the expression that replaces its own


def compile_grammar(
    sources: Sources,
    settings: Sequence[Setting] = (),
    conditions: Sequence[Source] = (),
    class_label: Source | None = None,
) -> Grammar:
    """`conditions` are more top-level requires. `class_label` names the class, in place of the first label."""
    compiler = Compiler(Flow())
    context = Context(list(sources.problems), compiler.flow, lambda tree: compiler.compile(tree)(None))
    try:
        grammar = GrammarChecker(context, sources).check(settings, conditions, class_label)
    except PolgenError as error:
        raise PolgenError(*in_order([*context.problems, *error.diagnostics])) from None
    if grammar is None or context.error_count():
        raise PolgenError(*in_order(context.problems))
    for formula in grammar.formulas:
        formula.run = compiler.compile(formula.tree)
    grammar.warnings = in_order(context.problems)
    return grammar
