"""The strict reader: a text is one answer and nothing else, or it is not read.

What is read depends on the options, or on the kind of an open answer, and never on which answer is right.
So a reply that ignores the picture is right by chance at most.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from string import ascii_lowercase

from polgen.scoring.lexicon import DOUBTS, Word, Words, has_role, lexicons, stems
from polgen.scoring.synonyms import Synonyms

Key = tuple[str, ...]

_BITS_APART = re.compile(r"(?<![0-9.])[01](?:(?:, ?| )[01](?![0-9]))+")


class StrictReader:
    """A question's possible answers, ready to read any number of replies."""

    def __init__(
        self, code: str, options: tuple[str, ...], is_open: bool, choices: tuple[str, ...], synonyms: Synonyms
    ) -> None:
        """An open question has its answer as its one option."""
        self.code, self.options, self.is_open = code, options, is_open
        self.letters = dict(zip(ascii_lowercase, choices, strict=False))
        # The lexicon that knows the most and still tells the options apart
        full, exact, plain = lexicons(code)
        for self.lexicon in (exact,) if is_open else (full, exact, exact.keeping(options), plain):
            self.own_words = {option: self.lexicon.words(option) for option in options}
            keys = set(map(stems, self.own_words.values())) - {()}
            if len(keys) == len(options) or _polar(self.own_words):
                break
        self._synonyms = [(own, other) for own, *others in synonyms if own in options for other in others]
        self._bare = {option: self._without_marks(words) for option, words in self.own_words.items()}
        self.kinds = {words[0].kind for words in self._bare.values() if len(words) == 1} - {""}
        self.is_bits = all(re.fullmatch("[01]{2,}", option) for option in options)
        self.polar = _polar(self._bare)
        empty = [option for option, words in self._bare.items() if _is_nothing(words)]
        self.nothing = empty[0] if len(empty) == 1 and not self.polar else None
        self._options = self.table(self._key)

    def words(self, text: str) -> list[Word]:
        if self.is_bits:
            text = _BITS_APART.sub(lambda bits: re.sub("[, ]", "", bits[0]), text)
        words = self.lexicon.words(text)
        return self.lexicon.with_times(words) if "time" in self.kinds else words

    def table(self, key: Callable[[Words], Key]) -> dict[Key, str]:
        """Each option by its own key and those of its synonyms. A key that two share gives neither."""
        synonyms = _unshared((key(self.words(other)), own) for own, other in self._synonyms)
        return synonyms | _unshared((key(words), own) for own, words in self.own_words.items())

    def read(self, words: Words) -> str | None:
        """An option, another answer of the options' kind, or None."""
        bare = self._without_marks(words)
        if found := self._plain(bare):
            return found
        # "B", "B. blue" or "blue (B)"
        for letter, rest in ((bare[:1], bare[1:]), (bare[-1:], bare[:-1])):
            if letter and (chosen := self.letters.get(letter[0].text)):
                rest = self._without_marks(rest)
                return chosen if not rest or self._plain(rest) == chosen else None
        return None

    def _plain(self, words: Words) -> str | None:
        key = self._key(words)
        if key in self._options:
            return self._options[key]
        if self.nothing and _is_nothing(words):
            return self.nothing
        if len(words) == 1 and self.polar and words[0].has("yes", "no"):
            return self.polar[words[0].has("yes")]
        if len(words) == 1 and words[0].kind in self.kinds:
            return words[0].text.upper() if words[0].kind in ("letter", "code") else words[0].text
        is_other = self.is_open and not self.kinds - {"letter"} and key
        return " ".join(key) if is_other and not has_role(words, *DOUBTS) else None

    def _key(self, words: Words) -> Key:
        bare = self._without_marks(words)
        if not self.is_open:
            return tuple("," if word.has("mark") else word.text for word in bare)
        texts = tuple(word.text for word in bare if not word.has("mark", "and"))
        is_spelt_out = texts and all(re.fullmatch("[a-z]", text) for text in texts)
        return ("".join(texts),) if is_spelt_out else texts

    @staticmethod
    def _without_marks(words: Words) -> Words:
        """Less its articles, and the punctuation at its ends."""
        words = [word for word in words if not word.has("article")] or words
        inner = [at for at, word in enumerate(words) if not word.has("mark")]
        return words[inner[0] : inner[-1] + 1] if inner else []


def _polar(options: Mapping[str, Words]) -> dict[bool, str]:
    """The options for yes and for no, if they are those two."""
    found = {
        words[0].has("yes"): option
        for option, words in options.items()
        if len(words) == 1 and words[0].has("yes", "no")
    }
    return found if len(found) == len(options) == 2 else {}


def _is_nothing(words: Words) -> bool:
    return len(words) == 1 and (words[0].has("nothing") or words[0].text == "0")


def _unshared(pairs: Iterable[tuple[Key, str]]) -> dict[Key, str]:
    owners: dict[Key, set[str]] = {}
    for key, option in pairs:
        owners.setdefault(key, set()).add(option)
    return {key: options.pop() for key, options in owners.items() if key and len(options) == 1}
