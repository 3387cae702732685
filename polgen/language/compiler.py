"""From sources to a grammar that can be run: check, then compile."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from polgen.collector import fewer_sweeps
from polgen.errors import Diagnostic, PolgenError, Source, in_order
from polgen.language.check.grammar import GrammarChecker
from polgen.language.check.scope import Context, Inferred
from polgen.language.compile.expressions import compile_expression
from polgen.language.flow import Flow
from polgen.language.grammar import Grammar
from polgen.language.limits import WORK_BUDGET
from polgen.language.runtime import DerivationNode, OutOfWork, Run, fault
from polgen.language.sources import Sources
from polgen.language.typed import Expression, Formula

Setting = tuple[Source, Source]  # a global's name, and the expression that replaces its own

_MOST_PASSES = 20


@fewer_sweeps()
def compile_grammar(
    sources: Sources,
    settings: Sequence[Setting] = (),
    conditions: Sequence[Source] = (),
    class_label: Source | None = None,
) -> Grammar:
    """`conditions` are more top-level requires. `class_label` names the class, in place of the first label."""
    # The type of `[]`, and the symbol of a copy, are learnt from statements that may come after their use.
    inferred: Inferred = {}
    for _ in range(_MOST_PASSES):
        flow, known = Flow(), dict(inferred)
        context = Context(sources, flow, partial(_evaluate, flow, Run(None, WORK_BUDGET)), inferred)  # type: ignore[arg-type]
        try:
            grammar = GrammarChecker(context).check(settings, conditions, class_label)
        except PolgenError as error:
            raise PolgenError(*in_order([*context.problems, *error.diagnostics])) from None
        if inferred == known:
            break
    else:
        span = next(span for span, kinds in inferred.items() if known.get(span) != kinds)
        message = "this list has no type: each use of it makes it a deeper list of lists"
        raise PolgenError(Diagnostic("type", message, span))
    if grammar is None or context.error_count():
        raise PolgenError(*in_order(context.problems))
    for formula in grammar.formulas:
        formula.run = partial(_compile_and_run, formula, flow)
    grammar.warnings = in_order(context.problems)
    return grammar


def _compile_and_run(formula: Formula, flow: Flow, node: DerivationNode) -> Any:
    """A formula is compiled when it is first needed, so that a large grammar starts quickly."""
    formula.run = compile_expression(formula.tree, flow)
    return formula.run(node)


def _evaluate(flow: Flow, run: Run, tree: Expression, globals_: dict[str, Any]) -> Any:
    """The value of an expression that makes no draw and reads no node."""
    world = DerivationNode()
    world.run, world.globals = run, globals_
    try:
        return compile_expression(tree, flow)(world)
    except OutOfWork as stop:
        message = f"the grammar's constants take more than {WORK_BUDGET:,} steps of work, which is the limit"
        raise fault("too-much-work", message, stop.span) from None
