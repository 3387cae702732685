"""Finds the word files that bear on a grammar, and gives its world and its wording in each language."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from polgen.errors import PolgenError, Source
from polgen.language.grammar import Grammar
from polgen.questions import english
from polgen.questions.vocabulary import Vocabulary, WordForms, read_into
from polgen.questions.wording import Wording
from polgen.questions.world import World, read_world

LANGUAGE_CODE = re.compile(r"[a-z]{2,3}([-_][A-Za-z0-9]+)?")
_TEMPLATES = Path(__file__).parent / "templates"


class VocabularyFiles:
    """Those beside the grammar and its includes, then those that the user gives. A later one overrules."""

    def __init__(self, grammar: Grammar, given: Sequence[Path] = ()) -> None:
        self._grammar = grammar
        self._stem = Path(grammar.sources.name).stem
        for path in given:
            if _tag(path) != "questions" and not LANGUAGE_CODE.fullmatch(_tag(path)):
                hint = f"name it like '{self._stem}.zh.yaml' or '{self._stem}.questions.yaml'"
                raise PolgenError(f"the name of '{path}' does not say which language it is for", hint=hint)
        self.given = [Source.read(path) for path in given]

    def usual_languages(self) -> list[str]:
        """English, Chinese if every primitive came with words in it, and those that the user gives files for."""
        with_chinese = [self._has_file(symbol, "zh") for symbol in self._grammar.pixmaps]
        chinese = f"{self._stem}.zh.yaml" in self._grammar.sources.companions or all(with_chinese)
        given = [_tag(file.name) for file in self.given]
        return [code for code in dict.fromkeys(["en", *["zh"] * chinese, *given]) if code != "questions"]

    def world(self) -> World:
        return read_world(self._grammar, self._files("questions"))

    def wording(self, language: str, world: World) -> Wording:
        wording = Wording(self.vocabulary(language), self._stem)
        wording.check(world)
        return wording

    def vocabulary(self, language: str) -> Vocabulary:
        vocabulary = Vocabulary(language)
        bundled = _TEMPLATES / f"{language}.yaml"
        for file in ([Source.read(bundled)] if bundled.is_file() else []) + self._files(language):
            read_into(vocabulary, file, self._grammar.symbols)
        if not vocabulary.templates and not vocabulary.questions:
            hint = f"give them with --words {self._stem}.{language}.yaml, on the model of '{_TEMPLATES / 'en.yaml'}'"
            raise PolgenError(f"there are no templates for the language '{language}'", hint=hint)
        if language == "en":
            self._complete_english(vocabulary.tables)
        return vocabulary

    def _files(self, tag: str) -> list[Source]:
        sources = self._grammar.sources
        paths = {Path(name).stem: Path(path) for name, path in sources.shown.items()}
        found = []
        # A grammar is listed before those that it includes, and should overrule them.
        for name, data in reversed(sources.companions.items()):
            if _tag(name) == tag:
                path = paths[name.removesuffix(f".{tag}.yaml")].with_suffix(f".{tag}.yaml")
                found.append(Source.decode(str(path), data))
        return found + [file for file in self.given if _tag(file.name) == tag]

    def _has_file(self, symbol: str, language: str) -> bool:
        """Whether the grammar file that defines a symbol has words in this language beside it."""
        sources, path = self._grammar.sources, self._grammar.symbols[symbol].span.source.name
        stems = [Path(name).stem for name, shown in sources.shown.items() if shown == path]
        return any(f"{stem}.{language}.yaml" in sources.companions for stem in stems)

    def _complete_english(self, tables: dict[str, dict[str, WordForms]]) -> None:
        """A symbol goes by its name, unless the file that defines it has a vocabulary."""
        for name in self._grammar.symbols:
            if not self._has_file(name, "en"):
                tables["things"].setdefault(name, {"word": english.words_of(name)})
        for name, forms in tables["things"].items():
            forms = tables["things"][name] = english.noun_forms(forms["word"]) | forms
            # Which form of a colour goes before it: "a red hat", but "red trousers".
            forms.setdefault("article", "word" if forms["a"] == forms["word"] else "a")
        for forms in tables["colors"].values():
            forms.setdefault("a", english.with_article(forms["word"]))


def _tag(path: Path | str) -> str:
    """The middle of NAME.TAG.yaml: a language's code, or "questions"."""
    return Path(path).stem.rpartition(".")[2]
