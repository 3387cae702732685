"""Validates a grammar: the static checks, then those by derivation, and a report if it passes."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from polgen.analysis import findings
from polgen.analysis.enumeration import Coverage, Enumerator
from polgen.analysis.probing import try_every_option
from polgen.analysis.structures import Structures, count_structures
from polgen.analysis.survey import Drift, Survey
from polgen.analysis.trials import Trials
from polgen.errors import Diagnostic, PolgenError, in_order
from polgen.language.compiler import compile_grammar
from polgen.language.flow import Fact
from polgen.language.grammar import Grammar
from polgen.language.sources import read_sources

GUARDS = "(guards)"  # no label can have this name


@dataclass(frozen=True)
class Report:
    primitives: int
    napes: int
    rules: int
    structures: Structures
    class_label: str
    classes: dict[str, float]
    classes_are_enumerated: bool
    attempts: int
    acceptance_rate: float
    drifts: list[Drift]
    enumerated: list[str]  # the labels, and GUARDS, for which every combination was tried
    sampled: list[str]
    derivations: int


class Validation(NamedTuple):
    diagnostics: list[Diagnostic]
    report: Report | None  # None where there is an error


def validate_file(path: Path) -> Validation:
    try:
        return validate(compile_grammar(read_sources(path)))
    except PolgenError as error:
        return Validation(list(error.diagnostics), None)


def validate(grammar: Grammar) -> Validation:
    trials = Trials(grammar)
    survey = Survey(trials)
    is_hopeless = not survey.accepted and not trials.faults
    if is_hopeless and (not survey.is_random or survey.rejections.oversize):
        return Validation(in_order([*grammar.warnings, findings.nothing_accepted(trials, survey)]), None)
    enumerator = Enumerator(trials)
    coverage = _cover(enumerator)
    structures = count_structures(enumerator)
    enumerator.sample_the_rest()
    try_every_option(trials)

    found = [findings.nothing_accepted(trials, survey)] if is_hopeless else []
    if not is_hopeless and not trials.faults:
        found += findings.conditions_never_met(enumerator)
    found += findings.classes_that_clash(trials)
    if not trials.faults and all(problem.severity == "warning" for problem in found):
        found += findings.rules_never_seen(trials, structures.kind == "exact")
        found += findings.classes_never_seen(trials, {name: one.exhaustive for name, one in coverage.items()})
        found += findings.low_acceptance(survey)
    found += findings.rare_ensures(trials)
    diagnostics = in_order([*grammar.warnings, *trials.faults.values(), *found])
    if any(problem.severity == "error" for problem in diagnostics):
        return Validation(diagnostics, None)
    if structures.kind == "at least":
        structures = Structures("at least", max(structures.number or 0, len(trials.structures)))
    return Validation(diagnostics, _report(enumerator, survey, coverage, structures))


def _cover(enumerator: Enumerator) -> dict[str, Coverage]:
    grammar = enumerator.grammar
    labels = grammar.labels or [grammar.class_label]
    coverage = {labels[0].name: enumerator.cover(labels[0].value.reads)}
    guarded = [symbol.name for symbol in grammar.symbols.values() if symbol.rules and symbol.weights is None]
    if guarded:
        each = [enumerator.cover([Fact("rule", name), Fact("exists", name)]) for name in guarded]
        coverage[GUARDS] = Coverage(all(one.exhaustive for one in each), {})
    return coverage | {label.name: enumerator.cover(label.value.reads) for label in labels[1:]}


def _report(
    enumerator: Enumerator, survey: Survey, coverage: dict[str, Coverage], structures: Structures
) -> Report:
    grammar, trials = enumerator.grammar, enumerator.trials
    label, symbols = grammar.class_label, grammar.symbols.values()
    exact = coverage[label.name].classes if enumerator.accounts_for_rejection() else {}
    weights = exact or {name: survey.classes[name] for name in trials.values[label.name]}
    total = sum(weights.values())
    return Report(
        primitives=sum(symbol.is_primitive for symbol in symbols),
        napes=sum(not symbol.is_primitive for symbol in symbols),
        rules=sum(len(symbol.rules) for symbol in symbols),
        structures=structures,
        class_label=label.name,
        classes={name: weight / total for name, weight in sorted(weights.items())},
        classes_are_enumerated=bool(exact),
        attempts=survey.attempts,
        acceptance_rate=survey.accepted / survey.attempts,
        drifts=survey.drifts(),
        enumerated=[name for name, one in coverage.items() if one.exhaustive],
        sampled=[name for name, one in coverage.items() if not one.exhaustive],
        derivations=trials.number,
    )
