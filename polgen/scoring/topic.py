"""What a question is about, so that the words of a reply can be told from its answers."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import dropwhile, pairwise, takewhile

from polgen.scoring.lexicon import DOUBTS, Word, Words, has_role, split, stems
from polgen.scoring.puzzle import Puzzle, asking_part, has_rules
from polgen.scoring.strict import StrictReader
from polgen.scoring.synonyms import bundled_synonyms

_ANSWER = frozenset({"answer"})
_FILLER = frozenset({"filler"})


class Topic:
    def __init__(self, reader: StrictReader, question: str) -> None:
        self._reader = reader
        whole = reader.words(question)
        asking = asking_part(whole)
        self.puzzle = Puzzle(reader, whole, asking) if has_rules(whole, asking) else None
        self.words = asking if self.puzzle else whole
        self.kinds = reader.kinds | ({"letter"} if reader.letters else set())
        # "Nothing" is said in too many ways to be looked up.
        self._options = {
            key: option
            for key, option in reader.table(stems).items()
            if option != reader.nothing or key == ("0",)
        }
        common = self._add_short_forms()
        self._lengths = sorted({len(key) for key in self._options}, reverse=True)

        marked = self.marked(self.words)
        content = [word for word in marked if word.is_content]
        with_rules = self.marked(whole) if self.puzzle else marked
        self._echoes = set(_echoes([word for word in with_rules if word.is_content], reader.options))
        self.asked = [word for word in content if not word.has("answer", "or", "and")] + common
        self.stems = set(stems(self.asked))
        self.is_known = bool(self.stems) and not reader.lexicon.is_plain
        self._things: set[str] = set()
        for own, *others in bundled_synonyms(reader.code):
            self._things.update(stems(reader.words(own)))
            if set(own) <= set(question) and self.stems.issuperset(stems(reader.words(own))):
                # Of "sailing boat" only the last word, or a sail would pass for the boat.
                self.stems.update(
                    stems(reader.words(" , ".join(other.rpartition(" ")[2] for other in others)))
                )
        before, *after = [*split(self.words, "how_many")] or [[]]
        self.counted = set(
            stems(takewhile(lambda word: not word.has("copula"), after[0]))[:3] if after else ()
        )
        self._head = _head(marked)
        # The pairs, in "how many pairs of circles", and nothing in "how often do the lines cross"
        self._nouns = stems(takewhile(lambda word: word.is_content, after[0] if after else ()))
        verb = [word for word in before[:-1] if not word.has("article")][-1:]  # 举起, in 举起了几只手
        self._conditions = set(stems([*verb, *_conditions(after[0])] if after else ()))
        reference = set(stems(_reference(marked))) if self.kinds & {"across", "upright", "size"} else set()
        repeated = {word.stem for word in self.asked if stems(self.asked).count(word.stem) > 1}
        self.reference, self.subject = reference - repeated, set(stems(self.asked)) - reference

    def is_new(self, word: Word) -> bool:
        is_known = word.stem in self.stems or word.has(
            "answer", "and", "than", "nothing", "correction", *DOUBTS
        )
        return word.is_content and not is_known

    def is_bare_count(self, words: Words) -> bool:
        """In a reply of two words, "two openings" renames what is counted, but "two doors" does not."""
        said = [word for word in words if not word.has("end")]
        if not self.counted or len(said) != 2 or said[0].kind != "number":
            return False
        return said[1].text.endswith("s") and self.is_new(said[1]) and said[1].stem not in self._things

    def is_partly_said(self, clause: Words) -> bool:
        """Whether it has words of the question, and lacks those that say what is asked for."""
        asked = set(stems(self.asked))
        said = self.stems.intersection(stems(clause))
        if not said or not self.is_known:
            return False
        synonyms = bool(said - asked)
        if self._conditions:
            # "There are five men", when asked how many men hold a sign
            met = len(said & self._conditions) + synonyms
            is_sentence = has_role(clause, "copula", "pronoun", "filler")
            is_other = met < len(self._conditions) and any(map(self.is_new, clause[-3:]))
            is_brief = clause[0].has("pronoun") and clause[0].text != "there"  # "he" stands for many words
            least = max(min(2, len(self._conditions)), 0 if is_brief else len(self._conditions) / 2)
            return is_other or (met < least and (is_sentence or said.isdisjoint(self._nouns)))
        if self.kinds == {"letter"}:
            after = list(dropwhile(lambda word: not word.has("answer"), clause))
            is_other = len(said) < len(asked) and any(map(self.is_new, after))
            return is_other or (clause[0].has("answer") and len(said) < len(asked) / 2)
        # "The mast is brown", when asked about the flag on the mast
        head = (
            self._head[-1:]
            if self.kinds - {"letter"} == {"color"}
            else self._head
            if "number" in self.kinds
            else ()
        )
        named = {"thing" if word.has("thing") else word.stem for word in clause}
        return bool(head) and not synonyms and named.isdisjoint(head)

    def marked(self, words: Words) -> list[Word]:
        """With one word, of the role "answer", for each option and each other answer of the options' kind."""
        places = [at for at, word in enumerate(words) if word.is_content or word.has("pause")]
        texts = tuple(words[at].stem for at in places)
        marked: list[Word] = []
        done = 0
        for index, at in enumerate(places):
            if at < done:
                continue
            word, end = words[at], at + 1
            key = next((key for n in self._lengths if (key := texts[index : index + n]) in self._options), ())
            is_small_letter = len(key) == len(word.text) == 1 and word.text.isascii() and not word.kind
            if key and not (is_small_letter and "letter" in self.kinds):
                end = places[index + len(key) - 1] + 1
                word = Word(self._options[key], " ".join(key), _ANSWER, word.kind if len(key) == 1 else "")
            elif word.kind in self.kinds:
                word = Word(self._reader.read([word]) or word.text, word.stem, _ANSWER, word.kind)
            marked += [*words[done:at], word]
            done = end
        return marked + list(words[done:])

    def without_echoes(self, clause: Words) -> Words:
        """In "the thing by the red hat is blue", red is the question's word and no answer."""
        places = [at for at, word in enumerate(clause) if word.is_content]
        words = list(clause)
        for one, other in pairwise(places):
            for at, is_first in ((one, True), (other, False)):
                if (clause[one].stem, clause[other].stem, is_first) in self._echoes:
                    words[at] = words[at]._replace(roles=_FILLER)
        return words

    def without_own_doubts(self, words: Words) -> Words:
        """A word such as "may" or "not" casts no doubt where the question has it before the same word."""
        pairs = {
            (one.stem, other.stem)
            for one, other in pairwise(self.words)
            if one.is_content and one.has("hedge", "negation", "bound", "retraction")
        }
        following = [*(word.stem for word in words[1:]), ""]
        return [
            word._replace(roles=_FILLER) if (word.stem, stem) in pairs else word
            for word, stem in zip(words, following, strict=False)
        ]

    def _add_short_forms(self) -> list[Word]:
        """Lets "left" stand for "his left hand", if the other option is "his right hand". Gives "hand"."""
        own = self._reader.own_words
        keys = [stems(words) for words in own.values()]
        head, tail = _common_length(keys), _common_length([key[::-1] for key in keys])
        if not all(len(key) > head + tail for key in keys):
            return []
        for option, key in zip(own, keys, strict=True):
            self._options.setdefault(key[head : len(key) - tail], option)
        first = [word for word in own[self._reader.options[0]] if word.is_content]
        return first[:head] + first[len(first) - tail :]


