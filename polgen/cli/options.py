"""Options that several commands have."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from polgen.errors import PolgenError
from polgen.language.limits import LEVELS

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)
FILE = click.Path(path_type=Path, dir_okay=False)

dataset_argument = click.argument("dataset", metavar="DIR", type=PATH)


def comma_list(context: click.Context, parameter: click.Parameter, given: Any) -> tuple[str, ...] | None:
    """Each name once, from an option that may be repeated or not."""
    if given is None:
        return None
    texts = [given] if isinstance(given, str) else given
    names = tuple(dict.fromkeys(name.strip() for text in texts for name in text.split(",")))
    if not all(names):
        raise click.BadParameter(f"'{','.join(texts)}' should be written as {parameter.metavar}")
    return names


def name_value_pairs(
    context: click.Context, parameter: click.Parameter, texts: Any
) -> tuple[tuple[str, str], ...]:
    pairs = []
    for text in texts.split(",") if isinstance(texts, str) else texts or ():
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or not value:
            raise click.BadParameter(f"'{text}' should be written as {parameter.metavar}")
        pairs.append((name, value))
    return tuple(pairs)


def sample_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that choose a grammar's samples. The command gets them as one argument, `overrides`,
    which also takes in any option of its own that is named as a field of `Overrides` is."""

    @click.option(
        "--seed", type=int, metavar="SEED", help="The same seed gives the same samples.  [default: 0]"
    )
    @click.option(
        "--balance", is_flag=True, default=None, help="Make the classes equally common in every split."
    )
    @click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="NAME=EXPR",
        callback=name_value_pairs,
        help="Give one of the grammar's globals another value. May be repeated.",
    )
    @click.option("--level", type=int, metavar="N", help="A task's difficulty, from 1 to 5.")
    @click.option(
        "--where", multiple=True, metavar="EXPR", help="Keep only the samples that meet this condition."
    )
    @click.option("--label", metavar="NAME", help="The label to use as the class.  [default: the first]")
    @wraps(command)
    def with_overrides(**given: Any) -> None:
        from polgen.generation.recipes import Overrides

        if (level := given.pop("level")) is not None:
            if "level" in dict(given["settings"]):
                raise click.UsageError("--level cannot go with --set level=...")
            if level not in LEVELS:
                raise click.BadParameter(
                    f"{level} is not from 1 to 5; for another, use --set level={level}", param_hint="--level"
                )
            given["settings"] += (("level", str(level)),)
        overrides = Overrides(**{name: given.pop(name) for name in Overrides._fields if name in given})
        try:
            command(overrides=overrides, **given)
        except PolgenError as error:
            # The fault would point into a --set that the user did not write.
            if level is None or error.diagnostics[0].message != "there is no global 'level'":
                raise
            hint = "leave out --level, or choose a task from 'polgen list'; levels come from a 'global level'"
            raise PolgenError("this grammar has no levels", hint=hint) from None

    return with_overrides


workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="K",
    help="Processes to use.  [default: the usable cores; 1 for a small job]",
)


def format_option(purpose: str = "Print for a reader, or as JSON.") -> Callable[[Command], Command]:
    choice = click.Choice(["text", "json"])
    return click.option("--format", "form", type=choice, default="text", help=purpose)


def writing_options(command: Command) -> Command:
    out = click.option(
        "--out", required=True, type=PATH, metavar="DIR", help="The folder to write the dataset to."
    )
    resume = click.option("--resume", is_flag=True, help="Finish, extend or repair the dataset in DIR.")
    overwrite = click.option(
        "--overwrite", is_flag=True, help="Replace the dataset in DIR, once the new one is complete."
    )
    return out(resume(overwrite(workers_option(command))))
