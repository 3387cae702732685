"""polgen judge"""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Any

import click

from polgen.cli import console
from polgen.cli.options import FILE, dataset_argument
from polgen.cli.serving import min_screening_option, port_option, screen_first_option, serve
from polgen.errors import Source, counted


def _sources(given: tuple[str, ...]) -> dict[str, Path]:
    sources = {}
    for text in given:
        name, _, file = text.partition("=")
        if not name.strip() or not file or not name.isprintable():
            raise click.UsageError(
                f"the source {text!r} is not NAME=FILE, such as 'mqa=run/predictions.jsonl'"
            )
        if name in sources:
            raise click.UsageError(f"two sources are named '{name}'")
        sources[name] = Path(file).expanduser()
    return sources


@click.command()
@dataset_argument
@click.argument("more", metavar="", nargs=-1)
@click.option(
    "--answers",
    metavar="NAME=FILE...",
    multiple=True,
    help="The answers to judge, each with a name: a file as 'polgen score' reads it, or a run of 'polgen eval'.",
)
@click.option(
    "--out",
    required=True,
    metavar="FILE",
    type=FILE,
    help="The file of JSON lines that replies are added to.",
)
@click.option(
    "--mode",
    type=click.Choice(["turing", "score", "answer"]),
    default="turing",
    help="What people do: say whether a person or a machine answered; score answers 0, 1 or 2; or answer.",
)
@click.option(
    "--split",
    metavar="NAME",
    help="Use only this split.  [default: those answered; test, with --mode answer]",
)
@click.option("--lang", metavar="CODE,...", help="Use only these languages.  [default: each person chooses]")
@click.option(
    "-n", "--questions", metavar="N", type=click.IntRange(1), help="Use only N questions, chosen at random."
)
@click.option("--per-judge", metavar="N", type=click.IntRange(1), help="Show each judge only N answers.")
@click.option(
    "--repeats",
    metavar="N",
    type=click.IntRange(2, 100),
    help="Have N groups of judges each judge every answer. The paper has 3.",
)
@click.option(
    "--screening",
    metavar="SHARE",
    type=click.FloatRange(0, 1),
    default=0.1,
    help="Add this many items with a known verdict for each answer shown, to catch careless judges.",
)
@screen_first_option("With --mode answer, test each person first on N other questions.")
@min_screening_option(
    "A person who gets less than this share of their screening right is replaced by the next."
)
@click.option("--briefing", metavar="FILE", type=FILE, help="Show this file's text with every question.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same questions in the same order.")
@port_option
def command(
    dataset: Path,
    more: tuple[str, ...],
    answers: tuple[str, ...],
    out: Path,
    mode: str,
    lang: str | None,
    screen_first: int,
    min_screening: float,
    briefing: Path | None,
    port: int | None,
    **options: Any,
) -> None:
    """Find out whether people can tell a model's answers from a person's: the Visual Turing Test.

    It serves a page and prints its address. Have people answer, then have others judge, then sum up:

    \b
      polgen judge data --mode answer -n 1000 --out human.jsonl
      polgen judge data --answers human=human.jsonl mqa=run/predictions.jsonl --out verdicts.jsonl
      polgen judge-report verdicts.jsonl

    DIR is a dataset with questions, or a run of 'polgen eval'. To measure people's accuracy and time on
    tasks, use 'polgen eval-people'.

    Every reply is on disk at once. Stop with Ctrl-C, and run the same command to go on.
    """
    from polgen.append_log import AppendLog
    from polgen.judge.answering import AnswerSession
    from polgen.judge.assignment import group_size
    from polgen.judge.judging import VerdictSession
    from polgen.judge.question_sets import open_questions
    from polgen.judge.sessions import Session
    from polgen.judge.sharing import Screening
    from polgen.judge.study import Study, StudySettings

    sources = _sources(answers + more)
    if mode == "answer" and (sources or options["per_judge"] or options["repeats"]):
        raise click.UsageError(
            "--mode answer takes no --answers, --per-judge or --repeats: people share the questions"
        )
    if mode != "answer" and not sources:
        raise click.UsageError("give at least one source to judge, as --answers NAME=FILE")
    if mode != "answer" and screen_first:
        raise click.UsageError("--screen-first needs --mode answer; judges are screened by --screening")
    if not 0 <= options["screening"] <= 1:
        raise click.UsageError("--screening must be from 0 to 1")
    languages = [code.strip() for code in lang.split(",")] if lang else []
    rules = Source.read(briefing).text.strip() if briefing else ""
    study = Study(open_questions(dataset), sources, StudySettings(lang=languages, **options), rules)
    console.report(study.warnings)

    def extent(code: str) -> str:
        judges = group_size(study, code) * (options["repeats"] or 1) if sources else 1
        return f"{counted(len(study.questions[code]), 'question')} in {code}" + f" for {judges} judges" * (
            judges > 1
        )

    with closing(AppendLog(out, "judge")) as log:
        session: Session = (
            AnswerSession(study, log, Screening(screen_first, min_screening))
            if mode == "answer"
            else VerdictSession(study, mode, log, min_screening)
        )
        serve(session, port, ", ".join(map(extent, study.questions)), out)
