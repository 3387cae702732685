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
from polgen.derivation.sampler import derive
from polgen.errors import Diagnostic, PolgenError, Source, in_order
from polgen.language.compiler import compile_grammar
from polgen.language.flow import Fact
from polgen.language.grammar import Grammar
from polgen.language.limits import LEVELS
from polgen.language.sources import Sources, read_sources

GUARDS = "(guards)"  # no label can have this name
_SAMPLES_OF_A_LEVEL = 8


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


def validate_file(path: Path, level: int | None = None) -> Validation:
    try:
        sources = read_sources(path)
        grammar = compile_grammar(sources) if level is None else _at_level(sources, level)
    except PolgenError as error:
        return Validation(list(error.diagnostics), None)
    result = validate(grammar)
    if result.report and level is None and grammar.has_questions and grammar.has_levels:
        result.diagnostics.extend(_faults_at_other_levels(sources))
    return result


def _at_level(sources: Sources, level: int) -> Grammar:
    return compile_grammar(sources, [(Source("--level", "level"), Source("--level", str(level)))])


def _faults_at_other_levels(sources: Sources) -> list[Diagnostic]:
    """From a few samples of each. They are warnings, since the grammar as it is written has none of them."""
    found: dict[object, Diagnostic] = {}
    for level in LEVELS:
        try:
            grammar = _at_level(sources, level)
            for number in range(_SAMPLES_OF_A_LEVEL):
                derive(grammar, ("validate", number)).release()
        except PolgenError as error:
            fault = next(problem for problem in error.diagnostics if problem.severity == "error")
            found.setdefault((fault.code, fault.span), fault.noting(f"that is at level {level}").as_warning())
    return list(found.values())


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
