from __future__ import annotations

import shlex

import click


@click.command("init")
@click.argument("name")
def command(name: str) -> None:
    """Start a new world from a small working one: NAME/NAME.plex and its pixmaps.

    NAME may be a path. No file is ever overwritten.
    """
    from polgen.starter import write_starter

    grammar, *pixmaps = write_starter(name)
    shown = click.format_filename(grammar)
    word = shlex.quote(f"./{shown}" if shown.startswith("-") else shown)
    click.echo(f"Wrote {shown} and, beside it, {', '.join(path.name for path in pixmaps)}. Next:\n")
    click.echo(f"  polgen preview {word} --out sheet.png")
    click.echo(f"  polgen validate {word}")
    click.echo(f"  polgen generate {word} -n 1000 --out data")
