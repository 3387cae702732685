"""Finds the word files that bear on a grammar, and gives its world and its wording in each language."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from polgen.errors import MAX_YAML_MEGABYTES, Diagnostic, PolgenError, Source, listing
from polgen.language.grammar import Grammar
from polgen.questions import english
from polgen.questions.symbol_names import WordFile, defining_stem, kinds_of, plain_name, prefixes_of
from polgen.questions.vocabulary import Vocabulary, WordForms, read_into
from polgen.questions.wording import Wording
from polgen.questions.world import World, read_world
from polgen.yaml_source import read_yaml

LANGUAGE_CODE = re.compile(r"[a-z]{2,3}([-_][A-Za-z0-9]+)?")
_TEMPLATES = Path(__file__).parent / "templates"


class VocabularyFiles:
    """Those beside the grammar and its includes, then those that the user gives. A later one overrules."""

    def __init__(self, grammar: Grammar, given: Sequence[Path] = ()) -> None:
        self._grammar = grammar
        self._stem = Path(grammar.sources.name).stem
        for path in given:
            if tag_of(path) != "questions" and not LANGUAGE_CODE.fullmatch(tag_of(path)):
                hint = f"name it like '{self._stem}.zh.yaml' or '{self._stem}.questions.yaml'"
                raise PolgenError(f"the name of '{path}' does not say which language it is for", hint=hint)
        self.given = [Source.read(path, MAX_YAML_MEGABYTES) for path in given]
        self.warnings: list[Diagnostic] = []
        self._companions = dict(grammar.sources.companions)
        self._leave_out_mended()

    def usual_languages(self) -> list[str]:
        """English, those that the user gives files for, and Chinese. If that lacks words, a warning names them."""
        given = [tag_of(file.name) for file in self.given]
        codes = dict.fromkeys(["en", "zh", *given])
        promised = "zh" in given or f"{self._stem}.zh.yaml" in self._grammar.sources.companions
        if not promised and (warning := self._why_no_chinese()):
            del codes["zh"]
            self.warnings.append(warning.as_warning())
        return [code for code in codes if code != "questions"]

    def world(self) -> World:
        return read_world(self._grammar, self._files("questions"))

    def wording(self, language: str, world: World) -> Wording:
        wording = Wording(self.vocabulary(language), self._stem)
        wording.check(world)
        return wording

    def for_dataset(self, languages: Sequence[str]) -> tuple[World, list[Wording]]:
        """With no languages, the usual ones. A fault in a file that the dataset keeps says how to mend it."""
        try:
            world = self.world()
            codes = dict.fromkeys(languages or self.usual_languages())
            wordings = [self.wording(code, world) for code in codes]
            self.warnings += self.yaml_warnings(["questions", *codes])
            return world, wordings
        except PolgenError as error:
            note = "to mend a dataset's word file, give a corrected copy with --words"
            faults = [
                fault.noting(note) if fault.span and fault.span.source not in self.given else fault
                for fault in error.diagnostics
            ]
            raise PolgenError(*self.warnings, *faults) from None

    def yaml_warnings(self, tags: Sequence[str]) -> list[Diagnostic]:
        files = dict.fromkeys(file.source for tag in tags for file in self._files(tag))
        return [warning for file in files for warning in read_yaml(file, "a word file").warnings]

    def faults(self, name: str) -> tuple[Diagnostic, ...]:
        """Those that one of the grammar's word files has by itself. `name` is among `sources.companions`."""
        try:
            file = self._under_prefixes(self._companion(name), name)[0]
            if tag_of(name) == "questions":
                read_world(self._grammar, [file])
            else:
                read_into(Vocabulary(tag_of(name)), file, self._grammar)
        except PolgenError as error:
            return error.diagnostics
        return ()

    def vocabulary(self, language: str, *, with_templates: bool = True) -> Vocabulary:
        vocabulary = Vocabulary(language)
        bundled = _TEMPLATES / f"{language}.yaml"
        for file in ([WordFile(Source.read(bundled))] if bundled.is_file() else []) + self._files(language):
            read_into(vocabulary, file, self._grammar)
        if with_templates and not vocabulary.templates and not vocabulary.questions:
            hint = f"give them with --words {self._stem}.{language}.yaml, on the model of '{_TEMPLATES / 'en.yaml'}'"
            raise PolgenError(f"there are no templates for the language '{language}'", hint=hint)
        for kind, forms in vocabulary.tables["kinds"].items():
            if kinds_of(self._grammar).get(kind) == kind:  # not a grammar's own pixmap of that name
                vocabulary.tables["things"].setdefault(kind, forms)
        if language == "en":
            self._complete_english(vocabulary.tables)
        return vocabulary

    def _why_no_chinese(self) -> Diagnostic | None:
        world = self.world()
        try:
            missing = Wording(self.vocabulary("zh"), self._stem).missing(world)
        except PolgenError as error:
            return error.diagnostics[0].noting("so no question is in Chinese")
        if not missing:
            return None
        names = listing(dict.fromkeys(name for _, name in missing))
        message = f"the world has no Chinese words for {names}, so no question is in Chinese"
        hint = f"put them in a file '{self._stem}.zh.yaml', and give that with --words"
        return Diagnostic("missing-word", message, hint=hint)

    def _files(self, tag: str) -> list[WordFile]:
        # A grammar is listed before those that it includes, and should overrule them.
        found = [(self._companion(name), name) for name in reversed(self._companions) if tag_of(name) == tag]
        found += [(file, file.name) for file in self.given if tag_of(file.name) == tag]
        return [file for source, name in found for file in self._under_prefixes(source, name)]

    def _under_prefixes(self, source: Source, name: str) -> list[WordFile]:
        """A given file that is named after an included grammar takes its prefixes too."""
        stem = Path(name).stem.rpartition(".")[0]
        return [WordFile(source, prefix) for prefix in prefixes_of(self._grammar, stem)]

    def _companion(self, name: str) -> Source:
        paths = {Path(flat).stem: Path(path) for flat, path in self._grammar.sources.shown.items()}
        ending = f".{tag_of(name)}.yaml"
        path = paths[name.removesuffix(ending)].with_suffix(ending)
        return Source.decode(str(path), self._grammar.sources.companions[name])

    def _leave_out_mended(self) -> None:
        """A file that cannot be read cannot be overruled entry by entry, so a given one of its kind replaces it."""
        for name in list(self._companions):
            given = [file.name for file in self.given if tag_of(file.name) == tag_of(name)]
            if given and (faults := self.faults(name)):
                del self._companions[name]
                note = f"so all of '{name}' is left out, in favour of {listing(given)}"
                self.warnings.append(faults[0].noting(note).as_warning())

    def _complete_english(self, tables: dict[str, dict[str, WordForms]]) -> None:
        """A symbol goes by its name, unless the file that defines it has a vocabulary.

        It keeps its prefix only where that tells it from another.
        """
        grammar = self._grammar
        plain = {name: plain_name(grammar, name) for name in grammar.symbols}
        uses = Counter(plain.values())
        for name in grammar.symbols:
            if f"{defining_stem(grammar, name)}.en.yaml" not in grammar.sources.companions:
                word = english.words_of(plain[name] if uses[plain[name]] == 1 else name)
                tables["things"].setdefault(name, {"word": word})
        for name, forms in tables["things"].items():
            forms = tables["things"][name] = english.noun_forms(forms["word"]) | forms
            # Which form of a colour goes before it: "a red hat", but "red trousers".
            forms.setdefault("article", "word" if forms["a"] == forms["word"] else "a")
        for forms in tables["colors"].values():
            forms.setdefault("a", english.with_article(forms["word"]))


def tag_of(path: Path | str) -> str:
    """The middle of NAME.TAG.yaml: a language's code, or "questions"."""
    return Path(path).stem.rpartition(".")[2]
