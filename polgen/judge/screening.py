"""Whether a judge's verdicts can be trusted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from polgen.judge.verdicts import Verdict

FEWEST_SCREENING_ITEMS = 4
_FEWEST_ALIKE = 6  # a careful judge may well give fewer in a row


def failures(verdicts: Sequence[Verdict], least: float) -> Iterator[str]:
    """Why the judge who gave these, all in one mode, fails. With `least` 0, nobody does."""
    marks = [own["verdict"] == own["expected"] for own in verdicts if own["source"] is None]
    if not marks or not least:
        return
    mode = verdicts[0]["mode"]
    if sum(marks) / len(marks) < least:
        yield f"{sum(marks)} of {len(marks)} screening items right in {mode}, under {100 * least:g}%"
    # Every screening item of 'turing' is a machine's, so always saying so would pass.
    given, sources = {own["verdict"] for own in verdicts}, {own["source"] for own in verdicts} - {None}
    if len(given) == 1 and len(sources) > 1 and len(verdicts) >= _FEWEST_ALIKE:
        yield f"said '{given.pop()}' all {len(verdicts)} times in {mode}"
