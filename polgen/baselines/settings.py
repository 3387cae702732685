"""The models, and the options of a run with their defaults."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from polgen.graphs import GraphKind

CLASSIFIERS = ("recursive", "cnn")
ANSWERERS = ("mqa", "blind-qa", "mqa-avg-question", "mqa-same-lstms", "mqa-no-tws")
MODELS = CLASSIFIERS + ANSWERERS
SIGHTED = tuple(model for model in ANSWERERS if model != "blind-qa")

# The options that only some models have. blind-qa takes the encoder's too, and has no use for them,
# so that one command line serves every variant.
MODELS_WITH = {
    "graph": ("recursive",),
    "size": ("cnn", *ANSWERERS),
    "asks": tuple(model for model in SIGHTED if model != "mqa-avg-question"),
    **dict.fromkeys(
        ("qa", "languages", "cells", "fusion", "beam", "encoder", "stage", "grid", "components"), ANSWERERS
    ),
}

# The least and the most of each option that decides how much memory a network takes.
RANGES = {
    "width": (4, 4096),
    "size": (32, 1024),
    "cells": (1, 4096),
    "fusion": (1, 4096),
    "beam": (1, 1000),
    "grid": (1, 16),
    "components": (0, 4096),
}

_MODEL_DEFAULTS: dict[str, dict[str, Any]] = {
    "recursive": {"epochs": 30, "batch_size": 32, "rate": 0.003, "width": 64},
    "cnn": {"epochs": 20, "batch_size": 32, "rate": 0.003, "width": 64, "size": 64},
    **{model: {"epochs": 15, "batch_size": 128, "rate": 0.008, "width": 64} for model in ANSWERERS},
}
_PAPER_SCHEDULE = {"rate": 1.0, "patience": 3}


@dataclass(frozen=True)
class TrainingSettings:
    """All that bears on what a run learns. Each field is an option of `polgen train`."""

    model: str
    epochs: int
    batch_size: int
    rate: float
    width: int
    seed: int = 0
    schedule: str = "cosine"
    patience: int = 8
    train_split: str = "train"
    val_split: str | None = None
    graph: GraphKind = "tree"
    size: int = 128
    languages: tuple[str, ...] = ()
    cells: int = 64
    fusion: int = 256
    beam: int = 3
    asks: bool = False
    encoder: str = "microsoft/resnet-18"
    stage: int = 2
    grid: int = 4
    components: int = 128

    @classmethod
    def chosen(cls, model: str, **options: Any) -> TrainingSettings:
        """The model's defaults, with those options that are not None in their place."""
        given = {name: value for name, value in options.items() if value is not None}
        schedule = _PAPER_SCHEDULE if given.get("schedule") == "paper" else {}
        return cls(model=model, **{**_MODEL_DEFAULTS[model], **schedule, **given})

    @property
    def sees(self) -> bool:
        return self.model in SIGHTED
