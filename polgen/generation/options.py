"""The options that bear on samples. Text in them is a Source, so that a fault can point at it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from polgen.errors import OptionError, PolgenError, Source, Span, clean_text
from polgen.geometry import MAX_SIDE
from polgen.language.compiler import Setting
from polgen.names import split_name_fault


@dataclass(frozen=True)
class Confound:
    """Ties a global to the class."""

    name: Source
    strength: float
    values: tuple[tuple[Source, Source], ...]  # a class, and its value


@dataclass(frozen=True)
class Split:
    name: str
    weight: Fraction
    settings: tuple[Setting, ...] = ()
    conditions: tuple[Source, ...] = ()
    balance: bool | None = None  # None leaves it to the options
    label_noise: float = 0
    confound: Confound | None = None
    span: Span | None = field(default=None, compare=False)  # in its recipe


DEFAULT_SPLITS = (
    Split("train", Fraction(8, 10)),
    Split("val", Fraction(1, 10)),
    Split("test", Fraction(1, 10)),
)


@dataclass(frozen=True)
class Options:
    seed: int = 0
    splits: tuple[Split, ...] = DEFAULT_SPLITS
    label: Source | None = None
    balance: bool = False
    masks: bool = False
    size: int | None = None
    settings: tuple[Setting, ...] = ()
    conditions: tuple[Source, ...] = ()

    def __post_init__(self) -> None:
        if self.size is not None and not 1 <= self.size <= MAX_SIDE:
            raise PolgenError(f"the size must be from 1 to {MAX_SIDE} pixels, but it is {self.size}")

    def shares(self) -> dict[str, Fraction]:
        total = sum(split.weight for split in self.splits)
        return {split.name: split.weight / total for split in self.splits}

    def balances(self, split: Split) -> bool:
        return self.balance if split.balance is None else split.balance

    def to_json(self) -> dict[str, Any]:
        """As dataset.json has them, beside the seed."""
        own = {split.name: _split_to_json(split) for split in self.splits}
        return {
            "split": {name: _fraction_text(share) for name, share in self.shares().items()},
            "label": self.label and self.label.text,
            "balance": self.balance,
            "masks": self.masks,
            "size": self.size,
            "set": _texts(self.settings),
            "where": [condition.text for condition in self.conditions],
            "per_split": {name: options for name, options in own.items() if options},
        }

    @classmethod
    def from_json(cls, seed: int, stored: Mapping[str, Any]) -> Options:
        name = "dataset.json"
        try:
            splits = [
                _split_from_json(split, Fraction(share), stored["per_split"].get(split, {}))
                for split, share in stored["split"].items()
            ]
            return cls(
                seed=seed,
                splits=tuple(splits),
                label=stored["label"] and Source(name, stored["label"]),
                balance=stored["balance"],
                masks=stored["masks"],
                size=stored["size"],
                settings=settings_from(name, stored["set"].items()),
                conditions=conditions_from(name, stored["where"]),
            )
        except (KeyError, TypeError, ValueError, AttributeError):
            raise PolgenError("the options in dataset.json are damaged") from None


def settings_from(origin: str, pairs: Iterable[tuple[str, str]]) -> tuple[Setting, ...]:
    """`origin` is what messages call the place, such as "--set"."""
    return tuple((source_from(origin, name), source_from(origin, value)) for name, value in pairs)


def conditions_from(origin: str, texts: Iterable[str]) -> tuple[Source, ...]:
    return tuple(source_from(origin, text) for text in texts)


def splits_from(fractions: Iterable[tuple[str, str | float]]) -> tuple[Split, ...]:
    splits: list[Split] = []
    for name, fraction in fractions:
        if why := split_fault(name, [split.name for split in splits]):
            raise OptionError(f"'{name}' cannot be a split: {why}")
        try:
            weight = Fraction(str(fraction)) if "/" in str(fraction) else Fraction(repr(float(fraction)))
        except (ValueError, ZeroDivisionError):
            weight = Fraction(-1)
        if not 0 <= weight <= 1:
            raise OptionError(f"the fraction of split '{name}' must be from 0 to 1, but it is '{fraction}'")
        splits.append(Split(name, weight))
    total = sum(split.weight for split in splits)
    if abs(float(total) - 1) > 1e-3:
        raise OptionError(
            f"the fractions of the splits must add up to 1, but they add up to {float(total):g}"
        )
    return tuple(splits)


def split_fault(name: str, earlier: Iterable[str]) -> str | None:
    twin = next((other for other in earlier if other.lower() == name.lower()), None)
    if twin:
        return "it is given twice" if twin == name else f"it differs from '{twin}' only by case"
    return split_name_fault(name)


def source_from(origin: str, text: str) -> Source:
    if any("\ud800" <= char <= "\udfff" for char in text):
        raise PolgenError(f"the text of {origin} is not valid UTF-8")
    return Source(origin, clean_text(text).strip())


def _texts(pairs: Iterable[tuple[Source, Source]]) -> dict[str, str]:
    return dict(sorted({name.text: value.text for name, value in pairs}.items()))


def _fraction_text(share: Fraction) -> str:
    decimal = repr(float(share))
    return decimal if Fraction(decimal) == share else str(share)


def _split_to_json(split: Split) -> dict[str, Any]:
    confound = split.confound and {
        "global": split.confound.name.text,
        "strength": split.confound.strength,
        "values": _texts(split.confound.values),
    }
    given = {
        "set": _texts(split.settings),
        "where": [condition.text for condition in split.conditions],
        "label_noise": split.label_noise,
        "confound": confound,
    }
    balance = {} if split.balance is None else {"balance": split.balance}
    return balance | {key: value for key, value in given.items() if value}


def _split_from_json(name: str, weight: Fraction, stored: Mapping[str, Any]) -> Split:
    origin = "dataset.json"
    confound = stored.get("confound")
    return Split(
        name,
        weight,
        settings_from(origin, stored.get("set", {}).items()),
        conditions_from(origin, stored.get("where", [])),
        stored.get("balance"),
        stored.get("label_noise", 0),
        confound
        and Confound(
            Source(origin, confound["global"]),
            confound["strength"],
            settings_from(origin, confound["values"].items()),
        ),
    )
