"""Cuts text into words, and gives one spelling to those that mean the same.

What is known of a language is in languages/LANG.yaml. Its keys are the roles of `Role`, and:

    spellings     text to replace before anything else; in a spaced script, at the end of a word
    numbers       words for numbers; `multipliers` multiply the one before, and `minus` negates the next
    times         ways to say a time, with its minutes after the hour H, or with what M is multiplied by
    no_picture    regular expressions for saying that there is no picture to look at
    words         compounds that must not be read as their parts
    endings       each ending of a word, with what its stem has instead; the first that fits is used
    same          groups of phrases that mean the same
    near          groups that mean the same unless the options tell them apart
    opposites     pairs of words, such as left and right
    kinds         for each kind of answer, such as a colour, the words that could stand in one another's place
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from polgen.errors import Source
from polgen.yaml_source import Yaml, read_yaml

Role = Literal[
    "filler",  # says nothing of which answer is meant; nor do the next eight
    "article",  # even the strict reader passes over it
    "copula",
    "pronoun",
    "preposition",
    "what",
    "how_many",
    "any",
    "thing",
    "request",  # asks, in a sentence with no question mark
    "fit",  # goes with the candidate that is chosen
    "unit",  # is counted only where it is asked for, as steps are
    "conclusion",  # what follows it settles the reasoning
    "contrast",
    "ordinal",  # makes the number after it a name, and no count
    "measure",  # an article, where it follows a number
    "speaker",  # I, who may be refusing
    "own",  # of a figure's left and right
    "view",  # of the viewer's
    "unfinished",  # seldom ends a sentence
    "yes",
    "no",
    "nothing",  # zero, or no thing
    "negation",
    "instead",  # denies what follows it
    "hedge",
    "condition",
    "bound",  # makes a number a range
    "retraction",  # takes back what came before it
    "correction",  # does so if another answer follows
    "refusal",
    "or",
    "and",
    "than",
    "pause",  # ends a clause
]
DOUBTS = ("or", "negation", "instead", "hedge", "bound", "refusal", "retraction")
_FILLERS = frozenset(get_args(Role)[:9])
_TABLES = ("spellings", "numbers", "multipliers", "minus", "times", "words", "endings", "no_picture")
_GROUPS = ("same", "near", "opposites", "kinds")
_LANGUAGES = Path(__file__).parent / "languages"

# Scripts without spaces are cut into single characters.
_UNSPACED = "\u0e00-\u0eff\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_ACCENTS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_PIECE = re.compile(
    r"[0-9]{1,2}(?::[0-9]{2}){1,2}(?![0-9])"
    r"|(?:\A- |(?<![0-9A-Za-z).])-?\.?)?[0-9]+(?:,[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?"
    rf"|{_LETTER}(?:{_LETTER}|[0-9{_ACCENTS}])*|[^\s\"'`*_#$“”‘«»「」『』《》✅✓✔\ufe0f]|\n"
)
_MARKUP = re.compile(
    r"<\|\w+\|>|</?(?:b|i|em|strong|p|s|br|code|eos|pad|end_of_\w+)>|```\w*|\\[ ,;:!()\[\]]"
    rf"|(?<={_LETTER})-(?={_LETTER})"
)
# What LaTeX may put inside a word, as in \text{C}_{2}\text{H}_6, and what has no width.
_INSIDE_WORDS = re.compile(
    r"\\(?:text|math)[a-z]*|\\(?:rm|bf|ce)\b|</?sub>|_(?=\{?[0-9])|(?<=-)[*$]+"
    r"|[{}\u00ad\u200b-\u200d\u2060\ufeff]"
)
_ONE_FORM = str.maketrans("’−–‐。、", "'---.,")
_PUNCTUATION = frozenset(".,;:!\n()[]【】—-")
_ATOMS = re.compile(r"(cl|br|[chnofpsi])([0-9]*)")
_SHORTEST_STEM = 3


class Word(NamedTuple):
    text: str  # the same for all that mean the same
    stem: str
    roles: frozenset[str] = frozenset()
    kind: str = ""  # "number", "time", "letter" (a capital), "code" (such as C2H6O), or one of `kinds`

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)

    @property
    def is_content(self) -> bool:
        return self.roles.isdisjoint(_FILLERS) and "pause" not in self.roles


Words = Sequence[Word]


def normalized(text: str) -> str:
    """One width, and one form of each sign."""
    # In pieces, since normalizing takes quadratic time in a run of accents.
    pieces = re.findall(r"(?s).{1,200}\S{0,50}", text)
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces).translate(_ONE_FORM).strip()


def fold(text: str) -> str:
    """One case, one width and one apostrophe."""
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'").strip()


def has_role(words: Iterable[Word], *roles: str) -> bool:
    return any(word.has(*roles) for word in words)


def stems(words: Iterable[Word]) -> tuple[str, ...]:
    return tuple(word.stem for word in words if word.is_content)


def split(words: Words, *roles: str) -> Iterator[Words]:
    """The runs that end with a word of these roles, each with that word."""
    start = 0
    for end, word in enumerate(words, 1):
        if word.has(*roles) or end == len(words):
            yield words[start:end]
            start = end


def language_code(lang: str) -> str:
    return re.split("[-_]", fold(lang))[0]


@cache
def lexicons(code: str) -> tuple[Lexicon, ...]:
    """With `near`, without it, and the plainest, which is all that an unknown language has."""
    if code not in {path.stem for path in _LANGUAGES.glob("*.yaml")}:
        return (Lexicon({}),) * 3
    file = read_yaml(Source.read(_LANGUAGES / f"{code}.yaml"), "a language")
    fields = file.fields((*get_args(Role), *_TABLES, *_GROUPS))
    return Lexicon(fields), Lexicon({key: fields[key] for key in fields if key != "near"}), Lexicon({})


class Lexicon:
    def __init__(self, fields: dict[str, Yaml]) -> None:
        def texts(value: Yaml | None) -> list[str]:
            return [item.text() for item in value.one_or_more()] if value else []

        def pairs(key: str) -> list[tuple[str, Yaml]]:
            return [(name.text(), value) for name, value in fields[key].items()] if key in fields else []

        def replacement(value: Yaml) -> str:
            return "" if value.span.text == '""' else value.text()

        self.is_plain = not fields
        self._spellings = [
            (re.compile(re.escape(old) + r"\b" * old.isascii(), re.IGNORECASE), replacement(new))
            for old, new in pairs("spellings")
        ]
        self._endings = [(old, replacement(new)) for old, new in pairs("endings")]
        self._numbers = {name: value.whole() for name, value in pairs("numbers")}
        self._multipliers = {name: value.whole() for name, value in pairs("multipliers")}
        self._minus = texts(fields.get("minus"))
        self.no_picture = re.compile("|".join(texts(fields.get("no_picture"))) or "(?!)", re.IGNORECASE)
        self._times = [(name.split(), value.whole()) for name, value in pairs("times")]

        self._phrases: dict[tuple[str, ...], Word] = {}
        for role in ("words", *get_args(Role)):
            for text in texts(fields.get(role)):
                self._define(text, roles=self._known(text).roles | {role} - {"words"})
        for kind, members in pairs("kinds"):
            for text in texts(members):
                self._define(text, kind=kind)
        for key in ("same", "near"):
            for first, *others in map(texts, fields[key].one_or_more() if key in fields else ()):
                for text in (first, *others):
                    self._define(text, **self._known(first)._asdict())
        opposites = fields["opposites"].one_or_more() if "opposites" in fields else ()
        self._opposites = {frozenset(self._known(text).stem for text in texts(pair)) for pair in opposites}
        self._longest: dict[str, int] = {}
        for phrase in sorted(self._phrases, key=len):
            self._longest[phrase[0]] = len(phrase)

    def words(self, text: str) -> list[Word]:
        """Punctuation has the roles "mark" and "pause", and "end" too if it ends a sentence."""
        written = self._pieces(text)
        pieces = tuple(piece.casefold() for piece in written)
        words: list[Word] = []
        at = 0
        while at < len(pieces):
            word, length = (
                self._phrase(pieces, at) or self._number(pieces, at) or (self._plain(pieces[at]), 1)
            )
            last = words[-1] if words else Word("", "", frozenset({"end"}))
            if length == 1 and re.fullmatch("[A-Za-z]", written[at]):
                word = self._letter(word, written[at], last, pieces[at + 1 : at + 2])
            elif word.has("measure") and (last.kind == "number" or last.has("how_many", "pronoun")):
                word = word._replace(roles=frozenset({"article"}))
            elif word.kind == "number" and last.text in self._minus and word.text[0] != "-":
                words.pop()
                word = _number_word(f"-{word.text}")
            words.append(word)
            at += length
        return words

    def keeping(self, texts: Iterable[str]) -> Lexicon:
        """One in which the fillers of these texts count, as they must in "dark blue" and "light blue"."""
        kept = {word.text for text in texts for word in self.words(text) if word.roles == {"filler"}}
        other = copy(self)
        other._phrases = (
            {
                phrase: word._replace(roles=frozenset()) if word.text in kept else word
                for phrase, word in self._phrases.items()
            }
            if kept
            else self._phrases
        )
        return other

    def are_opposite(self, one: Word, other: Word) -> bool:
        return frozenset({one.stem, other.stem}) in self._opposites

    def with_times(self, words: Words) -> list[Word]:
        """Makes one word of "five past three". Only where a time is asked for: "5 to 3" may be a range."""
        found, at = [], 0
        while at < len(words):
            times = (_time(words[at : at + len(form)], form, minutes) for form, minutes in self._times)
            word, length = next(filter(None, times), (words[at], 1))
            found.append(word)
            at += length
        return found

    def _known(self, text: str) -> Word:
        return self._phrases.get(tuple(self._pieces(text))) or Word(text, self._stem(text))

    def _define(self, phrase: str, **changes: object) -> None:
        self._phrases[tuple(self._pieces(phrase))] = self._known(phrase)._replace(**changes)  # type: ignore[arg-type]

    def _pieces(self, text: str) -> list[str]:
        text = _INSIDE_WORDS.sub("", _MARKUP.sub(" ", normalized(text))).strip()
        for old, new in self._spellings:
            text = old.sub(new, text)
        return _PIECE.findall(text)

    def _phrase(self, pieces: tuple[str, ...], at: int) -> tuple[Word, int] | None:
        for length in range(min(self._longest.get(pieces[at], 0), len(pieces) - at), 0, -1):
            if word := self._phrases.get(pieces[at : at + length]):
                return word, length
        return None

    def _letter(self, word: Word, written: str, last: Word, following: tuple[str, ...]) -> Word:
        """The letters A and I are words before another word, but for "A or B", "A is" and "panel A fits"."""
        if word.has("article", "pronoun") and following and following[0][1:].isalpha():
            is_joined = self._known(following[0]).has("or", "and", "copula", "pause")
            if not is_joined and (written != "A" or last.has("end", "mark")):
                return word
        return Word(word.text, word.text, word.roles - _FILLERS, "letter" if written.isupper() else "")

    def _plain(self, piece: str) -> Word:
        if piece == "?":
            return Word(piece, piece, frozenset({"pause", "end", "hedge"}))
        if piece in _PUNCTUATION:
            return Word(piece, piece, frozenset({"pause", "mark", *["end"] * (piece in ".!\n")}))
        if piece[0].isalpha():
            return _code_word(piece) if re.search("[0-9]", piece) else Word(piece, self._stem(piece))
        if ":" in piece:
            time = piece.removeprefix("0") if piece[2] == ":" else piece
            return Word(time, time, kind="time")
        # Leading zeros stay, since 0110 is not 110.
        return _number_word(re.sub(r"[ ,]|\.0+$", "", piece)) if piece[-1].isdigit() else Word(piece, piece)

    def _number(self, pieces: tuple[str, ...], start: int) -> tuple[Word, int] | None:
        """The longest run of words that is one number: "twenty one" is, and "two three" is not."""
        total, last, room, at = 0, 0, float("inf"), start
        while at < len(pieces):
            value, factor = self._numbers.get(pieces[at]), self._multipliers.get(pieces[at])
            if factor is not None and factor < room:
                total, last, room = total + (last or 1) * factor, 0, factor
            elif value is not None and (at == start or (0 < value < 10 and last >= 20 and last % 10 == 0)):
                last += value
            elif value is not None and total and not last and value < room and at - start < 12:
                last = value
            else:
                break
            at += 1
        return (_number_word(str(total + last)), at - start) if at > start else None

    def _stem(self, piece: str) -> str:
        for old, new in self._endings:
            if piece.endswith(old) and len(stem := piece.removesuffix(old) + new) >= _SHORTEST_STEM:
                return stem
        return piece


def _number_word(digits: str) -> Word:
    return Word(digits, digits, kind="number")


def _code_word(piece: str) -> Word:
    """A formula that names each element once is put in Hill's order, so that NH3 is H3N."""
    atoms = dict(_ATOMS.findall(piece))
    if "".join(map("".join, atoms.items())) == piece:
        order = sorted(atoms, key=lambda atom: ("c" in atoms and atom not in ("c", "h"), atom))
        piece = "".join(atom + atoms[atom] for atom in order)
    return Word(piece, piece, kind="code")


def _time(words: Words, form: list[str], minutes: int) -> tuple[Word, int] | None:
    said = {}
    for word, part in zip(words, form, strict=False):
        if part in ("H", "M") and re.fullmatch("[0-5]?[0-9]", word.text):
            said[part] = int(word.text)
        elif part != word.text:
            return None
    if len(words) < len(form):
        return None
    hour, minute = divmod(said["H"] * 60 + said.get("M", 1) * minutes, 60)
    time = f"{hour or (said['H'] and 12)}:{minute:02}"
    return Word(time, time, kind="time"), len(form)
