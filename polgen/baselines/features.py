"""The encoder's features: kept between runs, and reduced to what the network is given."""

from __future__ import annotations

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import torch
from torch import Tensor, nn

from polgen.baselines.context import TrainingContext
from polgen.baselines.encoder import Encoder
from polgen.dataset.checksums import digest
from polgen.errors import PolgenError, counted
from polgen.generation.workers import batched

_BATCH = 16
_MOST_FITTED = 5000
_SECONDS_TO_WAIT = 120  # for another run that is writing to the cache


def cached_features(paths: Sequence[Path], encoder: Encoder, context: TrainingContext) -> Tensor:
    """The cache has a file for each encoder, and in it a row for each picture's content."""
    path = context.cache / f"features-{encoder.fingerprint[:32]}.sqlite"
    try:
        context.cache.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot make the cache '{context.cache}': {error.strerror}"
        raise PolgenError(message, hint="choose another with --cache") from None
    keys = [digest(picture.read_bytes()) for picture in paths]
    try:
        with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS features (picture TEXT PRIMARY KEY, halves BLOB)")
            known = {key for (key,) in cache.execute("SELECT picture FROM features")}
            missing = {key: picture for key, picture in zip(keys, paths, strict=True) if key not in known}
            context.say(
                f"encoding {counted(len(missing), 'picture')}; {len(set(keys) & known):,} are in the cache"
            )
            _fill(cache, missing, encoder, context)
            halves = bytearray()
            for key in keys:
                halves += cache.execute("SELECT halves FROM features WHERE picture = ?", [key]).fetchone()[0]
    except sqlite3.Error as error:
        hint = "remove it, or choose another folder with --cache"
        raise PolgenError(f"cannot use the cache '{path}': {error}", hint=hint) from None
    return torch.frombuffer(halves, dtype=torch.float16).view(len(keys), -1)


def _fill(
    cache: sqlite3.Connection, missing: dict[str, Path], encoder: Encoder, context: TrainingContext
) -> None:
    with context.progress("Encoding", len(missing), "pictures") as advance:
        for batch in batched(missing.items(), _BATCH):
            keys, paths = zip(*batch, strict=True)
            rows = [row.numpy().tobytes() for row in encoder.encode(paths)]
            with cache:
                cache.executemany(
                    "INSERT OR IGNORE INTO features VALUES (?, ?)", zip(keys, rows, strict=True)
                )
            advance(len(keys))


class Reduction(nn.Module):
    """Standardises features and keeps their principal components. It is fitted once, and never trained."""

    mean: Tensor
    spread: Tensor
    axes: Tensor

    def __init__(self, features: int, components: int) -> None:
        super().__init__()
        self.width = components or features
        self.register_buffer("mean", torch.zeros(features))
        self.register_buffer("spread", torch.ones(features))
        self.register_buffer("axes", torch.zeros(features, components))

    def fit(self, features: Tensor, rows: Sequence[int]) -> None:
        sample = features[torch.tensor(rows)[torch.randperm(len(rows))[:_MOST_FITTED]]].float()
        spread = sample.std(0, correction=0)
        self.mean.copy_(sample.mean(0))
        self.spread.copy_(spread + spread.mean() / 2 + 1e-3)  # features that hardly vary stay small
        if rank := min(self.axes.shape[1], *sample.shape):
            _, strengths, axes = torch.pca_lowrank((sample - self.mean) / self.spread, rank, niter=4)
            # Half-way to whitening: the weak components count, and the strong still count for more.
            strengths = strengths + 1e-3
            self.axes[:, :rank] = axes * (len(sample) / (strengths * strengths.mean())).sqrt()

    def forward(self, features: Tensor) -> Tensor:
        standard = (features.float() - self.mean) / self.spread
        return standard @ self.axes if self.axes.numel() else standard
