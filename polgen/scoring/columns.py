"""Which column of a predictions file holds the predictions."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache

from polgen.errors import PolgenError, did_you_mean, listing
from polgen.scoring.lexicon import fold

KEYS = ("id", "lang")

_OTHER_NAMES = {"question_id": "id", "language": "lang"}
_PREDICTION = re.compile(
    r"pred|repl(y|ies)|resp|output|completion|guess|generat|hyp|y_?hat|(model|llm|vlm|my|given)_?(ans|label|class)"
    r"|^answer$|预测|回答|回复|输出"
)
_ABOUT_A_PREDICTION = re.compile(
    r"token|prob|conf|score|logit|length|seconds|time|_ms$|_at$|_by$|config|correct"
)


@lru_cache(maxsize=1024)
def column_name(text: str) -> str:
    name = re.sub("[ -]", "_", fold(text).strip("\"' \ufeff"))
    return _OTHER_NAMES.get(name, name)


def sounds_like_a_prediction(name: str) -> bool:
    return bool(_PREDICTION.search(name)) and not _ABOUT_A_PREDICTION.search(name)


def choose_column(file: str, names: Collection[str], usual: str, named: str | None) -> str:
    """The one that is `named`, or else the `usual` one, or else the only one that sounds like a prediction."""
    others = [name for name in names if name not in KEYS]
    has = f"it has {listing(others, most=20)}" if others else "it has no column but 'id' and 'lang'"
    if named is not None:
        if column_name(named) not in others:
            hint = did_you_mean(column_name(named), others) or has
            raise PolgenError(f"'{file}' has no column of predictions called '{named}'", hint=hint)
        return column_name(named)
    likely = [usual] if usual in others else list(filter(sounds_like_a_prediction, others))
    if len(likely) == 1:
        return likely[0]
    if likely:
        message = f"the predictions in '{file}' may be {listing(likely, 'or')}"
        raise PolgenError(message, hint="name their column with --column")
    hint = f"name the predictions' column with --column, or call it '{usual}': {has}"
    raise PolgenError(f"'{file}' has no column '{usual}'", hint=hint)
