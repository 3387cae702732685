"""Labels with wording, which are questions as they stand. A tree keeps all that is needed to ask them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from polgen.colors import parse_color
from polgen.derivation.draws import key_of, uniform_hash
from polgen.errors import Diagnostic, PolgenError, did_you_mean, listing
from polgen.language.grammar import Grammar
from polgen.questions.lines import line_fields
from polgen.questions.program import call, steps_of
from polgen.questions.vocabulary import Vocabulary
from polgen.questions.wording import WordedQuestion
from polgen.sample import SampleSource

LabelQuestion = dict[str, Any]  # an item of a tree's `questions`

_YES_OR_NO = {"true": "yes", "false": "no"}


def label_languages(grammar: Grammar, wanted: Sequence[str] = ()) -> tuple[list[str], list[Diagnostic]]:
    """Those wanted, or else all that every worded label has, with a warning for each that only some have."""
    worded = [(label, list(label.question.languages)) for label in grammar.labels if label.question]
    known = list(dict.fromkeys(code for _, codes in worded for code in codes))
    lacks: dict[str, Diagnostic] = {}
    for code in wanted or known:
        if label := next((label for label, codes in worded if code not in codes), None):
            hint = did_you_mean(code, known) if code not in known else None
            message = f"label '{label.name}' has no wording in '{code}'"
            lacks[code] = Diagnostic(
                "missing-wording", message, label.span, hint or f'add {code} = "..." to it'
            )
    kept = [code for code in dict.fromkeys(wanted or known) if code not in lacks]
    if lacks and (wanted or not kept):
        raise PolgenError(*lacks.values())
    return kept, [
        fault.noting(f"so no question is in '{code}'").as_warning() for code, fault in lacks.items()
    ]


def label_fields(
    question: LabelQuestion, answer: str, vocabulary: Vocabulary, wording: int
) -> dict[str, Any]:
    """`answer` is the label's value."""
    name, language = question["label"], vocabulary.language
    if (own := question["languages"].get(language)) is None:
        raise PolgenError(f"label '{name}' has no wording in '{language}'")
    options = own.get("options") or _option_words(question, vocabulary)
    if options:
        answer = options[question["options"].index(answer)]
    worded = WordedQuestion(own["wordings"], options, [], "", vocabulary.synonyms_of(options))
    program = steps_of(call("query_label", name))
    return line_fields(
        language, question["family"], worded, wording, answer, own.get("sentence") or answer, program
    )


@dataclass
class LabelAsking:
    """A worker's part: for each picture, each worded label that is asked of it, in each language."""

    source: SampleSource
    vocabularies: Sequence[Vocabulary]
    seed: int

    def __call__(self, number: int) -> list[list[dict[str, Any]]]:
        tree, asked = self.source.sample(number).tree, []
        for question in tree.get("questions", []):
            if question["asked"]:
                name = question["label"]
                wording = int(uniform_hash(key_of(self.seed, number, name)) * 2**30)
                asked.append(
                    [label_fields(question, tree["labels"][name], one, wording) for one in self.vocabularies]
                )
        return asked


def _option_words(question: LabelQuestion, vocabulary: Vocabulary) -> list[str]:
    """Only a list that is all of one kind is translated: an "orange" among fruit is no colour."""
    options: list[str] = question["options"]
    if question["kind"] == "boolean":
        options = [_YES_OR_NO[option] for option in options]
    if vocabulary.language == "en":
        return options
    colors, words = vocabulary.tables["colors"], vocabulary.tables["words"]
    keys = [option.replace("grey", "gray") for option in options]
    for table in (colors, words):
        if table.keys() >= set(keys):
            return [table[key]["word"] for key in keys]
    if colors and all(map(parse_color, options)):
        code, missing = vocabulary.language, listing(key for key in keys if key not in colors)
        message = f"there is no '{code}' word for {missing}, in the options of label '{question['label']}'"
        raise PolgenError(message, hint=f"give the label '{code}_options'")
    return options
