"""The file of verdicts: a line that sets out each pass, and a line for each verdict."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, NotRequired, TypedDict, cast

from polgen.append_log import LogLine

FORMAT = 1
CHOICES: dict[str, tuple[str | int, ...]] = {"turing": ("person", "machine"), "score": (0, 1, 2)}


class Verdict(TypedDict):
    judge: str
    seat: int  # decides what the judge is shown
    mode: str
    id: str
    image_id: str
    lang: str
    source: str | None  # None for a screening item
    answer: str
    verdict: str | int
    expected: str | int | None  # for a screening item
    time: str
    group: NotRequired[int]  # where the whole evaluation is repeated


class Verdicts(NamedTuple):
    passes: list[LogLine]
    verdicts: list[Verdict]


_PASS = {"format": int, "mode": str, "dataset": str, "sources": dict, "settings": dict}
_OF_A_LANGUAGE = {"lang": str, "questions": int, "sources_by_language": dict}  # not in release 1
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
        if line.has(_PASS) and ("lang" not in line.fields or line.has(_OF_A_LANGUAGE)):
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
    for name in sorted(before["sources"].keys() & now["sources"].keys()):
        is_other_language = before.get("lang") != now.get("lang")
        if not (_still_has(now, before, name) or (is_other_language and _still_has(before, now, name))):
            return f"the answers of '{name}' are not the same"
    return None


def _still_has(now: dict[str, Any], before: dict[str, Any], name: str) -> bool:
    """Whether the source has the answers that were judged before. Those in other languages may have changed."""
    judged = _by_language(before, name).get(before.get("lang"), before["sources"][name])
    return judged in (now["sources"][name], *_by_language(now, name).values())


def _by_language(heading: dict[str, Any], name: str) -> dict[str | None, str]:
    return dict(heading.get("sources_by_language", {}).get(name, {}))
