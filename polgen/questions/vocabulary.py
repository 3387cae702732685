"""The words and wordings of one language, read from YAML."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from polgen.errors import Source, did_you_mean
from polgen.yaml_source import Yaml, read_yaml

WORD_TABLES = ("things", "colors", "words")

WordForms = dict[str, str]  # by name, such as "many"; "word" is the plain one


class Template(NamedTuple):
    wordings: list[Yaml]
    sentences: dict[str, list[Yaml]]  # by answer, or "other"
    answers: dict[str, str]
    definition: Yaml  # where errors point


@dataclass
class Vocabulary:
    language: str
    tables: dict[str, dict[str, WordForms]] = field(
        default_factory=lambda: {name: {} for name in WORD_TABLES}
    )
    defaults: WordForms = field(default_factory=dict)  # the forms that a thing has unless it says otherwise
    phrases: dict[str, dict[str, Yaml]] = field(default_factory=dict)
    templates: dict[str, Template] = field(default_factory=dict)
    questions: dict[str, Template] = field(default_factory=dict)  # the world's own


def read_into(vocabulary: Vocabulary, file: Source, symbols: Collection[str]) -> None:
    fields = read_yaml(file, "a vocabulary").fields(
        [*WORD_TABLES, "defaults", "phrases", "templates", "questions"]
    )
    for section, content in fields.items():
        for key, value in content.items():
            name = key.text()
            if section == "things" and name not in symbols:
                raise key.error(f"there is no symbol '{name}'", did_you_mean(name, symbols))
            if section in WORD_TABLES:
                vocabulary.tables[section][name] = {
                    form: _one_line(text) for form, text in _forms(value).items()
                }
            elif section == "defaults":
                vocabulary.defaults[name] = _one_line(value)
            elif section == "phrases":
                vocabulary.phrases[name] = _forms(value)
            else:
                (vocabulary.templates if section == "templates" else vocabulary.questions)[name] = _template(
                    value
                )


def _one_line(value: Yaml) -> str:
    return " ".join(value.text().split())


def _forms(value: Yaml) -> dict[str, Yaml]:
    forms = {key.text(): form for key, form in value.items()} if value.is_mapping else {"word": value}
    if "word" not in forms:
        hint = "text that starts with '{' needs quotes round it"
        raise value.error(f"{value.name} needs 'word', its plain form", hint)
    return forms


def _template(value: Yaml) -> Template:
    fields = value.fields(["ask", "say", "answers"], required=["ask", "say"])
    say = fields["say"]
    by_answer = {key.text(): item for key, item in say.items()} if say.is_mapping else {"other": say}
    for texts in (fields["ask"], *by_answer.values()):
        if not [text.text() for text in texts.one_or_more()]:
            raise texts.error(f"{texts.name} needs at least one wording")
    answers = (
        {key.text(): _one_line(word) for key, word in fields["answers"].items()}
        if "answers" in fields
        else {}
    )
    sentences = {answer: texts.one_or_more() for answer, texts in by_answer.items()}
    return Template(fields["ask"].one_or_more(), sentences, answers, value)
