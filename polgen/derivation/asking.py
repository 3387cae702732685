"""Words a label's question for one picture, as the tree keeps it."""

from __future__ import annotations

from typing import Any

from polgen.errors import counted, listing
from polgen.language.functions.texts import text_of
from polgen.language.grammar import Label, Question, Wording
from polgen.language.runtime import DerivationNode, fault
from polgen.language.typed import Formula


def ask(label: Label, question: Question, root: DerivationNode) -> dict[str, Any]:
    entry = {"label": label.name, "family": _texts(question.family, root)[0]}
    if question.when and not question.when.run(root):
        return entry | {"asked": False}
    options = ["true", "false"] if question.kind == "boolean" else []
    if question.options:
        options, answer = _options(question.options, root), root.lets[label.name]
        if answer not in options:
            message = f"the answer of '{label.name}' is '{answer}', which is not among its options"
            raise fault("not-an-option", message, question.options.span, f"they are {listing(options)}")
    languages = {code: _worded(wording, len(options), root) for code, wording in question.languages.items()}
    return entry | {"asked": True, "kind": question.kind, "options": options, "languages": languages}


def _worded(wording: Wording, options: int, root: DerivationNode) -> dict[str, Any]:
    worded: dict[str, Any] = {"wordings": _texts(wording.wordings, root)}
    if wording.options:
        words = worded["options"] = _options(wording.options, root)
        if len(words) != options:
            message = f"there are {counted(options, 'option')}, but this has words for {len(words)}"
            raise fault("wording", message, wording.options.span)
    if wording.sentence:
        worded["sentence"] = _texts(wording.sentence, root)[0]
    return worded


def _options(formula: Formula, root: DerivationNode) -> list[str]:
    options = _texts(formula, root)
    seen: dict[str, str] = {}
    for option in options:
        if (plain := option.strip().casefold()) in seen:
            message = f"the options '{seen[plain]}' and '{option}' cannot be told apart in a reply"
            hint = (
                "'distinct' drops repeats"
                if seen[plain] == option
                else "a reply's letter case does not count"
            )
            raise fault("wording", message, formula.span, hint)
        seen[plain] = option
    return options


def _texts(formula: Formula, root: DerivationNode) -> list[str]:
    """One or more, and none of them empty."""
    root.run.spend(formula.cost, formula.span)
    value = formula.run(root)
    texts = [text_of(one) for one in (value if isinstance(value, list) else [value])]
    root.run.spend(sum(10 + len(text) for text in texts), formula.span)
    if not (texts and all(map(str.strip, texts))):
        raise fault(
            "wording",
            f"'{formula.span.brief()}' {'has an empty text' if texts else 'is empty'}",
            formula.span,
        )
    return texts
