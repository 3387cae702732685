"""Pairs each prediction with the sample or the question that it is about."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from polgen.errors import Diagnostic, PolgenError, counted, listing
from polgen.scoring.lexicon import fold
from polgen.scoring.predictions import Prediction, Predictions, id_key

_MOST_FAULTS = 5


def match(predictions: Predictions, known: Collection[tuple[str, str]]) -> dict[tuple[str, str], Prediction]:
    """`known` and the result's keys are pairs of an id and a language, which is empty for classes."""
    ids = {id_key(known_id): known_id for known_id in dict.fromkeys(known_id for known_id, _ in known)}
    key: Callable[[str], str] = id_key
    if any("/" in known_id for known_id in ids.values()):  # a problem's id is no file's path
        key, ids = str, {known_id: known_id for known_id, _ in known}
    languages = {fold(lang): lang for lang in sorted({lang for _, lang in known})}
    noun = "question" if predictions.task == "questions" else "sample"
    matched: dict[tuple[str, str], Prediction] = {}
    faults = []
    for line in predictions.lines:
        found, lang = ids.get(key(line.id)), _language(line.lang, languages)
        hint = None
        if found is None:
            message = f"the dataset has no {noun} '{line.id}'"
            hint = f"its {noun}s have ids such as '{next(iter(ids.values()))}'" if ids else None
        elif lang is None or (found, lang) not in known:
            message = (
                f"question '{found}' is not asked in '{line.lang}'"
                if line.lang
                else "this line has no 'lang'"
            )
            hint = f"the questions are in {listing(languages.values())}"
        elif (first := matched.setdefault((found, lang), line)) is not line:
            message = f"{noun} '{found}'{lang and f' in {lang!r}'} is repeated: it is first on line {first.span.line}"
        else:
            continue
        faults.append(Diagnostic("predictions", message, line.span, hint))
    if faults:
        raise PolgenError(*_first_few(faults))
    return matched


def _language(given: str, languages: dict[str, str]) -> str | None:
    if len(languages) == 1 and (not given or "" in languages):
        return next(iter(languages.values()))
    code = fold(given).replace("_", "-")
    return languages.get(fold(given)) or languages.get(code.partition("-")[0])


def _first_few(faults: list[Diagnostic]) -> Iterable[Diagnostic]:
    shown = [replace(fault, hint=None) if at else fault for at, fault in enumerate(faults[:_MOST_FAULTS])]
    if len(faults) > len(shown):
        shown[-1] = shown[-1].noting(f"{counted(len(faults) - len(shown), 'more line')} like these")
    return shown
