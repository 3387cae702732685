"""polgen audit"""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from polgen.audit.report import ROLES, AuditReport
from polgen.cli.console import first_rows, print_report, progress, say, table
from polgen.cli.options import FILE, dataset_argument, format_option, workers_option
from polgen.errors import counted, printable

_WIDTH = 100
_FEATURES_SHOWN = 10
_CLASSES_SHOWN = 20
_EXAMPLES_SHOWN = 5


@click.command()
@dataset_argument
@click.option(
    "--html",
    "page",
    type=FILE,
    metavar="FILE",
    help="Also write the report as one page, with pictures and charts.",
)
@format_option("json has the full report, with every feature in every split.")
@click.option(
    "--all-features",
    is_flag=True,
    help=f"List every feature, and not just the {_FEATURES_SHOWN} that best predict the class.",
)
@workers_option
def command(dataset: Path, page: Path | None, form: str, all_features: bool, workers: int | None) -> None:
    """Look for duplicates, uneven classes and shortcuts in the dataset in DIR.

    A shortcut is a feature, such as a colour, that predicts the class but has no part in deciding it.
    The audit also checks that each split meets its 'where', that no part which decides the class is
    hidden, and that questions do not give their answers away. It exits with 1 if it finds anything.

    \b
      polgen audit data --html audit.html
    """
    from polgen.audit.checks import audit
    from polgen.audit.page import check_page_path, write_page
    from polgen.dataset.reader import DatasetFolder
    from polgen.generation.workers import default_workers

    folder = DatasetFolder(dataset, strict=False)
    if page:
        check_page_path(folder, page)
    result = audit(folder, workers or default_workers(folder.count), progress)
    if page:
        write_page(result, page)
        say(f"wrote {click.format_filename(page)}")
    print_report(form, result.report, _paragraphs(result.report, all_features))
    if result.report["findings"]:
        click.get_current_context().exit(1)


def _paragraphs(report: AuditReport, all_features: bool) -> Iterator[str]:
    samples = counted(report["samples"], "sample")
    yield printable(f"{samples} of {report['grammar']}, in classes by '{report['label']}'")
    yield _balance(report)
    if report["features"] and report["checks"]["shortcuts"]["status"] != "skipped":
        yield _features(report, len(report["features"]) if all_features else _FEATURES_SHOWN)
    if report["blind_guess"]:
        rows = [
            [s["lang"], s["family"] or "(all)", s["questions"], f"{s['accuracy']:.1%}", f"{s['chance']:.1%}"]
            for s in report["blind_guess"]
            if s["lang"] == report["blind_guess"][0]["lang"] or not s["family"]
        ]
        yield table([["language", "family", "questions", "blind guess", "chance"], *rows], left=2)
    checks = report["checks"].items()
    yield table([[name, result["status"], result["summary"]] for name, result in checks], left=3)
    for finding in report["findings"]:
        text = f"{finding['check']}: {finding['message']}"
        if finding["samples"] and finding["check"] != "duplicates":
            text += f". See {', '.join(finding['samples'][:_EXAMPLES_SHOWN])}"
        text = textwrap.fill(
            printable(text), _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        )
        yield text.replace(finding["check"], click.style(finding["check"], fg="red", bold=True), 1)
    yield counted(len(report["findings"]), "finding") if report["findings"] else "no findings"


def _balance(report: AuditReport) -> str:
    splits = report["balance"]
    classes = list(dict.fromkeys(name for split in splits.values() for name in split["classes"]))
    counts = [[name, *(split["classes"][name] for split in splits.values())] for name in classes]
    rows = [["class", *splits], *first_rows(counts, _CLASSES_SHOWN)]
    rows.append(["total", *(split["samples"] for split in splits.values())])
    if any(split["mislabelled"] for split in splits.values()):
        rows.append(["mislabelled", *(split["mislabelled"] for split in splits.values())])
    return table(rows)


def _features(report: AuditReport, most: int) -> str:
    features = report["features"]
    rows = [
        [score["name"], ROLES[score["role"]], f"{score['accuracy']:.1%}", f"{score['baseline']:.1%}"]
        for score in features[:most]
    ]
    more = f"\n({len(features) - most:,} more, with --all-features)" if len(features) > most else ""
    return table([["feature", "role", "accuracy", "baseline"], *rows], left=2) + more
