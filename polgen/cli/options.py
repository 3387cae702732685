"""Options that several commands have."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def name_value_pairs(context: click.Context, parameter: click.Parameter, texts: Any) -> list[tuple[str, str]]:
    pairs = []
    for text in texts.split(",") if isinstance(texts, str) else texts or ():
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or not value:
            raise click.BadParameter(f"'{text}' should be written as {parameter.metavar}")
        pairs.append((name, value))
    return pairs


set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=EXPR",
    callback=name_value_pairs,
    help="Replace a global's expression. May be repeated.",
)
where_option = click.option(
    "--where", multiple=True, metavar="EXPR", help="Keep only the samples for which this holds."
)
label_option = click.option(
    "--label", metavar="NAME", help="The label that is the class.  [default: the first]"
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="K",
    help="Processes to use.  [default: the usable cores; 1 for a small job]",
)


def format_option(purpose: str = "How to print.") -> Callable[[Command], Command]:
    choice = click.Choice(["text", "json"])
    return click.option("--format", "form", type=choice, default="text", show_default=True, help=purpose)
