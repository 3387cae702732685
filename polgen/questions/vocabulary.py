"""Finds and reads the YAML of a world and of a language."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from polgen.dataset.layout import SOURCE
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError, Source, did_you_mean
from polgen.language.grammar import Grammar
from polgen.questions import english
from polgen.yaml_source import Yaml, read_yaml

LANGUAGE_CODE = re.compile(r"[a-z]{2,3}([-_][A-Za-z0-9]+)?")
WORD_TABLES = ("things", "colors", "words")
_TEMPLATES = Path(__file__).parent / "templates"

Forms = dict[str, str]  # "word" is the plain one


class Template(NamedTuple):
    wordings: list[Yaml]
    sentences: dict[str, list[Yaml]]  # by answer, or "other"
    answers: dict[str, str]
    place: Yaml


@dataclass
class Vocabulary:
    language: str
    tables: dict[str, dict[str, Forms]] = field(default_factory=lambda: {name: {} for name in WORD_TABLES})
    defaults: Forms = field(default_factory=dict)  # the forms that a thing has unless it says otherwise
    phrases: dict[str, dict[str, Yaml]] = field(default_factory=dict)
    templates: dict[str, Template] = field(default_factory=dict)
    questions: dict[str, Template] = field(default_factory=dict)  # the world's own


class VocabularyFiles:
    """The files that bear on a dataset's questions: those in source/, then those that the user gives."""

    def __init__(self, folder: DatasetFolder, grammar: Grammar, given: Sequence[Path]) -> None:
        self.grammar = grammar
        self.stem = Path(grammar.sources.name).stem
        # A grammar is listed before those that it includes, and should overrule them.
        self._stored = [folder.root / SOURCE / name for name in reversed(grammar.sources.companions)]
        for path in given:
            if _subject(path) != "questions" and not LANGUAGE_CODE.fullmatch(_subject(path)):
                hint = f"name it like '{self.stem}.zh.yaml' or '{self.stem}.questions.yaml'"
                raise PolgenError(f"the name of '{path}' does not say which language it is for", hint=hint)
        self.given = [Source.read(path) for path in given]

    def files(self, subject: str) -> list[Source]:
        """For a language, or for "questions"."""
        stored = [Source.read(path) for path in self._stored if _subject(path) == subject]
        return stored + [file for file in self.given if _subject(Path(file.name)) == subject]

    def usual_languages(self) -> list[str]:
        """English, Chinese if every primitive came with words in it, and those that the user gives files for."""
        names = {path.name for path in self._stored}
        homes = {Path(self.grammar.symbols[name].span.source.name).stem for name in self.grammar.pixmaps}
        chinese = f"{self.stem}.zh.yaml" in names or all(f"{home}.zh.yaml" in names for home in homes)
        given = [_subject(Path(file.name)) for file in self.given]
        return [code for code in dict.fromkeys(["en", *["zh"] * chinese, *given]) if code != "questions"]

    def vocabulary(self, language: str) -> Vocabulary:
        vocabulary = Vocabulary(language)
        bundled = _TEMPLATES / f"{language}.yaml"
        for file in ([Source.read(bundled)] if bundled.is_file() else []) + self.files(language):
            _read_into(vocabulary, file, self.grammar.symbols)
        if not vocabulary.templates and not vocabulary.questions:
            hint = f"give them with --words {self.stem}.{language}.yaml, on the model of '{_TEMPLATES / 'en.yaml'}'"
            raise PolgenError(f"there are no templates for the language '{language}'", hint=hint)
        if language == "en":
            self._complete_english(vocabulary.tables)
        return vocabulary

    def _complete_english(self, tables: dict[str, dict[str, Forms]]) -> None:
        """A symbol goes by its name, unless the file that defines it has a vocabulary."""
        worded = {path.name.removesuffix(".en.yaml") for path in self._stored}
        for name, symbol in self.grammar.symbols.items():
            if Path(symbol.span.source.name).stem not in worded:
                tables["things"].setdefault(name, {"word": english.words_of(name)})
        for name, forms in tables["things"].items():
            forms = tables["things"][name] = english.noun_forms(forms["word"]) | forms
            # Which form of a colour goes before it: "a red hat", but "red trousers".
            forms.setdefault("article", "word" if forms["a"] == forms["word"] else "a")
        for forms in tables["colors"].values():
            forms.setdefault("a", english.with_article(forms["word"]))


def _subject(path: Path) -> str:
    return path.stem.rpartition(".")[2]


def _read_into(vocabulary: Vocabulary, file: Source, symbols: Collection[str]) -> None:
    fields = read_yaml(file, "a vocabulary").fields(
        [*WORD_TABLES, "defaults", "phrases", "templates", "questions"]
    )
    for section, content in fields.items():
        for key, value in content.items():
            name = key.text()
            if section == "things" and name not in symbols:
                raise key.error(f"there is no symbol '{name}'", did_you_mean(name, symbols))
            if section in WORD_TABLES:
                vocabulary.tables[section][name] = {form: _line(text) for form, text in _forms(value).items()}
            elif section == "defaults":
                vocabulary.defaults[name] = _line(value)
            elif section == "phrases":
                vocabulary.phrases[name] = _forms(value)
            else:
                (vocabulary.templates if section == "templates" else vocabulary.questions)[name] = _template(
                    value
                )


def _line(value: Yaml) -> str:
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
        {key.text(): _line(word) for key, word in fields["answers"].items()} if "answers" in fields else {}
    )
    sentences = {answer: texts.one_or_more() for answer, texts in by_answer.items()}
    return Template(fields["ask"].one_or_more(), sentences, answers, value)
