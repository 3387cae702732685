"""What an audit says, in the very shape of its JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from polgen.dataset.layout import format_id

FORMAT = 1
MOST_LISTED = 100  # of the samples, or groups of samples, that have the same fault

Check = Literal["files", "duplicates", "balance", "where", "hidden", "shortcuts", "questions"]
FeatureRole = Literal["shortcut", "follows", "independent"]
FeatureKind = Literal["global", "background", "attribute", "rule", "part", "box"]

ROLES: dict[FeatureRole, str] = {
    "shortcut": "shortcut",
    "follows": "follows a deciding draw",
    "independent": "no tie found",
}


class Finding(TypedDict):
    check: Check
    message: str
    names: list[str]  # of the features, parts, classes, conditions or families of questions
    splits: list[str]
    samples: list[str]  # the ids of examples


class CheckResult(TypedDict):
    status: Literal["passed", "failed", "skipped"]
    summary: str


class SplitBalance(TypedDict):
    samples: int
    classes: dict[str, int]  # by true class
    mislabelled: int  # filed under another class, as `label_noise` does
    promised: bool


class Condition(TypedDict):
    split: str
    where: str
    failures: int


class HiddenPart(TypedDict):
    symbol: str
    hidden: int  # samples in which such a part is hidden
    replayed: int  # of those
    deciding: int  # of those replayed


class SplitScore(TypedDict):
    samples: int  # that have the feature
    accuracy: float
    baseline: float  # the share of the commonest class among them


class FeatureScore(SplitScore):
    name: str
    kind: FeatureKind
    role: FeatureRole
    p_value: float  # corrected for all the tests made
    splits: dict[str, SplitScore]


class Effort(TypedDict):
    measured: int  # samples whose features were taken
    parts_left_out: bool  # whether some paths were too rare, or too many, to be measured
    replayed: int  # samples
    replays: int


class GuessScore(TypedDict):
    lang: str
    family: str | None  # None for all together
    questions: int
    accuracy: float
    chance: float


class AuditReport(TypedDict):
    format: int
    grammar: str
    label: str
    samples: int
    findings: list[Finding]
    checks: dict[Check, CheckResult]
    duplicates: list[list[str]]
    balance: dict[str, SplitBalance]
    conditions: list[Condition]
    hidden: list[HiddenPart]
    deciding_draws: list[str]
    features: list[FeatureScore]
    effort: Effort
    blind_guess: list[GuessScore]


def check_result(findings: list[Finding], summary: str) -> CheckResult:
    return {"status": "failed" if findings else "passed", "summary": summary}


def finding(
    check: Check,
    message: str,
    names: Iterable[str] = (),
    splits: Iterable[str] = (),
    samples: Sequence[int] = (),
) -> Finding:
    return {
        "check": check,
        "message": message,
        "names": [*names],
        "splits": [*splits],
        "samples": ids(samples),
    }


def ids(numbers: Sequence[int]) -> list[str]:
    return [format_id(number) for number in numbers[:MOST_LISTED]]


def skipped(why: str) -> CheckResult:
    return {"status": "skipped", "summary": why}
