"""Checks what makes a label a question."""

from __future__ import annotations

import re

from polgen.errors import Span
from polgen.language.check.expressions import check_expression
from polgen.language.check.scope import Scope
from polgen.language.grammar import Question, Wording
from polgen.language.parse import syntax
from polgen.language.typed import Formula, literal
from polgen.language.types import ANY_TEXT, BOOLEAN, NUMBER, TEXT, TRUTH, Constraint, Type, list_of

_KEY = re.compile(r"([a-z]{2,3}(?:_(?:[A-Za-z]{2}|[A-Z][a-z]{3}|[0-9]{3}))?)(_options|_sentence|)")
_OF_A_LANGUAGE = {
    "": Constraint(TEXT | list_of(TEXT)),
    "_options": Constraint(list_of(TEXT)),
    "_sentence": ANY_TEXT,
}
_OTHERS = {"options": Constraint(list_of(TEXT | NUMBER | BOOLEAN)), "family": ANY_TEXT}


def check_wording(scope: Scope, wording: syntax.Wording, label: syntax.Word, answer: Type) -> Question:
    context = scope.context
    given: dict[str, Formula] = {}
    codes: dict[str, syntax.Word] = {}  # each with its first key
    seen: dict[str, Span] = {}
    for key, value in wording.entries:
        language = _KEY.fullmatch(key.text)
        takes = _OF_A_LANGUAGE[language[2]] if language else _OTHERS.get(key.text)
        if takes is None:
            code = key.text.partition("_")[0][:3]
            hint = context.near(key.text, [*_OTHERS, *(code + ending for ending in _OF_A_LANGUAGE if ending)])
            usual = "its keys are a language's code such as 'en', 'en_options', 'en_sentence', 'options' and 'family'"
            context.error("unknown-key", f"a question has no key '{key.text}'", key.span, hint or usual)
        elif context.is_new(key, seen, "key"):
            given[key.text] = check_expression(value, scope, key.text, takes)
            if language:
                codes.setdefault(language[1], key)

    for code, key in codes.items():
        if code not in given:
            context.error(
                "wording",
                f"'{key.text}' goes with a question, and there is none",
                key.span,
                f'add {code} = "..."',
            )
        if f"{code}_options" in given and "options" not in given and answer != BOOLEAN:
            message = f"'{code}_options' gives the words for 'options', and there are none"
            context.error("wording", message, seen[f"{code}_options"])
    if not codes and len(seen) == len(wording.entries):
        hint = 'give it in a language: with (en = "...")'
        context.error("wording", f"label '{label.text}' has no question", label.span, hint)
    options = given.get("options")
    if (
        options
        and options.type.items
        and answer
        and answer != TEXT
        and not answer.overlaps(options.type.items)
    ):
        context.error("type", f"the answer is {answer}, but its options are {options.type}", options.span)
    return Question(
        kind={BOOLEAN: "boolean", NUMBER: "number"}.get(answer, "text"),
        languages={
            code: Wording(given[code], given.get(f"{code}_options"), given.get(f"{code}_sentence"))
            for code in codes
            if code in given
        },
        options=options,
        family=given.get("family") or context.formula(literal(label.text, label.span)),
        when=check_expression(wording.when, scope, "when", TRUTH) if wording.when else None,
    )
