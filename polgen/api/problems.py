from __future__ import annotations

import inspect
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import Never, TypeVar

from polgen.api import arguments
from polgen.errors import WrongType, WrongValue, did_you_mean, listing
from polgen.names import split_name_fault
from polgen.problem_sets.ids import Series, parse_id
from polgen.problem_sets.mixture import Problems, usable
from polgen.problem_sets.problem import Problem
from polgen.problem_sets.prompts import STYLES
from polgen.problem_sets.tasks import LEVELS, find_tasks
from polgen.questions.vocabulary_files import LANGUAGE_CODE

_Item = TypeVar("_Item")
_LANGUAGE_NAMES = {"english": "en", "chinese": "zh", "mandarin": "zh", "中文": "zh"}


def problems(
    task: arguments.PathLike | Sequence[arguments.PathLike],
    *,
    level: int | Iterable[int] | None = None,
    lang: str = "en",
    style: str = "short",
    seed: int = 0,
    split: str = "test",
    n: int | None = None,
    family: str | Sequence[str] | None = None,
    set: Mapping[str, str | float | bool] | None = None,
    **unknown: Never,
) -> Problems:
    """The problems of a bundled task or world, a grammar's path, a suite, or a list of those.

    A mixture goes through its tasks and levels in turn. `style` is "short", "choice" or "reason".
    `family` keeps some kinds of question, and `set` replaces globals. With no `n` there is no end.
    """
    for keyword in unknown:
        known = list(inspect.signature(problems).parameters)[:-1]
        hint = did_you_mean(keyword, known) or f"it takes {listing(known)}"
        raise WrongType(f"polgen.problems has no argument '{keyword}'", hint=hint)
    names = _one_or_more("task", task, arguments.path)
    tasks = list({(one.name, one.digest): one for name in names for one in find_tasks(name)}.values())
    settings = dict(arguments.settings({} if set is None else set))
    if "level" in settings and level is not None:
        raise WrongValue("the level is given twice, by 'level' and in 'set'")
    if settings.get("level", "") in map(str, LEVELS) and all(one.has_levels for one in tasks):
        level = int(settings.pop("level"))
    levels: Sequence[int | None] = [None] if "level" in settings else LEVELS
    if level is not None:
        levels = _one_or_more("level", level, lambda name, one: arguments.whole(name, one, 1, LEVELS[-1]))
        if not any(one.has_levels for one in tasks):
            hint = "leave 'level' out, or give the grammar a 'global level = 1'"
            raise WrongValue(f"there are no levels in {listing(one.name for one in tasks)}", hint=hint)
    shared = (
        _split(split),
        arguments.whole("seed", seed),
        () if family is None else tuple(sorted(_one_or_more("family", family, arguments.text))),
        tuple(sorted(settings.items())),
        _language(lang),
        _style(style),
    )
    length = None if n is None else arguments.whole("n", n, 1, sys.maxsize)
    series = [Series(one, at, *shared) for one in tasks for at in (levels if one.has_levels else [None])]
    for one in tasks:
        for warning in one.grammar().warnings if one.digest else ():
            warnings.warn(str(warning), stacklevel=2)
    return Problems(usable(series), length)


def problem(id: str) -> Problem:
    """The problem that has this id, in its language and style. Its task or world must be bundled."""
    series, index, is_twin = parse_id(arguments.text("id", id))
    found = problems(
        series.task.sources.main.name,
        level=series.level,
        lang=series.lang,
        style=series.style,
        seed=series.seed,
        split=series.split,
        family=series.families or None,
        set=dict(series.settings),
    )[index]
    if (wanted := found.twin if is_twin else found) is None or wanted.id != id:
        raise WrongValue(f"there is no problem '{id}'")
    return wanted


def _one_or_more(name: str, value: object, check: Callable[[str, object], _Item]) -> list[_Item]:
    """Each once, in the order given."""
    if isinstance(value, str | bytes | os.PathLike) or not isinstance(value, Iterable):
        return [check(name, value)]
    if isinstance(value, Mapping | AbstractSet):
        raise arguments.wrong_type(name, "one value, or a list of them", value)
    if items := [check(f"{name}[{index}]", item) for index, item in enumerate(value)]:
        return list(dict.fromkeys(items))
    raise WrongValue(f"'{name}' is an empty list")


def _split(value: object) -> str:
    if why := split_name_fault(split := arguments.text("split", value)):
        raise WrongValue(f"'{split}' cannot be a split: {why}")
    return split


def _language(value: object) -> str:
    if not LANGUAGE_CODE.fullmatch(code := arguments.text("lang", value)):
        near = _LANGUAGE_NAMES.get(code.lower())
        hint = f"did you mean '{near}'?" if near else did_you_mean(code, ["en", "zh"])
        raise WrongValue(f"'lang' must be a code such as 'en' or 'zh', but it is '{code}'", hint=hint)
    return code


def _style(value: object) -> str:
    if (style := arguments.text("style", value)) not in STYLES:
        hint = did_you_mean(style, STYLES) or f"there are {listing(STYLES)}"
        raise WrongValue(f"there is no style '{style}'", hint=hint)
    return style
