"""Which samples a run learns from, stops early on, and predicts."""

from __future__ import annotations

import random
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from polgen.baselines.settings import TrainingSettings
from polgen.errors import PolgenError, counted, did_you_mean, listing

_VALIDATION_NAMES = ("val", "valid", "validation", "dev")
_HELD_OUT_SHARE = 0.1


class Division(NamedTuple):
    """Positions in a list of samples."""

    train: list[int]
    val: list[int]
    predicted: dict[str, list[int]]  # by split
    val_split: str | None  # None if some of the training split is held out

    def describe(self, noun: str) -> str:
        source = f"from '{self.val_split}'" if self.val_split else "held out from training"
        return f"learning from {counted(len(self.train), noun)}, validating on {len(self.val):,} {source}"


def divide(splits: Sequence[str], pictures: Sequence[Hashable], settings: TrainingSettings) -> Division:
    """`splits` and `pictures` have an entry for each sample. A picture is held out with all its questions."""
    members: dict[str, list[int]] = {}
    for position, split in enumerate(splits):
        members.setdefault(split, []).append(position)
    for name, option in ((settings.train_split, "--train-split"), (settings.val_split, "--val-split")):
        if name is not None and name not in members:
            hint = did_you_mean(name, members) or f"choose {listing(members, 'or')} with {option}"
            raise PolgenError(f"there is no split '{name}' with samples in it", hint=hint)
    train = members.pop(settings.train_split)
    val_split = settings.val_split or next((name for name in _VALIDATION_NAMES if name in members), None)
    if val_split in members:
        return Division(train, members[val_split], members, val_split)

    distinct = list(dict.fromkeys(pictures[position] for position in train))
    if len(distinct) < 2:
        raise PolgenError(
            f"the split '{settings.train_split}' has one picture, and there is no other to validate on",
            hint="make more samples, or name a split with --val-split",
        )
    count = max(1, round(len(distinct) * _HELD_OUT_SHARE))
    held = set(random.Random(settings.seed).sample(distinct, count))
    kept = [position for position in train if pictures[position] not in held]
    return Division(kept, [position for position in train if pictures[position] in held], members, None)
