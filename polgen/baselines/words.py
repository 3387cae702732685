"""Text to numbered words and back, in any language. Chinese is segmented with jieba."""

from __future__ import annotations

import difflib
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from polgen.errors import clean_text

PAD, BOA, EOA, OOV = range(4)
_MARKS = ("<PAD>", "<BOA>", "<EOA>", "<OOV>")  # no word of a text is in capitals

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_WIDE = f"{_HAN}\u3000-\u303f\uff00-\uffef"
_STOPS = '.,!?;:…()"“”，。！？；：、'
_IN_A_NUMBER = r"(?<=\d)[.,:](?=\d)"
_PIECE = re.compile(rf"([{_HAN}]+)|(?:[^\s{_HAN}{_STOPS}]|{_IN_A_NUMBER})+|\S")
_NEEDLESS_SPACE = re.compile(rf" (?=[.,!?;:…)”{_WIDE}])|(?<=[(“{_WIDE}]) ")
_MOST_WORDS = 20_000


def has_chinese(text: str) -> bool:
    return re.search(f"[{_HAN}]", text) is not None


@lru_cache(maxsize=2**16)
def split_words(text: str) -> tuple[str, ...]:
    """In lower case, with each punctuation mark as a word."""
    words: list[str] = []
    for piece in _PIECE.finditer(clean_text(text).lower().replace("’", "'")):
        # Without the HMM, which guesses at new words, a phrase is cut alike wherever it stands.
        words += _jieba().lcut(piece[0], HMM=False) if piece[1] else [piece[0]]
    return tuple(words)


def join_words(words: Iterable[str]) -> str:
    text = _NEEDLESS_SPACE.sub("", re.sub(r'" ([^"]*) "', r'"\1"', " ".join(words)))
    return re.sub(r"(?:^|(?<=[.!?] ))\w", lambda letter: letter[0].upper(), text)


@cache
def _jieba() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of its own old regular expressions and imports
        import jieba

    # Left to itself it would load its dictionary from a marshalled file in the shared temporary folder.
    segmenter = jieba.Tokenizer()
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    return segmenter


class WordIndex:
    """One for all languages, and for questions and answers alike."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._numbers = {word: number for number, word in enumerate(words)}

    @classmethod
    def of(cls, texts: Iterable[str], languages: Sequence[str]) -> WordIndex:
        counts = Counter(word for text in texts for word in split_words(text))
        commonest = sorted(counts, key=lambda word: (-counts[word], word))[:_MOST_WORDS]
        return cls([*_MARKS, *(f"<BOQ:{language}>" for language in languages), *commonest])

    def __len__(self) -> int:
        return len(self.words)

    def opening(self, language: str) -> int:
        """The mark that a made-up question in this language starts from."""
        return self.number(f"<BOQ:{language}>")

    def banned_marks(self) -> list[int]:
        """The marks that no sentence holds."""
        openings = (number for number, word in enumerate(self.words) if word.startswith("<BOQ:"))
        return [PAD, BOA, OOV, *openings]

    def encode(self, text: str) -> list[int]:
        return [self.number(word) for word in split_words(text)]

    def nearest(self, word: str) -> str | None:
        """The word itself if it is known, or else a known one that is spelt almost the same."""
        if word in self._numbers:
            return word
        return next(iter(difflib.get_close_matches(word, self.words, n=1, cutoff=0.85)), None)

    def number(self, word: str | None) -> int:
        return self._numbers.get(word or "", OOV)

    def decode(self, numbers: Iterable[int]) -> str:
        return join_words(self.words[number] for number in numbers)
