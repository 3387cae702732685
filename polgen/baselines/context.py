"""Where a run is computed and who watches it: nothing here bears on what it learns."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import torch

from polgen.errors import PolgenError, listing
from polgen.progress import Progress, no_progress


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "polgen"


@dataclass(frozen=True)
class TrainingContext:
    device: torch.device = field(default_factory=lambda: torch.device("cpu"))
    cache: Path = field(default_factory=default_cache)
    progress: Progress = no_progress
    say: Callable[[str], None] = lambda text: None


def find_device(name: str) -> torch.device:
    """Refuses a device that this machine, or this build of PyTorch, does not have."""
    available = ["cpu", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    available += ["mps:0"] * torch.backends.mps.is_available()
    if name in available or f"{name}:0" in available:
        return torch.device(name)
    hint = f"PyTorch {torch.__version__} finds {listing(available)} here"
    raise PolgenError(f"the device '{name}' is not available", hint=hint)
