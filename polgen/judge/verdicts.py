"""The file of verdicts: a line that sets out each pass, and a line for each verdict."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, TypedDict, cast

from polgen.append_log import LogLine

FORMAT = 1
CHOICES: dict[str, tuple[str | int, ...]] = {"turing": ("person", "machine"), "score": (0, 1, 2)}


class Verdict(TypedDict):
    judge: str
    seat: int  # the judge's place in the order of arrival, which decides what they are dealt
    mode: str
    id: str
    image_id: str
    lang: str
    source: str | None  # None for a screening item
    answer: str
    verdict: str | int
    expected: str | int | None  # for a screening item
    time: str


class Verdicts(NamedTuple):
    passes: list[LogLine]
    verdicts: list[Verdict]


_PASS = {"format": int, "mode": str, "dataset": str, "sources": dict, "settings": dict}
_VERDICT = {
    **dict.fromkeys(("judge", "mode", "id", "image_id", "lang"), str),
    "seat": int,
    "source": str | None,
    "verdict": str | int,
    "expected": str | int | None,
}


def is_choice(mode: str, value: object) -> bool:
    return type(value) in (str, int) and value in CHOICES.get(mode, ())


def parse_verdicts(lines: Iterable[LogLine]) -> Verdicts:
    """A verdict that is there twice counts once. Passes must be on the same dataset and answers."""
    passes: list[LogLine] = []
    verdicts: dict[tuple[Any, ...], Verdict] = {}
    for line in lines:
        if line.fields.get("format", FORMAT) != FORMAT:
            raise line.fault(f"this polgen reads verdicts of format {FORMAT}", "upgrade polgen")
        if line.has(_PASS):
            for earlier in passes:
                if clash := difference(earlier.fields, line.fields):
                    raise line.fault(f"this pass does not go with that at {earlier.span.place}: {clash}")
            passes.append(line)
        elif passes and line.has(_VERDICT) and is_choice(line.fields["mode"], line.fields["verdict"]):
            key = tuple(line.fields[name] for name in ("judge", "mode", "lang", "id", "source"))
            verdicts.setdefault(key, cast(Verdict, line.fields))
        else:
            hint = "if these are answers, give the file to --answers or to 'polgen score'"
            raise line.fault("this line is not a verdict", hint if "verdict" not in line.fields else None)
    return Verdicts(passes, list(verdicts.values()))


def difference(before: dict[str, Any], now: dict[str, Any]) -> str | None:
    """Why the verdicts of two passes cannot be pooled."""
    if before["dataset"] != now["dataset"]:
        return "the dataset or its questions are not the same"
    for name, digest in before["sources"].items():
        if now["sources"].get(name, digest) != digest:
            return f"the answers of '{name}' are not the same"
    return None
