"""The checks that need only counting: altered files, duplicates, the balance of classes, and conditions."""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np

from polgen.audit.audited import AuditedDataset
from polgen.audit.conditions import SplitConditions
from polgen.audit.report import (
    MOST_LISTED,
    CheckResult,
    Condition,
    Finding,
    SplitBalance,
    check_result,
    finding,
    ids,
    skipped,
)
from polgen.audit.survey import Survey
from polgen.dataset.layout import CARD, MANIFEST, SOURCE
from polgen.dataset.manifest import HOW_TO_MEND
from polgen.dataset.reader import DatasetFolder
from polgen.dataset.verify import find_damage
from polgen.errors import counted, listing
from polgen.sample import SampleSource

_TRAINING = "train"


def check_files(source: SampleSource) -> tuple[CheckResult, list[Finding]]:
    """The card and the word files are the user's to edit, and bear on no sample."""
    if not isinstance(source, DatasetFolder):
        return skipped("the samples have no files"), []
    source.check_file(MANIFEST)  # without it, nothing else can be judged
    damages = [
        one for one in find_damage(source) if one.path != CARD and not one.path.startswith(f"{SOURCE}/")
    ]
    if not damages:
        return check_result([], "the samples and labels are as they were written"), []
    paths = [damage.path for damage in damages[:MOST_LISTED]]
    message = "; ".join(map(str, damages[:3])) + "; 'polgen verify' lists the others" * (len(damages) > 3)
    mend = "move the strays away" if all(one.kind == "stray" for one in damages) else HOW_TO_MEND
    findings = [finding("files", f"{message}; {mend}", paths)]
    return check_result(findings, f"{counted(len(damages), 'file is', 'files are')} not as written"), findings


def check_duplicates(
    dataset: AuditedDataset, survey: Survey
) -> tuple[CheckResult, list[Finding], list[list[str]]]:
    pictures = survey.pictures()
    groups = defaultdict(list)
    for number in np.flatnonzero(np.bincount(pictures)[pictures] > 1).tolist():
        groups[pictures[number]].append(number)
    by_splits = defaultdict(list)
    for group in groups.values():
        # One of each split comes first, so that a leak is seen in the first few.
        firsts = {survey.splits[number]: number for number in reversed(group)}
        splits = tuple(name for name in dataset.source.splits if name in firsts)
        by_splits[splits].append(list(dict.fromkeys([*sorted(firsts.values()), *group])))

    findings: list[Finding] = []
    for splits, alike in sorted(by_splits.items(), key=lambda item: -len(item[0])):
        place = f"across {listing(splits)}" if len(splits) > 1 else f"within '{splits[0]}'"
        examples = "; ".join(" = ".join(ids(group[:3])) + " = ..." * (len(group) > 3) for group in alike[:3])
        mixed = sum(len({survey.classes[number] for number in group}) > 1 for group in alike)
        message = f"{counted(len(alike), 'picture has', 'pictures have')} duplicates {place}"
        message += f", {mixed:,} of them in more than one class" if mixed else ""
        message += f": {examples}" + "; ..." * (len(alike) > 3)
        samples = [number for group in alike for number in group[:3]]
        findings.append(finding("duplicates", message, (), splits, samples))
    repeats = sum(len(group) - 1 for group in groups.values())
    summary = f"{counted(repeats, 'sample repeats', 'samples repeat')} an earlier picture"
    listed = [ids(group) for alike in by_splits.values() for group in alike[:MOST_LISTED]]
    return (
        check_result(findings, summary if repeats else "no two pictures have the same pixels"),
        findings,
        listed,
    )


def check_balance(
    dataset: AuditedDataset, survey: Survey
) -> tuple[CheckResult, list[Finding], dict[str, SplitBalance]]:
    tally = Counter(zip(survey.splits, survey.classes, strict=True))
    wrong = Counter(s for s, a, b in zip(survey.splits, survey.classes, survey.filed, strict=True) if a != b)
    classes = sorted(set(survey.classes))
    findings: list[Finding] = []
    table: dict[str, SplitBalance] = {}

    for sampler in dataset.plan.samplers:
        split = sampler.split.name
        counts = {name: tally[split, name] for name in classes}
        if not (size := sum(counts.values())):
            continue
        promised = sampler.balanced and not dataset.is_twins
        table[split] = {"samples": size, "classes": counts, "mislabelled": wrong[split], "promised": promised}
        sizes = {name: counts.get(name, 0) for name in sampler.classes} | dict(+Counter(counts))
        most, least = max(sizes, key=sizes.__getitem__), min(sizes, key=sizes.__getitem__)
        if promised and sizes[most] - sizes[least] > 1:
            spread = f"{sizes[most]:,} of '{most}' and {sizes[least]:,} of '{least}'"
            message = f"'{split}' should be balanced, but has {spread}"
            findings.append(finding("balance", message, [most, least], [split]))
        if wrong[split] and not sampler.split.label_noise:
            some = counted(wrong[split], "sample is", "samples are")
            message = f"'{split}' has no label noise, but {some} filed under another class than the tree's"
            findings.append(finding("balance", message, (), [split]))
        if split == _TRAINING and (missing := [name for name in classes if not counts[name]]):
            message = f"'{split}' has no sample of {listing(missing, 'or')}, which other splits have"
            findings.append(finding("balance", message, missing, [split]))

    shares = [count / len(survey.classes) for count in Counter(survey.classes).values()]
    low, high = f"{min(shares, default=0):.1%}", f"{max(shares, default=0):.1%}"
    summary = (
        f"{len(classes):,} classes, with {low if low == high else f'{low} to {high}'} of the samples each"
    )
    return check_result(findings, summary if len(classes) > 1 else "there is only one class"), findings, table


def check_conditions(
    dataset: AuditedDataset, survey: Survey
) -> tuple[CheckResult, list[Finding], list[Condition]]:
    findings: list[Finding] = []
    table: list[Condition] = []
    for split, size in dataset.source.splits.items():
        for text in SplitConditions(dataset.plan, split).tests:
            failed = survey.failures.get((split, text), [])
            table.append({"split": split, "where": text, "failures": len(failed)})
            if failed:
                message = f"'where {text}' fails in {len(failed):,} of the {size:,} trees of '{split}'"
                findings.append(finding("where", message, [text], [split], failed))
    if misplaced := survey.misplaced:
        some = counted(len(misplaced), "tree is", "trees are")
        message = f"{some} misplaced: the id, split or class is another's"
        splits = dict.fromkeys(survey.splits[number] for number in misplaced)
        findings.append(finding("where", message, (), splits, misplaced))
    if not table and not misplaced:
        return skipped("no split has a condition"), findings, table
    faulty = {*misplaced, *(number for failed in survey.failures.values() for number in failed)}
    summary = f"{counted(len(faulty), 'tree does not belong in its', 'trees do not belong in their')} place"
    summary = summary if faulty else "every tree meets its split's conditions"
    return check_result(findings, summary), findings, table
