"""polgen score"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from polgen.cli import console
from polgen.cli.options import format_option
from polgen.errors import PolgenError, counted, listing, printable

_MOST_GROUPS = 60
_MOST_NAMED_COLUMNS = 6


@click.command()
@click.argument("dataset", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("predictions", type=click.Path(path_type=Path))
@click.option(
    "--split", metavar="NAME,...", multiple=True, help="Score these splits.  [default: those predicted]"
)
@click.option(
    "--lang", metavar="CODE,...", multiple=True, help="Score these languages.  [default: those predicted]"
)
@click.option(
    "--skip-missing", is_flag=True, help="Leave out what has no prediction, instead of counting it as wrong."
)
@click.option(
    "--by",
    metavar="NAME",
    help="Also give the accuracy for each class with each value of this global or label.",
)
@click.option(
    "--against",
    type=click.Choice(["given", "true"]),
    default="given",
    show_default=True,
    help="If the dataset has label noise, score against the noisy class (given) or the real one (true).",
)
@click.option(
    "--column", metavar="NAME", help="The column that holds the predictions.  [default: label, or answer]"
)
@click.option(
    "--strict", is_flag=True, help="Accept only the answer alone, or after 'Answer:', as polgen.reward does."
)
@click.option(
    "--verdicts",
    "verdicts_path",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write each prediction to this file, with the answer read from it and whether it is right.",
)
@format_option()
def command(
    dataset: Path,
    predictions: Path,
    split: tuple[str, ...],
    lang: tuple[str, ...],
    skip_missing: bool,
    by: str | None,
    against: str,
    column: str | None,
    strict: bool,
    verdicts_path: Path | None,
    form: str,
) -> None:
    """Mark a model's predictions against a dataset, and print its accuracy beside chance.

    \b
      polgen score data predictions.csv

    DIR is the dataset. PREDICTIONS is a CSV or JSON lines file. For classes it has the columns 'id' and
    'label'. For questions it has 'id', 'lang' and 'answer', and an answer may be a whole sentence.

    A missing prediction counts as wrong. An unknown or repeated id is an error.
    """
    from polgen.dataset.reader import DatasetFolder
    from polgen.files import write_file
    from polgen.scoring.report import score, verdicts

    if verdicts_path:
        _check_verdicts_path(verdicts_path, dataset, predictions)
    report, warnings, marks = score(
        DatasetFolder(dataset),
        predictions,
        splits=_names(split),
        languages=_names(lang),
        by=by,
        against=against,
        column=column,
        strict=strict,
        skip_missing=skip_missing,
    )
    console.report(warnings)
    if verdicts_path:
        lines = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in verdicts(marks))
        write_file(verdicts_path, lines.encode(errors="backslashreplace"))
    if form == "json":
        click.echo(json.dumps(report, indent=2, ensure_ascii=False))
    else:
        click.echo("\n\n".join(["\n".join(_summary(report, bool(split), bool(lang))), *_tables(report)]))


def _check_verdicts_path(path: Path, dataset: Path, predictions: Path) -> None:
    if os.path.isfile(path) and os.path.isfile(predictions) and path.samefile(predictions):
        raise PolgenError(f"--verdicts would replace the predictions in '{path}'", hint="choose another file")
    if Path(os.path.realpath(path)).is_relative_to(os.path.realpath(dataset)):
        raise PolgenError(
            f"--verdicts would write '{path}' inside the dataset", hint="choose a place outside it"
        )


def _names(given: tuple[str, ...]) -> list[str]:
    return [name.strip() for names in given for name in names.split(",")]


def _summary(report: Mapping[str, Any], has_split: bool, has_lang: bool) -> Iterator[str]:
    count = counted(report["count"], "sample")
    if report["task"] == "questions":
        count = f"{counted(report['count'], 'question')} on {counted(report['pictures'], 'picture')}"
    accuracy = f"accuracy {report['accuracy']:.1%} (95% interval {_interval(report)})"
    yield f"{accuracy}: {report['correct']:,} of {count}; chance {report['chance']:.1%}"
    yield printable(f"column: '{report['column']}'") + ", read strictly" * report["strict"]
    yield f"splits: {listing(report['by_split'])}" + (
        "" if has_split else " (those predicted; --split chooses)"
    )
    if "by_language" in report:
        yield f"languages: {listing(report['by_language'])}" + (
            "" if has_lang else " (those predicted; --lang chooses)"
        )
    if report["missing"]:
        yield f"missing: {counted(report['missing'], 'prediction')}, counted as wrong"
    if report["skipped"]:
        yield f"skipped: {report['skipped']:,} with no prediction, left out of the scores"
    if report["unread"]:
        yield f"unread: {counted(report['unread'], 'prediction')}, counted as wrong"
    if report["ignored"]:
        yield f"ignored: {counted(report['ignored'], 'prediction')} outside those"
    if report.get("noisy"):
        other = "true" if report["against"] == "given" else "given"
        noisy = counted(report["noisy"], "sample")
        yield f"label noise in {noisy}: scored against the {report['against']} class (see --against {other})"


def _tables(report: Mapping[str, Any]) -> Iterator[str]:
    for name in ("split", "language", "class"):
        if len(scores := report.get(f"by_{name}", {})) > 1:
            yield console.table(
                [(name, *_HEADINGS), *((key, *_cells(found)) for key, found in scores.items())]
            )
    if "by_family" in report:
        yield _families(report)
    for pair in report.get("agreement", ()):
        yield (
            f"agreement of {listing(pair['languages'])} on {counted(pair['count'], 'question')}: the same answer "
            f"{pair['same_answer']:.1%}, both right {pair['both_right']:.1%}, both wrong {pair['both_wrong']:.1%}"
        )
    if "confusion" in report:
        yield _confusion(report["confusion"])
    if "by" in report:
        yield _groups(report["by"])


_HEADINGS = ("accuracy", "chance", "95% interval", "right", "of")


def _cells(score: Mapping[str, Any]) -> tuple[object, ...]:
    return (
        f"{score['accuracy']:.1%}",
        f"{score['chance']:.1%}",
        _interval(score),
        score["correct"],
        score["count"],
    )


def _interval(score: Mapping[str, Any]) -> str:
    low, high = score["interval"]
    return f"{low:.1%} to {high:.1%}"


def _families(report: Mapping[str, Any]) -> str:
    languages = report["by_language_and_family"] if len(report["by_language"]) > 1 else {}
    rows: list[tuple[object, ...]] = [("family", *_HEADINGS, *languages)]
    for family, score in report["by_family"].items():
        each = (
            f"{found[family]['accuracy']:.1%}" if family in found else "-" for found in languages.values()
        )
        rows.append((family, *_cells(score), *each))
    return console.table(rows)


def _confusion(confusion: Mapping[str, Any]) -> str:
    names = columns = confusion["classes"]
    if len(names) > _MOST_NAMED_COLUMNS:
        columns = [f"[{number}]" for number in range(1, len(names) + 1)]
        names = [f"{column} {name}" for column, name in zip(columns, names, strict=True)]
    rows = [["expected \\ predicted", *columns, "(none)"]]
    rows += [
        [name, *row, rest]
        for name, row, rest in zip(names, confusion["matrix"], confusion["no_class"], strict=True)
    ]
    return console.table(rows if any(confusion["no_class"]) else [row[:-1] for row in rows])


def _groups(by: Mapping[str, Any]) -> str:
    groups, worst = by["groups"], by["worst"]
    lines = []
    if len(groups) > _MOST_GROUPS:
        lines.append(f"the worst {_MOST_GROUPS} of {len(groups):,} groups (--format json has them all)")
        groups = sorted(groups, key=lambda group: (group["accuracy"], -group["count"]))[:_MOST_GROUPS]
    rows = [(group["class"], group["value"], *_cells(group)) for group in groups]
    lines.append(console.table([("class", by["name"], *_HEADINGS), *rows], left=2))
    name = printable(f"'{worst['class']}' with {by['name']} '{worst['value']}'")
    share = f"{worst['accuracy']:.1%} ({worst['correct']:,} of {worst['count']:,})"
    lines.append(f"worst group: {name}, {share}; chance {worst['chance']:.1%}")
    return "\n".join(lines)
