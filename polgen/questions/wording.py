"""Puts a question into the words of one language."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from polgen.errors import Diagnostic, PolgenError, did_you_mean, in_order, listing
from polgen.questions.catalog import CatalogEntry
from polgen.questions.references import Phrase, WordKey
from polgen.questions.vocabulary import Template, Vocabulary, WordForms
from polgen.questions.world import World
from polgen.yaml_source import Yaml

T = TypeVar("T")

_SLOT = re.compile(r"\{([^{}]*)\}")
_MOST_CHARACTERS = 20_000  # words go into phrases, and phrases into phrases
_TABLE_OF_KIND = {"color": "colors", "symbol": "things"}
_HIDDEN_BRACES = str.maketrans("{}", "\0\1")  # a word may hold braces, and is never read as a template
_SHOWN_BRACES = str.maketrans("\0\1", "{}")


class WordedQuestion(NamedTuple):
    questions: list[str]
    options: list[str]
    sentences: list[str]  # for each option
    briefing: str  # what must be told before the question; empty if nothing
    synonyms: dict[str, list[str]]  # for the options that have some


class Wording:
    def __init__(self, vocabulary: Vocabulary, stem: str) -> None:
        self.vocabulary = vocabulary
        self._file_name = f"{stem}.{vocabulary.language}.yaml"

    def missing(self, world: World) -> list[tuple[str, str]]:
        """The world's things and own questions that have no words, each after its section."""
        things = [("things", name) for name in world.things if name not in self.vocabulary.tables["things"]]
        return things + [
            ("questions", name) for name in world.questions if name not in self.vocabulary.questions
        ]

    def check(self, world: World) -> None:
        """Names all of a world's missing words at once."""
        if missing := self.missing(world):
            raise PolgenError(*in_order(self._missing(*pair) for pair in missing))
        named: dict[str, str] = {}
        clashes = []
        for symbol in world.things:
            word = self.vocabulary.tables["things"][symbol]["word"]
            if (first := named.setdefault(word.casefold(), symbol)) != symbol:
                clashes.append(f"'{first}' and '{symbol}' are both '{word}' in '{self.vocabulary.language}'")
        if clashes:
            hint = (
                f"give each a word of its own under 'things' in '{self._file_name}', or ask nothing about one"
            )
            raise PolgenError(*clashes, hint=hint)

    def check_own(self, name: str, about: str | None) -> None:
        """The faults that an own question has whatever its answers are, so even if no picture allows it."""
        template = self.vocabulary.questions[name]
        slots = {"subject": self._forms(Phrase("the", {"thing": WordKey("things", about)}))} if about else {}
        for text in template.wordings:
            _filled(text, slots)
        self._briefing(template)

    def briefing(self, entry: CatalogEntry) -> str:
        """What must be told before the question can be answered from a picture; empty if nothing."""
        return self._briefing(self._template(entry))

    def _briefing(self, template: Template) -> str:
        known, needed = self.vocabulary.briefings, template.briefings
        for name, mention in needed.items():
            if name not in known:
                hint = did_you_mean(name, known) or "give its text under 'briefings', and only its name here"
                raise mention.error(f"there is no briefing '{name}'", hint)
        return "\n".join(known[name] for name in needed)

    def word(self, entry: CatalogEntry) -> WordedQuestion:
        form, template = entry.form, self._template(entry)
        name = form.phrase.template
        slots = {slot: self._forms(value) for slot, value in form.phrase.slots.items()}
        answers = [self._answer(template, form.program.kind, option) for option in entry.options]
        options = [answer["word"] for answer in answers]
        if len({option.casefold() for option in options}) < len(options):
            raise template.definition.error(
                f"the answers to '{name}' must differ, but are {listing(options)}"
            )
        sentences = []
        for option, answer in zip(entry.options, answers, strict=True):
            texts = _for_option(
                template.sentences, option, template, form.program.kind
            ) or template.sentences.get("other")
            if not texts:
                raise template.definition.error(
                    f"'say' has no sentence for the answer '{option}', and no 'other'"
                )
            choices = [_sentence(text, slots | {"answer": answer}) for text in texts]
            sentences.append(
                min(choices, key=lambda text: _other_options_named(text, answer["word"], options))
            )
        questions = [_sentence(text, slots) for text in template.wordings]
        synonyms = self.vocabulary.synonyms_of(options)
        return WordedQuestion(questions, options, sentences, self._briefing(template), synonyms)

    def _template(self, entry: CatalogEntry) -> Template:
        name, own = entry.form.phrase.template, entry.form.own
        template = (self.vocabulary.questions if own else self.vocabulary.templates).get(name)
        if template is None:
            raise PolgenError(self._missing("questions" if own else "templates", name))
        return template

    def _answer(self, template: Template, kind: str, option: str) -> WordForms:
        if word := _for_option(template.answers, option, template, kind):
            return {"word": word}
        if kind in _TABLE_OF_KIND:
            return self._forms(WordKey(_TABLE_OF_KIND[kind], option))
        if option in self.vocabulary.tables["words"]:
            return self._forms(WordKey("words", option))
        if option.isdecimal():
            return {"word": option}
        message = f"there is no '{self.vocabulary.language}' word for the answer '{option}'"
        raise template.definition.error(message, "add it under 'answers' here")

    def _forms(self, value: WordKey | Phrase) -> WordForms:
        if isinstance(value, WordKey):
            if (forms := self.vocabulary.tables[value.table].get(value.key)) is None:
                raise PolgenError(self._missing(*value))
            return self.vocabulary.defaults | forms
        if (texts := self.vocabulary.phrases.get(value.template)) is None:
            raise PolgenError(self._missing("phrases", value.template))
        slots = {slot: self._forms(inner) for slot, inner in value.slots.items()}
        # A phrase agrees with its noun: "the trousers" take "are".
        return slots.get("thing", self.vocabulary.defaults) | {
            form: _filled(text, slots) for form, text in texts.items()
        }

    def _missing(self, section: str, name: str) -> Diagnostic:
        what = "word" if section in self.vocabulary.tables else "wording"
        return Diagnostic(
            "missing-word",
            f"there is no '{self.vocabulary.language}' {what} for '{name}'",
            hint=f"add it under '{section}' in '{self._file_name}', beside the grammar or given with --words",
        )


