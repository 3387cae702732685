from __future__ import annotations

import shlex

import click


@click.command("init")
@click.argument("name")
@click.option("--task", "is_task", is_flag=True, help="Start a task, with a question and five levels.")
def command(name: str, is_task: bool) -> None:
    """Write a small working grammar for you to change, as NAME/NAME.plex.

    It is a world of potted plants made from four images, or with --task a reasoning task.
    NAME may be a path. No file is ever overwritten.

    \b
      polgen init garden
      polgen init --task arrows
    """
    from polgen.starter import write_starter

    grammar, *pixmaps = write_starter(name, is_task)
    shown = click.format_filename(grammar)
    word = shlex.quote(f"./{shown}" if shown.startswith("-") else shown)
    beside = f" and, beside it, {', '.join(path.name for path in pixmaps)}" if pixmaps else ""
    click.echo(f"Wrote {shown}{beside}. Next:\n")
    click.echo(f"  polgen preview {word} --out sheet.png")
    click.echo(f"  polgen validate {word}")
    click.echo(f"  polgen generate {word}{' --level 3' * is_task} -n 1000 --out data")
