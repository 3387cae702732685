from __future__ import annotations

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from polgen.cli.console import report, say, table
from polgen.cli.options import format_option
from polgen.errors import counted, printable

if TYPE_CHECKING:
    from polgen.analysis.validation import Report, Validation

_MOST_CLASSES_SHOWN = 20


@click.command("validate")
@click.argument("grammars", metavar="GRAMMAR...", nargs=-1, required=True)
@click.option(
    "--level", type=click.IntRange(1, 5), metavar="N", help="The level at which to check a task in full."
)
@format_option("json prints the faults and the reports in a form for editors.")
def command(grammars: tuple[str, ...], level: int | None, form: str) -> None:
    """Find the faults in a grammar, or describe it if it has none.

    GRAMMAR is a .plex file, a recipe, or a name from 'polgen list'. This checks its names, types,
    points and files, and its word files. It then runs the grammar to find faults that only rare
    choices would reach. It exits with 1 if there is an error.

    \b
      polgen validate garden/garden.plex
      polgen validate clock --level 5
    """
    from polgen.api.validation import validation_of

    results = []
    for name in grammars:
        results.append((name, result := validation_of(name, level)))
        if form == "text":
            _print(name, result)
    if form == "json":
        diagnostics = [problem.to_json() for _, result in results for problem in result.diagnostics]
        summaries = [_summary(name, result.report) for name, result in results]
        click.echo(json.dumps({"diagnostics": diagnostics, "grammars": summaries}, indent=2))
    if not all(result.report for _, result in results):
        raise click.exceptions.Exit(1)


def _summary(name: str, found: Report | None) -> dict[str, Any]:
    details = found and asdict(found) | {
        "structures": found.structures._asdict(),
        "drifts": [drift._asdict() for drift in found.drifts],
    }
    return {"file": name, "valid": found is not None, "report": details}


def _print(name: str, result: Validation) -> None:
    report(result.diagnostics)
    warnings = sum(problem.severity == "warning" for problem in result.diagnostics)
    errors = len(result.diagnostics) - warnings
    with_warnings = f", {counted(warnings, 'warning')}" if warnings else ""
    if result.report is None:
        say(f"{printable(name)} is not valid: {counted(errors, 'error')}{with_warnings}")
    else:
        click.echo(
            f"{printable(name)} is valid{with_warnings}\n{table(_rows(result.report), left=2, indent='  ')}"
        )


def _rows(found: Report) -> list[tuple[str, str]]:
    from polgen.analysis.validation import GUARDS

    kind, number = found.structures
    structures = {"exact": f"{number or 0:,}", "at least": f"at least {number or 0:,}"}.get(kind, kind)
    accepted = round(found.acceptance_rate * found.attempts)
    how = "enumerated" if found.classes_are_enumerated else f"from {counted(accepted, 'sample')}"
    rows = [
        ("symbols", f"{counted(found.primitives, 'primitive')}, {counted(found.napes, 'nape')}"),
        ("rules", f"{found.rules:,}"),
        ("structures", structures),
        ("acceptance", f"{_percent(found.acceptance_rate)} of {counted(found.attempts, 'attempt')}"),
        ("classes", f"by {found.class_label}, {how}"),
    ]
    classes = list(found.classes.items())
    rows += [
        ("", f"{_percent(share) if share else 'rare':>6}  {name}")
        for name, share in classes[:_MOST_CLASSES_SHOWN]
    ]
    if len(classes) > _MOST_CLASSES_SHOWN:
        rows.append(("", f"and {len(classes) - _MOST_CLASSES_SHOWN:,} more"))
    for position, (symbol, rule, declared, real) in enumerate(found.drifts):
        moved = f"rule '{rule}' of '{symbol}': {_percent(declared)} by its weight, {_percent(real)} after rejection"
        rows.append(("" if position else "moved", moved))

    def named(names: list[str]) -> str:
        return ", ".join("the rules' guards" if name == GUARDS else name for name in names)

    if found.enumerated:
        rows.append(("enumerated", f"every choice behind {named(found.enumerated)}"))
    if found.sampled:
        rows.append(("sampled", f"{named(found.sampled)}, in {counted(found.derivations, 'derivation')}"))
    return rows


def _percent(share: float) -> str:
    return f"{share:.1%}" if share >= 0.001 else f"{share * 100:.2g}%"
