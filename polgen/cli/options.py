"""Options that several commands have."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="K",
    help="Processes to use.  [default: the usable cores; 1 for a small job]",
)


def format_option(purpose: str = "How to print.") -> Callable[[Command], Command]:
    choice = click.Choice(["text", "json"])
    return click.option("--format", "form", type=choice, default="text", show_default=True, help=purpose)