def _common_length(keys: list[tuple[str, ...]]) -> int:
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*keys, strict=False))))


def _head(question: Words) -> tuple[str, ...]:
    """The flag, in "what colour is the flag on the mast?" and in 桅杆上的旗子是什么颜色."""
    before, *after = [*split(question, "what")] or [[]]
    rest = [word for part in after for word in part]
    follows = stems(rest) or has_role(rest, "thing")
    runs = list(
        split(rest if follows else before, "preposition", "copula", "pause", "pronoun", "answer", "bound")
    )
    for run in runs[::-1] if after and not follows else runs:
        if has_role(run, "thing"):
            return ("thing",)
        found = stems(
            word for word in run if not word.has("answer", "bound") and not word.text.endswith("ing")
        )
        if found or run[-1].text == "that":
            return found
    return ()


def _conditions(counted: Words) -> Words:
    """What follows "how many", short of where they are or whose: "are on the roof", "does the house have"."""
    for at, (one, other) in enumerate(pairwise(counted)):
        if (one.text in ("do", "does", "can") and not stems(counted[-2:])) or (
            one.has("copula", "pronoun") and other.has("preposition")
        ):
            return counted[:at]
    return counted


def _reference(question: Words) -> Words:
    """The sign, in "is the hat left or right of the sign?" and in 帽子在牌子的左边还是右边."""
    for clause in split(question, "pause"):
        if not has_role(clause, "or"):
            if has_role(clause, "than"):  # "Compared with the sign, ..."
                return clause
            continue
        *first, last = split(clause, "or")
        after = [word for part in list(split(last, "answer"))[1:] for word in part]
        if stems(after):
            return after if after[0].has("preposition", "than", "article") else []
        parts = list(split(first[0] if first else last, "preposition", "than"))
        return (
            parts[-1]
            if len(parts) > 1 and not has_role(parts[-1], "copula") and not parts[-1][0].text.isascii()
            else []
        )
    return []


def _echoes(question: Words, options: tuple[str, ...]) -> Iterator[tuple[str, str, bool]]:
    """The pairs of words in which the question has an answer that it does not offer, and whether that is first."""
    texts = [word.text for word in question]
    are_offered = len(options) > 1 and set(texts) >= set(options)
    for at, word in enumerate(question):
        before, after = question[max(at - 1, 0) : at], question[at + 1 : at + 2]
        is_offered = (are_offered and texts.count(word.text) == 1) or has_role(
            [*before, *after], "or", "answer"
        )
        if word.has("answer") and not is_offered:
            if after:
                yield word.stem, after[0].stem, True
            elif before:
                yield before[0].stem, word.stem, False
