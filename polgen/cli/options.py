"""Options that several commands have."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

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
    @click.option("--balance", is_flag=True, default=None, help="Make the classes equal in every split.")
    @click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="NAME=EXPR",
        callback=name_value_pairs,
        help="Replace a global's expression. May be repeated.",
    )
    @click.option("--level", type=int, metavar="N", help="A task's difficulty, from 1 to 5: --set level=N.")
    @click.option(
        "--where", multiple=True, metavar="EXPR", help="Keep only the samples for which this holds."
    )
    @click.option("--label", metavar="NAME", help="The label that is the class.  [default: the first]")
    @wraps(command)
    def with_overrides(**given: Any) -> None:
        from polgen.generation.recipes import Overrides

        if (level := given.pop("level")) is not None:
            if "level" in dict(given["settings"]):
                raise click.UsageError("--level cannot go with --set level=...")
            if level not in LEVELS:
                raise click.BadParameter(
                    f"{level} is not from 1 to 5; any other goes with --set", param_hint="--level"
                )
            given["settings"] += (("level", str(level)),)
        overrides = Overrides(**{name: given.pop(name) for name in Overrides._fields if name in given})
        command(overrides=overrides, **given)

    return with_overrides


workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="K",
    help="Processes to use.  [default: the usable cores; 1 for a small job]",
)


def format_option(purpose: str = "How to print.") -> Callable[[Command], Command]:
    choice = click.Choice(["text", "json"])
    return click.option("--format", "form", type=choice, default="text", help=purpose)


def writing_options(command: Command) -> Command:
    out = click.option("--out", required=True, type=PATH, metavar="DIR", help="The dataset's folder.")
    resume = click.option("--resume", is_flag=True, help="Finish, extend or mend the dataset in DIR.")
    overwrite = click.option(
        "--overwrite", is_flag=True, help="Replace the dataset in DIR, once the new one is complete."
    )
    return out(resume(overwrite(workers_option(command))))
