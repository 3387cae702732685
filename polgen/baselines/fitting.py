"""The training loop that every model shares, with its two schedules and early stopping."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypedDict

import torch
from torch import Tensor, nn

from polgen.baselines.context import TrainingContext
from polgen.baselines.settings import TrainingSettings
from polgen.baselines.splits import Division
from polgen.errors import PolgenError
from polgen.generation.workers import batched

MEASURING_BATCH = 256
_LEAST_GAIN = 1e-4  # a loss that is all but zero would otherwise creep down for ever
_WARM_UP_SHARE = 0.05
_WEIGHT_DECAY = 0.05
_LONGEST_GRADIENT = 1.0


class Guesses(NamedTuple):
    """A row of logits for each class or word to be guessed, and the right ones."""

    logits: Tensor
    targets: Tensor
    extra_loss: Tensor | float = 0.0  # learnt from, but left out of the reported figures


Guess = Callable[[Sequence[int]], Guesses]


class Measures(TypedDict):
    """Means over classes or words: the negative log-likelihood, and the share that are not ranked first."""

    loss: float
    error: float


class Epoch(TypedDict):
    epoch: int
    rate: float  # at its last step
    train_loss: float
    val_loss: float
    val_error: float


class History(TypedDict):
    best_epoch: int
    epochs: list[Epoch]


def fit(
    network: nn.Module, guess: Guess, division: Division, settings: TrainingSettings, context: TrainingContext
) -> History:
    """Leaves the network with the weights of its best epoch, by validation loss."""
    optimizer = _optimizer(network, settings)
    shuffler = torch.Generator().manual_seed(settings.seed)
    history = History(best_epoch=0, epochs=[])
    best_loss = math.inf
    best_weights: dict[str, Tensor] = {}
    for epoch in range(1, settings.epochs + 1):
        order = torch.tensor(division.train)[torch.randperm(len(division.train), generator=shuffler)].tolist()
        steps = list(batched(order, settings.batch_size))
        train_loss = 0.0
        network.train()
        with context.progress(f"Epoch {epoch} of {settings.epochs}", len(order), "samples") as advance:
            for step, batch in enumerate(steps):
                rate = rate_at(epoch - 1 + (step + 0.5) / len(steps), settings)
                train_loss += _descend(network, optimizer, guess(batch), rate) * len(batch) / len(order)
                advance(len(batch))
        val = measure(network, guess, division.val)
        if not math.isfinite(train_loss + val["loss"]):
            if not best_weights:
                raise PolgenError("training diverged in its first epoch", hint="lower --rate")
            context.say(f"training diverged in epoch {epoch}: a lower --rate may do better")
            break
        history["epochs"].append(
            Epoch(epoch=epoch, rate=rate, train_loss=train_loss, val_loss=val["loss"], val_error=val["error"])
        )
        context.say(
            f"epoch {epoch:>3}  loss {train_loss:.4f}  val loss {val['loss']:.4f}  val error {val['error']:.4f}"
        )
        if val["loss"] < best_loss - _LEAST_GAIN:
            best_loss, history["best_epoch"] = val["loss"], epoch
            best_weights = {name: tensor.clone() for name, tensor in network.state_dict().items()}
        elif epoch - history["best_epoch"] >= settings.patience:
            context.say(f"stopping early: no gain since epoch {history['best_epoch']}")
            break
    network.load_state_dict(best_weights)
    return history


@torch.no_grad()
def measure(network: nn.Module, guess: Guess, positions: Sequence[int]) -> Measures:
    network.eval()
    loss, wrong, count = 0.0, 0, 0
    for batch in batched(positions, MEASURING_BATCH):
        logits, targets, _ = guess(batch)
        loss += float(nn.functional.cross_entropy(logits, targets, reduction="sum"))
        wrong += int((logits.argmax(1) != targets).sum())
        count += len(targets)
    return Measures(loss=loss / count, error=wrong / count)


def rate_at(epochs_done: float, settings: TrainingSettings) -> float:
    if settings.schedule == "paper":
        return settings.rate * 0.1 ** int(epochs_done)
    done = epochs_done / settings.epochs
    return settings.rate * min(done / _WARM_UP_SHARE, (1 + math.cos(math.pi * done)) / 2)


def _optimizer(network: nn.Module, settings: TrainingSettings) -> torch.optim.Optimizer:
    if settings.schedule == "paper":
        return torch.optim.SGD(network.parameters(), settings.rate)
    return torch.optim.AdamW(network.parameters(), settings.rate, weight_decay=_WEIGHT_DECAY, fused=True)


def _descend(network: nn.Module, optimizer: torch.optim.Optimizer, guesses: Guesses, rate: float) -> float:
    loss = nn.functional.cross_entropy(guesses.logits, guesses.targets)
    optimizer.zero_grad()
    torch.autograd.backward(loss + guesses.extra_loss)
    nn.utils.clip_grad_norm_(network.parameters(), _LONGEST_GRADIENT)
    optimizer.param_groups[0]["lr"] = rate
    optimizer.step()
    return loss.item()
