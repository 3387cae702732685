"""What `eval` and `problems` share: the options that choose problems."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from polgen.cli.console import report
from polgen.cli.options import comma_list, name_value_pairs


def selection_options(
    default_style: str, **n_option: Any
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The command gets them as one argument, `selection`, which also takes in a --split of its own."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @click.argument("tasks", metavar="TASK...", nargs=-1, required=True)
        @click.option(
            "-n",
            type=click.IntRange(1, 10**7),
            metavar="N",
            help="How many problems for each task, level and language.",
            **n_option,
        )
        @click.option(
            "--level", metavar="LEVELS", help="The levels of difficulty: 3, 1-5 or 1,3,5.  [default: all]"
        )
        @click.option(
            "--lang",
            default="en",
            metavar="CODE,...",
            callback=comma_list,
            help="The languages to ask in, such as en,zh.",
        )
        @click.option(
            "--style",
            type=click.Choice(["short", "choice", "reason"]),
            default=default_style,
            help="Ask for the answer alone, for an option's letter, or for reasoning and then the answer.",
        )
        @click.option(
            "--seed", type=int, default=0, metavar="SEED", help="The same seed gives the same problems."
        )
        @click.option(
            "--family", metavar="NAME,...", callback=comma_list, help="Only these kinds of question."
        )
        @click.option(
            "--set",
            multiple=True,
            metavar="NAME=EXPR",
            callback=name_value_pairs,
            help="Give one of the grammar's globals another value. May be repeated.",
        )
        @wraps(command)
        def with_selection(**given: Any) -> None:
            from polgen.evaluation.selection import select

            names = ("tasks", "n", "level", "lang", "style", "seed", "family", "split")
            chosen = {name: given.pop(name) for name in names if name in given}
            with warnings.catch_warnings(action="ignore"):  # they are printed as a command's are
                selection = select(**chosen, set=dict(given.pop("set")))
            report(selection.warnings)
            command(selection=selection, **given)

        return with_selection

    return decorate
