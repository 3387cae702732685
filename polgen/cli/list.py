from __future__ import annotations

import click

from polgen import bundled
from polgen.bundled import summary
from polgen.cli.console import table


@click.command("list")
def command() -> None:
    """List the bundled worlds, recipes and tasks.

    Give any of these names where a command takes a GRAMMAR. The tasks are in groups called suites.
    'polgen eval' and 'polgen problems' also take a suite's name, or 'all' for every task.
    """
    for heading, files in {"Grammars": bundled.grammars(), "Recipes": bundled.recipes()}.items():
        rows = [(name, summary(path)) for name, path in files.items()]
        click.echo(f"{heading}\n{table(rows, left=2, indent='  ')}\n")
    tasks = bundled.tasks()
    for suite, names in bundled.suites().items():
        if suite != "all":
            rows = [(name, summary(tasks[name])) for name in names]
            click.echo(f"Tasks of the suite '{suite}'\n{table(rows, left=2, indent='  ')}\n")
    click.echo(f"Their files are in {click.format_filename(bundled.GRAMMARS)}")
