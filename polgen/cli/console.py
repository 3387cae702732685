"""Printing. Results go to standard output; progress and diagnostics go to standard error."""

from __future__ import annotations

import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

import click

from polgen.errors import Diagnostic, display_width, printable

_MOST_DIAGNOSTICS = 100
_SECONDS_BETWEEN_REDRAWS = 0.1


def say(text: str) -> None:
    with suppress(BrokenPipeError):
        click.echo(text, err=True, color=False if os.environ.get("NO_COLOR") else None)


def report(diagnostics: Sequence[Diagnostic]) -> None:
    for diagnostic in diagnostics[:_MOST_DIAGNOSTICS]:
        say(_colored(diagnostic) + "\n" * (diagnostic.span is not None))
    if len(diagnostics) > _MOST_DIAGNOSTICS:
        say(f"... and {len(diagnostics) - _MOST_DIAGNOSTICS:,} more")


def warn(warning: Diagnostic) -> None:
    report([warning])


def _colored(diagnostic: Diagnostic) -> str:
    severity = f"{diagnostic.severity}:"
    color = "red" if diagnostic.severity == "error" else "yellow"
    text = str(diagnostic).replace(severity, click.style(severity, fg=color, bold=True), 1)
    return re.sub(r"(?m)(?<=[| ] )\^+$", lambda carets: click.style(carets[0], fg=color, bold=True), text)


def print_report(form: str, data: object, paragraphs: Iterable[str]) -> None:
    """As --format asks."""
    click.echo(json.dumps(data, indent=2, ensure_ascii=False) if form == "json" else "\n\n".join(paragraphs))


def table(rows: Iterable[Sequence[object]], *, left: int = 1, indent: str = "") -> str:
    """Columns of plain text. The first `left` are set left, and the others right."""
    cells = [[printable(f"{cell:,}" if type(cell) is int else str(cell)) for cell in row] for row in rows]
    widths = [max(map(display_width, column)) for column in zip(*cells, strict=True)]

    def padded(position: int, text: str) -> str:
        padding = " " * (widths[position] - display_width(text))
        return text + padding if position < left else padding + text

    return "\n".join((indent + "  ".join(map(padded, range(len(row)), row))).rstrip() for row in cells)


def first_rows(rows: Sequence[Sequence[object]], most: int) -> Sequence[Sequence[object]]:
    """Those past `most` become one row that counts them."""
    more = rows[most:]
    return [*rows[:most], [f"({len(more):,} more)", *[""] * len(more[0][1:])]] if more else rows


@contextmanager
def progress(title: str, total: int, unit: str = "samples") -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each amount done. There is a bar on a terminal, and none in a pipe."""
    if not sys.stderr.isatty():
        yield lambda amount: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=24),
        bars.MofNCompleteColumn(),
        bars.TextColumn("{task.fields[rate]}", markup=False),
        bars.TimeRemainingColumn(),
        bars.TextColumn("left"),
    )
    # No thread redraws it, so that workers can still be forked.
    with bars.Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(title, total=total, rate="")
        redrawn = 0.0

        def advance(amount: int) -> None:
            nonlocal redrawn
            bar.advance(task, amount)
            if bar.finished or time.monotonic() - redrawn > _SECONDS_BETWEEN_REDRAWS:
                speed = bar.tasks[0].speed
                bar.update(
                    task, rate=f"{speed:,.{2 * (speed < 10)}f} {unit}/s" if speed else "", refresh=True
                )
                redrawn = time.monotonic()

        yield advance
