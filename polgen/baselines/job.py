"""A whole run of training. The optional libraries are looked for before anything imports them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from polgen.baselines.settings import CLASSIFIERS, TrainingSettings
from polgen.extras import require_extra
from polgen.progress import Progress

if TYPE_CHECKING:
    from polgen.baselines.runs import TrainingRun

LIBRARIES = ("torch", "safetensors", "transformers", "jieba")


def train(
    folder: Path,
    out: Path,
    overwrite: bool,
    device: str,
    cache: Path | None,
    qa: Sequence[Path],
    progress: Progress,
    say: Callable[[str], None],
    **options: Any,
) -> TrainingRun:
    """All that `polgen train` does, once its arguments are read. `options` are fields of `TrainingSettings`."""
    require_extra("train", "learn", *LIBRARIES)
    from polgen.baselines import answering, classifying, runs
    from polgen.baselines.context import TrainingContext, default_cache, find_device
    from polgen.dataset.reader import DatasetFolder

    settings = TrainingSettings.chosen(**options)
    runs.check_destination(out, overwrite)
    context = TrainingContext(find_device(device), cache or default_cache(), progress, say)
    if settings.model in CLASSIFIERS:
        run = classifying.train_classifier(DatasetFolder(folder), settings, context)
    else:
        run = answering.train_answerer(folder, qa, settings, context)
    runs.save_run(run, out)
    return run
