"""The words and wordings of one language, read from YAML."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from polgen.errors import did_you_mean
from polgen.language.grammar import Grammar
from polgen.questions.symbol_names import WordFile
from polgen.yaml_source import Yaml, read_yaml

WORD_TABLES = ("things", "kinds", "colors", "words")

WordForms = dict[str, str]  # by name, such as "many"; "word" is the plain one


class Template(NamedTuple):
    wordings: list[Yaml]
    sentences: dict[str, list[Yaml]]  # by answer, or "other"
    answers: dict[str, str]
    definition: Yaml  # where errors point
    briefings: dict[str, Yaml]  # those that it needs, by name
    prefix: str  # that of its file: `sentences` and `answers` name symbols without it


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
    briefings: dict[str, str] = field(default_factory=dict)
    synonyms: dict[str, list[str]] = field(default_factory=dict)  # by word, in lower case
    synonym_keys: list[Yaml] = field(default_factory=list)  # where warnings point

    def synonyms_of(self, options: Sequence[str]) -> dict[str, list[str]]:
        """For the options that have some. A word that also names another option, thing or colour is left out."""
        listed = {option: self.synonyms.get(option.casefold(), []) for option in options}
        names = [forms["word"] for table in ("things", "colors") for forms in self.tables[table].values()]
        uses = Counter(word.casefold() for words in (options, names, *listed.values()) for word in words)
        kept = {
            option: [one for one in words if uses[one.casefold()] == 1] for option, words in listed.items()
        }
        return {option: words for option, words in kept.items() if words}


def read_into(vocabulary: Vocabulary, file: WordFile, grammar: Grammar) -> None:
    symbols = file.symbols(grammar)
    fields = read_yaml(file.source, "a vocabulary").fields(
        [*WORD_TABLES, "defaults", "phrases", "templates", "questions", "briefings", "synonyms"]
    )
    for section, content in fields.items():
        for key, value in content.items():
            name = key.text()
            if section == "things":
                if name not in symbols:
                    raise key.error(f"there is no symbol '{name}'", did_you_mean(name, symbols))
                name = symbols[name]
            elif section in ("questions", "briefings"):
                name = file.prefix + name
            if section in WORD_TABLES:
                vocabulary.tables[section][name] = {
                    form: _one_line(text) for form, text in _forms(value).items()
                }
            elif section == "defaults":
                vocabulary.defaults[name] = _one_line(value)
            elif section == "phrases":
                vocabulary.phrases[name] = _forms(value)
            elif section == "briefings":
                vocabulary.briefings[name] = _one_line(value)
            elif section == "synonyms":
                vocabulary.synonym_keys.append(key)
                _add_synonyms(vocabulary.synonyms.setdefault(_one_line(key).casefold(), []), value)
            else:
                templates = vocabulary.templates if section == "templates" else vocabulary.questions
                templates[name] = _template(value, templates.get(name), file.prefix)


def _one_line(value: Yaml) -> str:
    return " ".join(value.text().split())


def _add_synonyms(known: list[str], value: Yaml) -> None:
    """Lists from several files add up, and an empty one starts afresh."""
    if not (items := value.one_or_more()):
        known.clear()
    for item in items:
        word = _one_line(item)
        if re.search("[,，、]", word):
            raise item.error(
                f"'{word}' is read as one synonym", "write a list as [one, other], with ASCII commas"
            )
        if word.casefold() not in map(str.casefold, known):
            known.append(word)


def _forms(value: Yaml) -> dict[str, Yaml]:
    forms = {key.text(): form for key, form in value.items()} if value.is_mapping else {"word": value}
    if "word" not in forms:
        hint = "text that starts with '{' needs quotes round it"
        raise value.error(f"{value.name} needs 'word', its plain form", hint)
    return forms


def _template(value: Yaml, overruled: Template | None, prefix: str) -> Template:
    fields = value.fields(["ask", "say", "answers", "briefing"], required=["ask", "say"])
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
    briefings = overruled.briefings if overruled else {}  # other words do not make a question need less
    if "briefing" in fields:
        briefings = {prefix + name.text(): name for name in fields["briefing"].one_or_more()}
    return Template(fields["ask"].one_or_more(), sentences, answers, value, briefings, prefix)
