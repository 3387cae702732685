"""polgen questions"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from polgen.cli.console import progress, report, table
from polgen.cli.options import PATH, comma_list, dataset_argument, workers_option
from polgen.errors import counted, listing

if TYPE_CHECKING:
    from polgen.questions.job import Outcome


def _languages(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> list[str]:
    from polgen.questions.vocabulary_files import LANGUAGE_CODE

    codes = list(comma_list(context, parameter, given) or ())
    for code in codes:
        if not LANGUAGE_CODE.fullmatch(code):
            raise click.BadParameter(f"'{code}' is not a language code such as en, zh or pt-BR")
    return codes


@click.command()
@dataset_argument
@click.option(
    "--lang",
    "languages",
    multiple=True,
    callback=_languages,
    metavar="CODES",
    help="The languages, separated by commas.  [default: en,zh; en for a world with no Chinese words]",
)
@click.option(
    "--per-image",
    type=click.IntRange(min=1),
    default=5,
    metavar="K",
    help="How many automatic questions to ask about each picture.",
)
@click.option("--seed", type=int, default=0, metavar="SEED", help="Decides which questions are asked.")
@click.option(
    "--words",
    multiple=True,
    type=PATH,
    metavar="FILE",
    help="A word file (NAME.LANG.yaml or NAME.questions.yaml) that adds to the dataset's own. May be repeated.",
)
@click.option("--automatic", is_flag=True, help="For a task, add automatic questions to its own.")
@workers_option
def command(
    dataset: Path,
    languages: list[str],
    per_image: int,
    seed: int,
    words: tuple[Path, ...],
    automatic: bool,
    workers: int | None,
) -> None:
    """Add questions and exact answers to the dataset in DIR.

    A task has its own questions, which are the labels that have wording in its grammar. Any other
    grammar gets automatic questions about its parts: their colours, counts, positions and so on.

    They go to DIR/questions/SPLIT.jsonl, a line for each question and language, and replace any earlier ones.

    \b
      polgen questions data
      polgen questions data --lang en --per-image 10
    """
    from polgen.dataset.reader import DatasetFolder
    from polgen.questions.job import Request, write_questions

    folder = DatasetFolder(dataset)
    with progress("Asking", folder.manifest["count"]) as advance:
        outcome = write_questions(
            folder, Request(languages, per_image, seed, words, workers, automatic), advance
        )
    _print_summary(outcome, dataset)
    report([*outcome.all_warnings(per_image)])


def _print_summary(outcome: Outcome, dataset: Path) -> None:
    splits, tally = outcome.record["splits"], outcome.tally
    total = sum(splits.values())
    where = click.format_filename(dataset / "questions")
    click.echo(f"{counted(total, 'question')} in {listing(outcome.record['languages'])} in {where}\n")
    rows: list[list[object]] = [["family", *splits, "total"]]
    for family in outcome.families:
        counts = [tally[split, family] for split in splits]
        rows.append([family, *counts, sum(counts)])
    click.echo(table([*rows, ["total", *splits.values(), total]]))
