"""Turns what the trials never saw into errors and warnings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from polgen.analysis.enumeration import Enumerator
from polgen.analysis.probing import pursue
from polgen.analysis.survey import Survey
from polgen.analysis.trials import Trials
from polgen.derivation.recording import choices_note
from polgen.errors import Diagnostic, Span, counted
from polgen.language.check.labels import case_clash
from polgen.language.check.recursion import parts_by_symbol, reachable
from polgen.language.flow import GEOMETRY, Fact
from polgen.language.grammar import Grammar, Require, Rule, When, steps_within
from polgen.language.limits import MAX_ATTEMPTS
from polgen.names import case_clashes

_LOW_ACCEPTANCE = 0.2
_RARE = 0.02
_TRIES_TO_TELL = 200
_PURSUIT_WORK = 15_000_000
_FAILURES_THAT_CONVINCE = 1000
_SAME_FAILURES_THAT_CONVINCE = 20


def nothing_accepted(trials: Trials, survey: Survey) -> Diagnostic:
    error = survey.rejections.as_error()
    first = next(trial for reason, trial in trials.first_rejections.items() if reason.span == error.span)
    if not survey.is_random:
        return error.noting("nothing that leads there is random")
    if trials.accepted_rules:
        error = replace(error, message=error.message.replace("never", "almost never"))
    choices = [
        note.replace("the choices", "some choices")
        for note in choices_note(trials.grammar, first.draws, error)
    ]
    return error.noting(f"none of {counted(survey.attempts, 'sampled attempt')} was accepted", *choices)


def conditions_never_met(enumerator: Enumerator) -> Iterator[Diagnostic]:
    """The rings, requires and ensures that were reached and never held, however hard they were tried."""
    trials, flow = enumerator.trials, enumerator.grammar.flow
    deliberate = _deliberate_rejections(trials.grammar)
    suspects = [
        (reason, trial)
        for reason, trial in trials.first_rejections.items()
        if reason.kind in ("ring", "require", "ensure") and reason.span not in trials.held | deliberate
    ]
    for reason, trial in suspects:
        reads = flow.read_at(reason.span) if reason.kind != "ring" else [GEOMETRY]
        exhaustive = enumerator.cover(reads).exhaustive
        failures, details = pursue(trials, trial, reason.span, trials.held, _PURSUIT_WORK / len(suspects))
        if reason.span in trials.held:
            continue
        assert trial.rejected
        error = reason.as_error(trial.rejected.detail)
        error = error.noting(f"it failed in all {counted(failures, 'attempt')} that reached it")
        error = error.noting(*choices_note(trials.grammar, trial.draws, error))
        if reason.kind == "ring":
            convincing = _SAME_FAILURES_THAT_CONVINCE if len(details) == 1 else _FAILURES_THAT_CONVINCE
            is_sure = failures >= convincing
        else:  # among discrete draws, one rare combination may be just what the author wants
            causes = flow.behind(reads)
            bearing = (draw for draw in trial.draws if draw.site in causes or GEOMETRY in causes)
            is_sure = failures >= _FAILURES_THAT_CONVINCE and any(draw.count is None for draw in bearing)
        error = error.noting(*_only_sampled(exhaustive))
        yield error if exhaustive or is_sure else error.as_warning()


def rules_never_seen(trials: Trials, exhaustive: bool) -> Iterator[Diagnostic]:
    grammar = trials.grammar
    rejected = [rule for rule in trials.tried_rules if rule not in trials.accepted_rules]
    for rule in rejected:
        pursue(
            trials,
            trials.tried_rules[rule],
            rule,
            trials.accepted_rules,
            _PURSUIT_WORK / 5 / len(rejected),
        )
    used = reachable({grammar.start.symbol}, parts_by_symbol(grammar.symbols.values()))
    for symbol in grammar.symbols.values():
        if symbol in used and symbol.span.source is grammar.sources.main:
            for rule in symbol.rules:
                if rule not in trials.accepted_rules and not _waits_for_a_level(trials, rule):
                    message = f"rule '{rule.name}' of '{symbol.name}' never occurs"
                    notes = (_why_not(trials, rule), *_only_sampled(exhaustive))
                    yield Diagnostic("rule-never-occurs", message, rule.span, None, notes, "warning")


def classes_never_seen(trials: Trials, exhaustive: dict[str, bool]) -> Iterator[Diagnostic]:
    grammar = trials.grammar
    for label in grammar.labels:
        is_class = label is grammar.class_label
        for value, span in label.declared.items():
            if value not in trials.values[label.name] and (is_class or label.value.span == label.span):
                what = f"class '{value}'" if is_class else f"value '{value}' of label '{label.name}'"
                notes = _only_sampled(exhaustive[label.name])
                yield Diagnostic("class-never-occurs", f"{what} never occurs", span, None, notes, "warning")


def classes_that_clash(trials: Trials) -> Iterator[Diagnostic]:
    label = trials.grammar.class_label
    for name, other in case_clashes(sorted(trials.values[label.name])):
        yield case_clash(name, other, label.declared.get(name, label.span))


def low_acceptance(survey: Survey) -> Iterator[Diagnostic]:
    rate = survey.accepted / survey.attempts
    if 0 < rate < _LOW_ACCEPTANCE and survey.rejections.counts:
        reason, count = survey.rejections.counts.most_common(1)[0]
        message = f"the acceptance rate is only {rate * 100:.2g}%, mainly because {reason.wording()}"
        notes = [f"that ended {count:,} of {counted(survey.attempts, 'sampled attempt')}"]
        if rate * MAX_ATTEMPTS < 20:
            notes.append("at this rate a large dataset may need a higher --max-attempts")
        hint = "rejection is slow, and moves the odds: draw what is wanted directly, or use 'ensure'"
        yield Diagnostic("low-acceptance", message, reason.span, hint, tuple(notes), "warning")


def rare_ensures(trials: Trials) -> Iterator[Diagnostic]:
    """The tries of a block go to its first `ensure`, and those that pass go on to the next."""
    for span, tries in trials.ensure_tries.items():
        met = tries - trials.ensure_failures[span]
        if span in trials.held and tries >= _TRIES_TO_TELL and met < tries * _RARE:
            note = f"it held in {met:,} of {counted(tries, 'try', 'tries')}"
            rate = (
                f"about once in {float(f'{tries / met:.2g}'):,.0f}" if met else f"less than once in {tries:,}"
            )
            hint = (
                "each failure runs the whole block again: draw what is wanted, or ensure it in a smaller nape"
            )
            message = f"'{span.brief()}' is rarely met: {rate} tries"
            yield Diagnostic("rare-ensure", message, span, hint, (note,), "warning")


def _waits_for_a_level(trials: Trials, rule: Rule) -> bool:
    """A task is validated at one level, and may keep a rule for others."""
    if rule in trials.tried_rules or rule.guard is None:
        return False
    return Fact("global", None, "level") in trials.grammar.flow.behind(rule.guard.reads)


def _why_not(trials: Trials, rule: Rule) -> str:
    if (trial := trials.tried_rules.get(rule)) and trial.rejected:
        reason = trial.rejected.reason
        return f"when it is taken, {reason.wording()} (line {reason.span.line})"
    if rule.weight.constant and not rule.weight.constant.value:
        return "its weight is 0"
    return "it is never reached with its 'when' true" if rule.guard else "it is never reached"


def _only_sampled(exhaustive: bool) -> tuple[str, ...]:
    return () if exhaustive else ("this comes from sampling, and is no proof",)


def _deliberate_rejections(grammar: Grammar) -> set[Span]:
    """`when unwanted { require false }` is a way to write a condition."""
    rules = [rule for symbol in grammar.symbols.values() for rule in symbol.rules]
    blocks = [step.block for rule in rules for step in steps_within(rule.block) if isinstance(step, When)]
    return {
        step.span
        for block in blocks
        for step in block.steps
        if isinstance(step, Require) and step.test.constant
    }
