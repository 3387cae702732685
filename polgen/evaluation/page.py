"""A report as one HTML file, with no script and nothing to fetch."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from polgen.errors import counted
from polgen.evaluation import summary
from polgen.evaluation.curves import COLORS, curve
from polgen.evaluation.runs import ReplyLine, Run
from polgen.evaluation.summary import Report, Table
from polgen.markup import Html, document, table, tag

_MOST_MISSES = 240  # shared among the tasks; they keep the file to a few megabytes
_MOST_MISSES_OF_A_TASK = 30
_LONGEST_TEXT = 6000
_UNREAD = {
    "cut_off": "nothing: cut off at the token limit",
    "refused": "nothing: refused",
    "empty": "nothing: empty",
    "finished": "nothing: no answer, or several",
}
_PASSING = (
    "A level is passed if its accuracy is at least halfway from chance to 100%, "
    "its interval lies above chance, and every level asked below it is passed."
)

_Tile = tuple[float | None, str, str]  # a share, its name, and a line under them


def run_page(run: Run, report: Report) -> bytes:
    return _page(
        summary.title(report),
        tag("p.aside", _asked(report)),
        _tiles(_totals(report)),
        tag("ul.remarks", (tag("li", _sentence(remark)) for remark in summary.remarks(report))),
        _curves([report]),
        *(_section(f"By {name}", summary.score_table(report, name)) for name in summary.breakdowns(report)),
        *(_section(heading, rows) for heading, rows in summary.peoples_tables([report])),
        _misses(run),
        tag("footer.aside", _provenance(run, report)),
    )


def comparison_page(runs: Sequence[Run], comparison: Report) -> bytes:
    reports, letters = comparison["runs"], summary.run_letters(comparison).values()
    legend = (
        tag(f"span.run{place % COLORS}", tag("i"), f"{letter}: {summary.title(report)}")
        for place, (letter, report) in enumerate(zip(letters, reports, strict=True))
    )
    return _page(
        f"{len(runs)} runs compared",
        tag("p.aside", _asked(reports[0])),
        _tiles(
            (report["accuracy"], letter, summary.title(report))
            for letter, report in zip(letters, reports, strict=True)
        ),
        _section("Runs", summary.runs_table(comparison), left=2),
        _section("Differences", summary.differences_table(comparison)),
        tag(
            "p.aside",
            "Paired: B - A gains a problem that B has right and A has wrong, and loses the reverse.",
        ),
        _curves(reports, letters, tag("p.legend", legend)),
        *(
            _section(f"By {name}", summary.comparison_table(comparison, name))
            for name in summary.breakdowns(reports[0])
        ),
        *(_section(heading, rows) for heading, rows in summary.peoples_tables(reports, list(letters))),
        tag(
            "footer.aside",
            (
                tag("p", f"{letter}: ", _provenance(run, report))
                for letter, run, report in zip(letters, runs, reports, strict=True)
            ),
        ),
    )


def _page(title: str, *parts: str | Iterable[str]) -> bytes:
    return document(title, Path(__file__).with_suffix(".css"), tag("main", tag("h1", title), *parts))


def _asked(report: Report) -> str:
    settings = report["settings"]
    levels = ", ".join(map(str, settings["level"]))
    parts = [
        counted(len(settings["tasks"]), "task"),
        levels and f"level{'s' * (len(levels) > 1)} {levels}",
        f"{settings['n']:,} of each, in {' and '.join(settings['lang'])}",
        f"style {settings['style']}",
        f"seed {settings['seed']}",
        *(f"family {family}" for family in settings["family"]),
        *(f"{name} = {value}" for name, value in settings["set"].items()),
        report["missing"] and f"{report['missing']:,} with no reply",
    ]
    return " · ".join(filter(None, parts))


def _totals(report: Report) -> list[_Tile]:
    tiles = [
        (report["accuracy"], "accuracy", _evidence(report)),
        (report["chance"], "chance", "for a guess that ignores the picture"),
    ]
    if twins := report.get("twins"):
        tiles.append((twins["accuracy"], "both twins right", _evidence(twins)))
    return tiles


def _tiles(tiles: Iterable[_Tile]) -> Html:
    return tag(
        "div.tiles",
        (
            tag("p", tag("b", summary.percent(share)), f" {name}", tag("small", more))
            for share, name, more in tiles
        ),
    )


def _evidence(score: Report) -> str:
    return f"{score['correct']:,} of {score['count']:,}; 95% interval {summary.interval(score)}"


def _sentence(remark: str) -> str:
    return f"{remark[0].upper()}{remark[1:]}."


def _section(heading: str, rows: Table, left: int = 1) -> list[Html]:
    return [tag("h2", heading), table(rows[0], rows[1:], left)]


def _curves(reports: Sequence[Report], letters: Collection[str] = ("",), legend: str = "") -> Iterator[str]:
    if tasks := [task for task, score in reports[0]["by_task"].items() if score["by_level"]]:
        yield tag("h2", "Over the levels")
        yield tag("p.aside", f"Bars are 95% intervals, and the dashed line is chance. {_PASSING}")
        yield legend
        figures = []
        for task in tasks:
            scores = [report["by_task"][task] for report in reports]
            levels = map(" ".join, zip(letters, map(summary.level_passed, scores), strict=True))
            passed = tag("small", f"passed: {', '.join(map(str.strip, levels))}")
            chart = curve(task, [score["by_level"] for score in scores])
            figures.append(tag("figure", tag("figcaption", tag("b", task), " ", passed), chart))
        yield tag("div.curves", figures)


def _misses(run: Run) -> Iterator[Html]:
    missed: dict[str, dict[object, list[ReplyLine]]] = {}
    for original in run.originals:
        for line in (original, run.replies.get(original["twin"] or "")):
            if line and not line["correct"]:
                missed.setdefault(line["task"], {}).setdefault(line["level"], []).append(line)
    if not missed:
        return
    most = max(1, min(_MOST_MISSES // len(missed), _MOST_MISSES_OF_A_TASK))
    yield tag("h2", "Misses")
    blind = " The model was not shown the pictures." * run.record["settings"]["blind"]
    yield tag(
        "p.aside", f"Up to {most} of each task, from its levels in turn. All are in replies.jsonl.{blind}"
    )
    for place, (task, levels) in enumerate(missed.items()):
        lines = [line for row in zip_longest(*levels.values()) for line in row if line]
        heading = tag("summary", tag("b", task), f" {counted(len(lines), 'miss', 'misses')}")
        shown = sorted(lines[:most], key=lambda line: line["level"] or 0)
        yield tag("details", heading, (_miss(run, line) for line in shown), **({} if place else {"open": ""}))


def _miss(run: Run, line: ReplyLine) -> Html:
    source = f"data:image/png;base64,{b64encode(run.png(line)).decode()}"
    reasoning = line["reasoning"] and tag(
        "details", tag("summary", "Its reasoning"), _text(line["reasoning"])
    )
    facts: dict[str, list[str]] = {
        "Prompt": [_text(line["prompt"])],
        "Reply": [reasoning or "", tag("div.reply", _text(line["reply"]))],
        "Read": [tag("b.wrong", line["read"] or _UNREAD.get(line["status"], "nothing"))],
        "Answer": [tag("b.right", line["answer"]), tag("div.aside", line["sentence"])],
    }
    return tag(
        "article.miss",
        tag(
            "figure",
            tag("img", src=source, alt="The problem's picture"),
            tag("figcaption", tag("code", line["id"])),
        ),
        tag("dl", *([tag("dt", name), tag("dd", said)] for name, said in facts.items()), lang=line["lang"]),
    )


def _text(text: str) -> Html:
    """Of a long one, both ends: the answer is at the last."""
    if (over := len(text) - _LONGEST_TEXT) > 0:
        half = _LONGEST_TEXT // 2
        text = f"{text[:half]}\n[{over:,} characters left out]\n{text[-half:]}"
    lines = (tag("span", line) for line in text.expandtabs(4).splitlines())
    return tag("p.text", Html("\n".join(lines)))


def _provenance(run: Run, report: Report) -> str:
    if summary.is_of_people(report):
        return (
            f"polgen {report['polgen']} · answered by {counted(len(report['by_person']), 'person', 'people')}"
        )
    settings = report["settings"]
    temperatures = {line["temperature"] for line in run.replies.values() if line["status"] != "refused"}
    options = settings["option"] | settings["processor_option"]
    parts = [
        f"polgen {report['polgen']}",
        run.record["url"] or "transformers",
        *sorted(
            "the model's own temperature" if at is None else f"temperature {at:g}" for at in temperatures
        ),
        settings["max_tokens"] and f"at most {settings['max_tokens']:,} tokens a reply",
        *(f"{name}={json.dumps(value)}" for name, value in options.items() if name != "temperature"),
        f"{report['prompt_tokens']:,} tokens read and {report['completion_tokens']:,} written",
    ]
    return " · ".join(filter(None, parts))
