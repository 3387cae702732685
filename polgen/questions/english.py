"""English made from a name: its words, its plural and its article."""

from __future__ import annotations

import re

_IRREGULAR = {
    "child": "children",
    "foot": "feet",
    "goose": "geese",
    "mouse": "mice",
    "ox": "oxen",
    "person": "people",
    "tooth": "teeth",
    "cactus": "cacti",
    "die": "dice",
    "axis": "axes",
    "vertex": "vertices",
    **{word: word for word in ("sheep", "fish", "deer", "aircraft")},
}
_PAIRS = {
    "trousers",
    "pants",
    "jeans",
    "shorts",
    "glasses",
    "scissors",
    "feet",
    "legs",
    "eyes",
    "wings",
    "shoes",
}
_PLURAL = re.compile(r"(?!(lens|cosmos)$)..+[^isua]s|people|children|men|women|feet|teeth")
_ENDINGS = [
    (r"(?<!\bhu)(?<!talis)(?<!sha)(?<!otto)man$", "men"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?:(?<=lea)|(?<=loa)|(?<=thie)|(?<=[ace]l)|(?<=wol)|(?<=scar)|(?<=hoo))f$|(?<=kni|.wi)fe$", "ves"),
    (r"(?:(?<=[sxz])|(?<=[cs]h)|(?<=tato|mato|hero|echo))$", "es"),
]
_SOUNDS_OF_VOWEL = re.compile(
    r"(?!uni(?!n|m|d)|us[eu]|uk|ufo|ut[ei]|eu|ewe|one\b)[aeiou]|hour|hon[eo][sru]|heir|[fhlmnrsx]\b"
)


def words_of(name: str) -> str:
    """`front_wheel` and `FrontWheel` are "front wheel"; `disc2` is "disc 2"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", name).replace("_", " ")
    return " ".join(spaced.lower().split()) or name


def noun_forms(word: str) -> dict[str, str]:
    """What a vocabulary need not spell out."""
    last = word.partition(" of ")[0].rsplit(" ", 1)[-1]
    if _PLURAL.fullmatch(last):
        unit = "pair" if last in _PAIRS else "group"
        agreeing = {"is": "are", "does": "do", "it": "they"}
        counted = {"one": f"{unit} of {word}", "many": f"{unit}s of {word}", "a_unit": f"a {unit} of {word}"}
        return {"a": word, "any": f"any {word}", **counted, **agreeing}
    return {"one": word, "many": plural(word), "a": with_article(word)}


def plural(word: str) -> str:
    head, of, tail = word.partition(" of ")
    before, space, last = head.rpartition(" ")
    if not re.search("[a-z]$", last):  # a numbered name, or another script
        return word
    if last in _IRREGULAR:
        return before + space + _IRREGULAR[last] + of + tail
    ending = next((re.sub(*rule, last, count=1) for rule in _ENDINGS if re.search(rule[0], last)), f"{last}s")
    return before + space + ending + of + tail


def with_article(word: str) -> str:
    return f"{'an' if _SOUNDS_OF_VOWEL.match(word.lower()) else 'a'} {word}"
