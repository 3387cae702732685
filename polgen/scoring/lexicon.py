"""Cuts text into words, and gives one spelling to those that mean the same.

What is known of a language is in languages/LANG.yaml. Its keys are the roles of `Role`, and:

    spellings     text to replace at the end of a word, before anything else
    numbers       words for numbers; `multipliers` are those that multiply the one before
    words         compounds that must not be read as their parts
    endings       each ending of a word, with what its stem has instead; the first that fits is used
    same          groups of phrases that mean the same
    near          groups that mean the same unless the options tell them apart
    opposites     pairs of lists of words that compare in opposite ways
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from polgen.errors import Source
from polgen.yaml_source import Yaml, read_yaml

Role = Literal[
    "filler",  # says nothing of which option is meant
    "yes",
    "no",
    "nothing",  # zero, or no thing
    "negation",
    "bound",  # makes a number a range
    "unsure",
    "or",
    "and",
    "pause",  # ends a clause
    "landmark",  # stands before what a thing is compared with
    "pronoun",  # holds a number word, and is no number
    "measures",  # follows a number
]
_TABLES = ("spellings", "numbers", "multipliers", "words", "endings", "same", "near", "opposites")
_LANGUAGES = Path(__file__).parent / "languages"

# Scripts without spaces are cut into single characters.
_UNSPACED = "\u0e00-\u0eff\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_PIECE = re.compile(
    rf"(?:(?<![\w)])-)?\d+(?:\.\d+)?|[{_UNSPACED}]|(?:[^\W\d_{_UNSPACED}]|[{_MARKS}])+|[.,;:!?。、\n()—/|]"
)
_STOPS = frozenset(".,;:!?。、\n()—")
_SHORTEST_STEM = 3


class Word(NamedTuple):
    text: str
    roles: frozenset[str] = frozenset()
    number: float | None = None


Words = tuple[Word, ...]


def fold(text: str) -> str:
    """One case, one width and one apostrophe."""
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'").strip()


def is_unspaced(text: str) -> bool:
    return re.match(f"[{_UNSPACED}]", text) is not None


@lru_cache(maxsize=256)
def lexicons(lang: str) -> tuple[Lexicon, ...]:
    """From the most lenient to the plainest, which is all that an unknown language has."""
    code = re.split("[-_]", fold(lang))[0]
    known = {path.stem for path in _LANGUAGES.glob("*.yaml")}
    return (*(_load(code) if code in known else ()), Lexicon({}))


@cache
def _load(code: str) -> tuple[Lexicon, Lexicon]:
    file = read_yaml(Source.read(_LANGUAGES / f"{code}.yaml"), "a language")
    fields = file.fields((*get_args(Role), *_TABLES))
    return Lexicon(fields), Lexicon({key: value for key, value in fields.items() if key != "near"})


class Lexicon:
    def __init__(self, fields: dict[str, Yaml]) -> None:
        def items(key: str) -> list[Yaml]:
            return fields[key].one_or_more() if key in fields else []

        def pairs(key: str) -> list[tuple[str, Yaml]]:
            return [(name.text(), value) for name, value in fields[key].items()] if key in fields else []

        def replacement(value: Yaml) -> str:
            return "" if value.span.text == '""' else value.text()

        self._spellings = [
            (re.compile(rf"{re.escape(old)}\b"), replacement(new)) for old, new in pairs("spellings")
        ]
        self._endings = [(old, replacement(new)) for old, new in pairs("endings")]
        self._numbers = {name: value.whole() for name, value in pairs("numbers")}
        self._multipliers = {name: value.whole() for name, value in pairs("multipliers")}

        roles: dict[str, set[str]] = {item.text(): set() for item in items("words")}
        for role in get_args(Role):
            for item in items(role):
                roles.setdefault(item.text(), set()).add(role)
        self._phrases = {self._pieces(text): Word(text, frozenset(found)) for text, found in roles.items()}
        for group in items("same") + items("near"):
            first, *others = (item.text() for item in group.one_or_more())
            word = self._phrases.setdefault(self._pieces(first), Word(self._stem(first)))
            for other in map(self._pieces, others):
                own = self._phrases.get(other, word)
                self._phrases[other] = Word(word.text, word.roles | own.roles)
        self._longest = max(map(len, self._phrases), default=1)

        self._opposites: list[tuple[frozenset[str], frozenset[str]]] = []
        for pair in items("opposites"):
            one, another = (
                frozenset(self.words(item.text())[0].text for item in side.one_or_more())
                for side in pair.one_or_more()
            )
            self._opposites += [(one, another), (another, one)]

    def words(self, text: str) -> Words:
        words: list[Word] = []
        for word in self._words(self._pieces(text)):
            if "measures" in word.roles and words and words[-1].number is not None:
                word = Word(word.text, word.roles | {"filler"})
            words.append(word)
        return tuple(words)

    def opposes(self, said: set[str], asked: set[str]) -> bool:
        """Whether one has a word, such as "larger", where the other has only its opposite."""
        return any(
            asked & one and said & other and not said & one and not asked & other
            for one, other in self._opposites
        )

    def are_opposites(self, words: set[str]) -> bool:
        return any(words & one and words & other for one, other in self._opposites)

    def _pieces(self, text: str) -> tuple[str, ...]:
        text = fold(text)
        for old, new in self._spellings:
            text = old.sub(new, text)
        return tuple(_PIECE.findall(text))

    def _words(self, pieces: tuple[str, ...]) -> Iterator[Word]:
        at = 0
        while at < len(pieces):
            for length in range(min(self._longest, len(pieces) - at), 0, -1):
                if word := self._phrases.get(pieces[at : at + length]):
                    break
            else:
                word, length = self._number(pieces, at) or (self._plain(pieces[at]), 1)
            yield word
            at += length

    def _plain(self, piece: str) -> Word:
        if piece in _STOPS:
            return Word(piece, frozenset({"pause"}))
        if piece in "/|":
            return Word(piece, frozenset({"or"}))
        if piece[-1].isdecimal():
            return number_word(float(piece))
        return Word(self._stem(piece))

    def _number(self, pieces: tuple[str, ...], start: int) -> tuple[Word, int] | None:
        """The longest run of words that is one number: "twenty one" is, and "two three" is not."""
        total, last, room, at = 0, 0, float("inf"), start
        while at < len(pieces):
            value, factor = self._numbers.get(pieces[at]), self._multipliers.get(pieces[at])
            if factor is not None and factor < room:
                total, last, room = total + (last or 1) * factor, 0, factor
            elif value is not None and (at == start or (0 < value < 10 and last >= 20 and last % 10 == 0)):
                last += value
            elif value is not None and total and not last and value < room:
                last = value
            else:
                break
            at += 1
        return (number_word(total + last), at - start) if at > start else None

    def _stem(self, piece: str) -> str:
        for old, new in self._endings:
            if piece.endswith(old) and len(stem := piece.removesuffix(old) + new) >= _SHORTEST_STEM:
                return stem
        return piece


def number_word(number: float) -> Word:
    return Word(f"{number:.15g}", number=number)
