"""Writes results into a page, each table between its `<!-- begin NAME -->` and `<!-- end NAME -->`."""

import re
from statistics import mean

from baselines_plan import CLASSIFIERS, DATASETS, DEPARTURES, LEVELS, TASK_LEARNER, TASKS, VARIANTS, Job

NOT_RUN = "not run"
LANGUAGES = ("en", "zh")

# Word error and loss on FM-IQA, from Gao et al. (2015).
PAPER = {
    "mqa": ("0.393", "1.91"),
    "mqa-avg-question": ("0.442", "2.17"),
    "mqa-same-lstms": ("0.439", "2.09"),
    "mqa-no-tws": ("0.438", "2.14"),
}


def write_tables(page, results, only_tasks=False):
    text = page.read_text(encoding="utf-8")
    for make in (tasks,) if only_tasks else (classes, tasks, families, variants, departures, times):
        begin, end = (f"<!-- {edge} {make.__name__} -->" for edge in ("begin", "end"))
        found = re.search(f"{begin}.*?{end}", text, re.DOTALL)
        if not found:
            raise SystemExit(f"'{page}' lacks the markers {begin} and {end}")
        text = text.replace(found[0], f"{begin}\n{make(results)}\n{end}")
    page.write_text(text, encoding="utf-8")


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows] if rows else []
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) or "Not measured yet."


def percent(share):
    return f"{100 * share:.1f}"


def with_interval(score):
    return f"{percent(score['accuracy'])} ({'–'.join(map(percent, score['interval']))})"


def seeds_of(results, learner):
    return [results[job] for job in sorted(results) if job.learner == learner]


def classes(results):
    rows = []
    for dataset in DATASETS:
        found = [results.get(Job(dataset, learner)) for learner in CLASSIFIERS]
        first = next(filter(None, found), None)
        for split in first["score"]["by_split"] if first else ():
            cells = [
                with_interval(result["score"]["by_split"][split]) if result else NOT_RUN for result in found
            ]
            sizes = [f"{first['splits'][name]:,}" for name in ("train", split)]
            rows.append([f"`{dataset}`", split, *sizes, *cells])
    return table(
        ["Dataset", "Split", "Trained on", "Tested on", *(f"`{name}`" for name in CLASSIFIERS)], rows
    )


def tasks(results):
    def cell(result):
        return f"{with_interval(result['score'])}, of {len(result['classes'])}" if result else NOT_RUN

    rows = [
        [f"`{task}`", *(cell(results.get(Job(f"{task} --level {level}", TASK_LEARNER))) for level in LEVELS)]
        for task in TASKS
    ]
    return table(["Task", *(f"Level {level}" for level in LEVELS)], rows)


def families(results):
    sighted, blind = seeds_of(results, "mqa"), seeds_of(results, "blind-qa")
    columns = [
        [result[key] for result in found]
        for found, key in ((sighted, "score"), (sighted, "control"), (blind, "score"))
    ]

    def part(report, language, family):
        return (
            report["by_language_and_family"][language][family] if family else report["by_language"][language]
        )

    rows = []
    for family in [*sighted[0]["score"]["by_family"], None] if sighted and blind else ():
        rows.append([family or "**all**", f"{part(columns[0][0], LANGUAGES[0], family)['count']:,}"])
        for language in LANGUAGES:
            for reports in columns:
                rows[-1].append(
                    percent(mean(part(report, language, family)["accuracy"] for report in reports))
                )
    names = [f"{language}: {name}" for language in LANGUAGES for name in ("`mqa`", "shuffled", "`blind-qa`")]
    return table(["Family", "Questions", *names], rows)


def each_seed(found):
    """Word error and loss on validation, then accuracy on test in each language."""
    figures = [
        [f"{result['measures']['val'][name]:.4f}" for result in found] for name in ("error", "loss")
    ] + [
        [percent(result["score"]["by_language"][name]["accuracy"]) for result in found] for name in LANGUAGES
    ]
    return [", ".join(values) or NOT_RUN for values in figures]


EACH_SEED = ["Word error", "Loss", *(f"Accuracy, {language}" for language in LANGUAGES)]


def variants(results):
    rows = [
        [f"`{name}`", *PAPER.get(name, ("", "")), *each_seed(seeds_of(results, name))] for name in VARIANTS
    ]
    return table(["Model", "Paper's word error", "Paper's loss", *EACH_SEED], rows)


def departures(results):
    rows = [[f"`{name}`", *each_seed(found)] for name in DEPARTURES if (found := seeds_of(results, name))]
    return table(["Model", *EACH_SEED], rows)


def times(results):
    rows = []
    for learner in (*CLASSIFIERS, *VARIANTS, *DEPARTURES):
        if seconds := [result["seconds"] for result in seeds_of(results, learner)]:
            rows.append([f"`{learner}`", str(len(seconds)), f"{min(seconds):.0f} s", f"{max(seconds):.0f} s"])
    machines = sorted({result["machine"] for result in results.values()})
    return "".join(f"On {name}:\n\n" for name in machines) + table(
        ["Model", "Runs", "Shortest", "Longest"], rows
    )
