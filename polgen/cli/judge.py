"""polgen judge"""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Any

import click

from polgen.cli import console
from polgen.cli.options import FILE, dataset_argument
from polgen.errors import Diagnostic, counted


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
    help="Each source of answers, as 'polgen score' reads it, or a run of 'polgen eval'.",
)
@click.option(
    "--out", required=True, metavar="VERDICTS", type=FILE, help="The file to add to, as JSON lines."
)
@click.option(
    "--mode",
    type=click.Choice(["turing", "score", "answer"]),
    default="turing",
    help="Say person or machine; score answers 0, 1 or 2; or answer the questions.",
)
@click.option(
    "--split", metavar="NAME", help="Take only this split.  [default: those answered; to answer, test]"
)
@click.option("--lang", metavar="CODE,...", help="Take only these languages.  [default: each judge chooses]")
@click.option(
    "-n", "--questions", metavar="N", type=click.IntRange(1), help="Take only N questions, at random."
)
@click.option("--per-judge", metavar="N", type=click.IntRange(1), help="Show each judge only N answers.")
@click.option(
    "--screening",
    metavar="SHARE",
    type=click.FloatRange(0, 1),
    default=0.1,
    help="Screening items to add, for each answer shown.",
)
@click.option("--seed", type=int, default=0, help="Decides the questions and their order.")
@click.option(
    "--port",
    metavar="PORT",
    type=click.IntRange(0, 65535),
    help="The port on 127.0.0.1.  [default: a free one]",
)
def command(
    dataset: Path,
    more: tuple[str, ...],
    answers: tuple[str, ...],
    out: Path,
    mode: str,
    lang: str | None,
    port: int | None,
    **options: Any,
) -> None:
    """Serve the Visual Turing Test to human judges, and print its address.

    \b
      polgen judge data --mode answer -n 1000 --out human.jsonl
      polgen judge data --answers human=human.jsonl mqa=run/predictions.jsonl --out verdicts.jsonl

    DIR is a dataset with questions, or a run of 'polgen eval'.
    Every reply is on disk at once. Stop with Ctrl-C, and run the same command to go on.
    """
    from polgen.judge.question_sets import open_questions
    from polgen.judge.server import JudgeServer
    from polgen.judge.service import JudgeService
    from polgen.judge.study import Study, StudySettings

    sources = _sources(answers + more)
    if mode == "answer" and (sources or options["per_judge"]):
        raise click.UsageError("--mode answer takes no --answers or --per-judge: people share the questions")
    if mode != "answer" and not sources:
        raise click.UsageError("give at least one source to judge, as --answers NAME=FILE")
    if not 0 <= options["screening"] <= 1:
        raise click.UsageError("--screening must be from 0 to 1")
    languages = [code.strip() for code in lang.split(",")] if lang else []
    study = Study(open_questions(dataset), sources, StudySettings(lang=languages, **options))
    console.report(study.warnings)
    with closing(JudgeService(study, mode, out)) as service, JudgeServer(service, port or 0, _warn) as server:
        counts = ", ".join(
            f"{counted(len(own), 'question')} in {code}" for code, own in study.questions.items()
        )
        console.say(f"{counts}. Open this address in a browser, and stop with Ctrl-C.")
        try:
            click.echo(server.url)
            server.serve_forever()
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"every reply is in '{out}'; the same command goes on") from None


def _warn(message: str) -> None:
    console.report([Diagnostic("judge", message).as_warning()])
