"""Makes attempts until one is accepted, within the limits on attempts and on work."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from polgen.derivation.attempt import Derivation, attempt
from polgen.derivation.draws import Sampling, key_of
from polgen.derivation.recording import Recording, choices_note
from polgen.derivation.rejection import Reason, Rejected
from polgen.derivation.screening import screen_for
from polgen.errors import Diagnostic, PolgenError, Span, counted
from polgen.language.grammar import Grammar
from polgen.language.limits import MAX_ATTEMPTS, WORK_BUDGET
from polgen.language.runtime import OutOfWork, Run
from polgen.scene import Value


class Rejections:
    """Why attempts were thrown away."""

    def __init__(self) -> None:
        self.counts: Counter[Reason] = Counter()
        self.details: dict[Reason, str | None] = {}

    def add(self, rejected: Rejected) -> None:
        self.counts[rejected.reason] += 1
        self.details.setdefault(rejected.reason, rejected.detail)

    @property
    def oversize(self) -> int:
        return sum(count for reason, count in self.counts.items() if reason.is_oversize)

    def as_error(self) -> Diagnostic:
        """Blames the reason that attempts met last, which none got past; among equals, the commonest."""
        reasons = [reason for reason, _ in self.counts.most_common()]
        blamed = max(reasons, key=lambda reason: reason.stage)
        shares = [
            f"{reason.wording()} in {counted(self.counts[reason], 'attempt')} (line {reason.span.in_file().line})"
            for reason in reasons[:3]
        ]
        return blamed.as_error(self.details[blamed]).noting(*(shares if len(shares) > 1 else []))


def derive(
    grammar: Grammar,
    address: tuple[object, ...],
    *,
    pinned: Mapping[str, Value] | None = None,
    wanted: str | None = None,
    max_attempts: int = MAX_ATTEMPTS,
    rejections: Rejections | None = None,
) -> Derivation:
    """The sample at an address, such as a seed, a split and a place in it. `wanted` is its class."""
    pinned = pinned or {}
    rejections = rejections or Rejections()
    screen = None if wanted is None else screen_for(grammar)
    work = budget = WORK_BUDGET * max(1, max_attempts / MAX_ATTEMPTS)
    for number in range(max_attempts):
        key = key_of(*address, number)
        run = Run(Sampling(), work)
        try:
            if screen:
                if screen.class_of(run, key, pinned) not in (wanted, None):
                    raise Rejected(Reason("class", grammar.class_label.span))
                run = Run(Sampling(), work)
            return attempt(grammar, run, key, pinned, wanted)
        except Rejected as rejected:
            rejections.add(rejected)
            work = run.work
            if not run.draws.made:
                raise PolgenError(
                    rejections.as_error().noting("nothing that leads there is random")
                ) from None
        except OutOfWork as stop:
            if work < budget / 2 and not run.retrying:
                note = f"the budget of work for one sample ran out after {counted(number, 'attempt')}"
                raise PolgenError(rejections.as_error().noting(note)) from None
            raise PolgenError(out_of_work(run, stop.span)) from None
        except PolgenError as error:
            recording = Recording()
            with suppress(PolgenError):
                attempt(grammar, Run(recording, work), key, pinned, wanted)
            raise error.noting(*choices_note(grammar, recording.draws, error.diagnostics[0])) from None
    note = f"gave up after {counted(max_attempts, 'attempt')}; if it is only rare, raise --max-attempts"
    raise PolgenError(
        rejections.as_error().noting(*([f"the class wanted is '{wanted}'"] if wanted else []), note)
    )


def out_of_work(run: Run, span: Span) -> Diagnostic:
    if run.retrying:
        ensure, tries = run.retrying
        note = f"it failed {counted(tries, 'time')} for one node, and then the budget of work ran out"
        met = run.tries[ensure] - run.failures[ensure]
        if not met:
            return Reason("ensure", ensure).as_error(note)
        message = f"'{ensure.brief()}' is met too rarely: in {met:,} of {counted(run.tries[ensure], 'try', 'tries')}"
        return Diagnostic(
            "rare-ensure", message, ensure, notes=("the budget of work for one sample ran out",)
        )
    message = f"one sample takes more than {WORK_BUDGET:,} steps of work, which is the limit"
    return Diagnostic("too-much-work", message, span, "the work ran out here: look for a large loop or count")
