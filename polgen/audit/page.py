"""The audit as one page, which loads nothing and runs nothing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from polgen.audit.charts import class_bars, gauge, picture
from polgen.audit.checks import Audit
from polgen.audit.features import by_path
from polgen.audit.predictors import LEVEL, Predictor
from polgen.audit.report import ROLES, FeatureScore, Finding
from polgen.dataset.layout import CARD, CHECKSUMS, LABELS, MANIFEST, QUESTIONS, SAMPLE_FOLDERS, SOURCE
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError, counted
from polgen.files import write_file
from polgen.markup import Html, document, table, tag
from polgen.version import VERSION

_TITLES = {
    "files": "Files",
    "duplicates": "Duplicates",
    "balance": "Class balance",
    "where": "Conditions",
    "hidden": "Hidden parts",
    "shortcuts": "Shortcuts",
    "questions": "Questions",
}
_EXAMPLES = 6
_ILLUSTRATED = 12  # findings
_FEATURES_OPEN = 15
_MOST_BARS = 12


def check_page_path(folder: DatasetFolder, path: Path) -> None:
    """Before the work is done."""
    own = (MANIFEST, CHECKSUMS, CARD, LABELS, SOURCE, QUESTIONS, *SAMPLE_FOLDERS)
    if any(path.resolve().is_relative_to(folder.root.resolve() / name) for name in own):
        raise PolgenError(f"the page cannot be written to '{path}', which is the dataset's own")


def write_page(audit: Audit, path: Path) -> None:
    report = audit.report
    name = Path(audit.dataset.source.name).resolve().name
    findings = report["findings"]
    status, words = ("failed", counted(len(findings), "finding")) if findings else ("passed", "no findings")
    samples = counted(report["samples"], "sample")
    body = tag(
        "main",
        tag("h1", f"Audit of {name} ", tag(f"span.badge.{status}", words)),
        tag("p.aside", f"{samples} of {report['grammar']}, in classes by '{report['label']}'"),
        tag("div.checks", _checks(audit)),
        [tag("h2", "Findings")] if findings else [],
        (_finding(audit, finding, at < _ILLUSTRATED) for at, finding in enumerate(findings)),
        _classes(audit),
        _conditions_and_parts(audit),
        _features(audit),
        _questions(audit),
        tag("footer.aside", f"polgen {VERSION}"),
    )
    write_file(path, document(f"Audit of {name}", Path(__file__).with_suffix(".css"), body))


def _checks(audit: Audit) -> Iterator[Html]:
    for check, result in audit.report["checks"].items():
        status = result["status"]
        heading = tag("h3", _TITLES[check], tag(f"span.badge.{status}", status))
        yield tag(f"div.check.{status}", heading, tag("p", result["summary"]))


def _finding(audit: Audit, finding: Finding, illustrated: bool) -> Html:
    parts = [tag("h3", _TITLES[finding["check"]]), tag("p", finding["message"] + ".")]
    if illustrated:
        parts += [
            _dependence(audit, found.main) for found in audit.shortcuts.found if found.finding is finding
        ]
        outlined = finding["names"] if finding["check"] == "hidden" else ()
        parts.append(_pictures(audit, map(int, finding["samples"][:_EXAMPLES]), outlined))
    return tag("section.finding", parts)


def _dependence(audit: Audit, predictor: Predictor) -> Html:
    """The classes at each value of the feature, split by split."""
    names, groups = audit.shortcuts.classes, {}
    for split, score in predictor.scores.items():
        association = predictor.strongest((split,))
        bins = len(association.table)
        ordered = association.scale.values.dtype != object
        step = -(-bins // _MOST_BARS) if ordered else 1
        classes = [names[number] for number in association.classes]
        groups[f"{split}: {score['accuracy']:.0%} right by {predictor.feature} alone"] = [
            (
                association.wording(start, start + step),
                dict(zip(classes, association.table[start : start + step].sum(axis=0).tolist(), strict=True)),
            )
            for start in islice(range(0, bins, step), 2 * _MOST_BARS)
        ]
    return class_bars(names, groups)


def _pictures(audit: Audit, numbers: Iterable[int], outlined: Iterable[str] = ()) -> Html:
    """`outlined` are the paths of parts to mark where they are hidden."""
    figures = []
    for number in numbers:
        sample = audit.dataset.source.sample(number)
        hidden = audit.dataset.occlusion.hidden(sample.tree) if outlined else {}
        nodes = [by_path(sample.tree)[path] for path in hidden if path in outlined]
        captions = [audit.survey.classes[number], f"{sample.id} · {sample.split}"]
        figures.append(picture(sample.image, captions, nodes))
    return tag("div.pictures", figures)


def _classes(audit: Audit) -> Iterator[Html]:
    splits, classes = audit.report["balance"], audit.shortcuts.classes
    yield tag("h2", "Classes")
    yield _pictures(audit, audit.survey.assorted(_EXAMPLES * (1 + (len(classes) > _EXAMPLES))))
    yield class_bars(classes, {"": [(name, split["classes"]) for name, split in splits.items()]})
    rows = [[name, *(f"{split['classes'][name]:,}" for split in splits.values())] for name in classes]
    if any(split["mislabelled"] for split in splits.values()):
        rows.append([tag("em", "mislabelled"), *(f"{split['mislabelled']:,}" for split in splits.values())])
    yield table(["Class", *splits], rows)


def _conditions_and_parts(audit: Audit) -> Iterator[Html]:
    if conditions := audit.report["conditions"]:
        yield tag("h2", "Conditions")
        rows = [[row["split"], tag("code", row["where"]), f"{row['failures']:,}"] for row in conditions]
        yield table(["Split", "Where", "Trees that fail"], rows, left=2)
    if parts := audit.report["hidden"]:
        yield tag("h2", "Hidden parts")
        rows = [[p["symbol"], f"{p['hidden']:,}", f"{p['replayed']:,}", f"{p['deciding']:,}"] for p in parts]
        yield table(["Part", "Samples with one hidden", "Replayed", "It decides the class"], rows)


def _features(audit: Audit) -> Iterator[Html]:
    report = audit.report
    features, effort, splits = report["features"], report["effort"], list(report["balance"])
    if report["checks"]["shortcuts"]["status"] == "skipped":
        return

    def row(score: FeatureScore) -> list[str]:
        by_split = [score["splits"].get(split) for split in splits]
        return [
            tag("code", score["name"]),
            tag(f"span.role.{score['role']}", ROLES[score["role"]]),
            gauge(score["accuracy"], score["baseline"], score["role"]),
            tag("strong", f"{score['accuracy']:.1%}"),
            *(f"{own['accuracy']:.0%}" if own else "" for own in by_split),
            f"{score['samples']:,}",
        ]

    head = ["Feature", "Role", "Accuracy alone", "All", *splits, "Samples"]
    yield tag("h2", "Features")
    yield tag(
        "p.aside",
        "The held-out accuracy that each feature gives alone, among the samples that have it. The tick is the"
        " share of their commonest class. A shortcut predicts the class, at a family-wise level of"
        f" {LEVEL:g}, and follows from no deciding draw.",
    )
    yield table(head, map(row, features[:_FEATURES_OPEN]), left=3)
    if rest := features[_FEATURES_OPEN:]:
        yield tag(
            "details", tag("summary", counted(len(rest), "more feature")), table(head, map(row, rest), left=3)
        )
    yield tag("h2", "Deciding draws")
    replays = f"{counted(effort['replays'], 'replay')} of {counted(effort['replayed'], 'sample')}"
    which = "Each of these" if report["deciding_draws"] else "No draw"
    yield tag("p.aside", f"{which} changed the class, when it alone was changed, in {replays}.")
    yield tag("p.draws", (tag("code", name) for name in report["deciding_draws"]))


def _questions(audit: Audit) -> Iterator[Html]:
    if scores := audit.report["blind_guess"]:
        yield tag("h2", "Questions")
        yield tag(
            "p.aside", "The commonest training answer to each text, with no picture. The tick is chance."
        )
        rows = [
            [
                score["lang"],
                score["family"] or tag("strong", "all"),
                gauge(score["accuracy"], score["chance"], "follows"),
                f"{score['accuracy']:.1%}",
                f"{score['chance']:.1%}",
                f"{score['questions']:,}",
            ]
            for score in scores
        ]
        yield table(["Language", "Family", "Blind guess", "Right", "Chance", "Questions"], rows, left=3)