def _for_option(entries: Mapping[str, T], option: str, template: Template, kind: str) -> T | None:
    return entries.get(option.removeprefix(template.prefix) if kind == "symbol" else option)


def _filled(pattern: Yaml, slots: Mapping[str, WordForms]) -> str:
    """The innermost braces go first, so `{color.{thing.gender}}` makes a word agree.

    `{thing.any|a}` is the first of those forms that the word has, and `{thing.after|}` may be nothing.
    """
    text = " ".join(pattern.text().split())
    length = len(text)

    def fill(found: re.Match[str]) -> str:
        nonlocal length
        slot, _, form = found[1].strip().partition(".")
        if slot not in slots:
            hint = did_you_mean(slot, slots) or f"it has {listing(slots) or 'none'}"
            raise pattern.error(f"this wording has no slot '{slot}'", hint)
        forms = slots[slot]
        choices = [form or "word", *form.split("|")]
        if present := [forms[name] for name in choices if name in forms]:
            length += len(present[0])
            if length > _MOST_CHARACTERS:
                raise pattern.error(f"with its slots filled, this has over {_MOST_CHARACTERS:,} characters")
            return present[0].translate(_HIDDEN_BRACES)
        if wanted := choices[-1]:
            raise pattern.error(
                f"'{forms['word']}' has no form '{wanted}'", f"add '{wanted}' beside its 'word'"
            )
        return ""

    while _SLOT.search(text):
        text = _SLOT.sub(fill, text)
    if "{" in text or "}" in text:
        raise pattern.error("a brace in this wording has no partner")
    return text.translate(_SHOWN_BRACES)


def _sentence(pattern: Yaml, slots: Mapping[str, WordForms]) -> str:
    text = _filled(pattern, slots)
    return text[:1].upper() + text[1:]


def _other_options_named(sentence: str, answer: str, options: list[str]) -> int:
    rest = sentence.casefold().replace(answer.casefold(), " ")
    return sum(
        bool(re.search(rf"(?<![a-z0-9]){re.escape(one.casefold())}(?![a-z0-9])", rest)) for one in options
    )
