"""A run's folder: JSON and safetensors, so that loading one runs no code."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from operator import index
from pathlib import Path
from typing import Any

import orjson
import safetensors.torch
import torch
from torch import nn

from polgen.baselines.fitting import History, Measures
from polgen.baselines.settings import MODELS_WITH, RANGES, TrainingSettings
from polgen.dataset.reader import enclosing_dataset
from polgen.errors import MAX_RECORD_MEGABYTES, PolgenError, Source
from polgen.files import staged_folder
from polgen.version import VERSION

FORMAT = 1
RECORD = "run.json"
WEIGHTS = "weights.safetensors"
PREDICTIONS = "predictions.jsonl"
CONTROL = "predictions-shuffled.jsonl"


@dataclass(frozen=True)
class TrainingRun:
    settings: TrainingSettings
    network: nn.Module
    inputs: dict[str, Any]  # what is needed to build the network again and feed it: classes, words, encoder
    history: History
    measures: dict[str, Measures]  # by split
    predictions: list[dict[str, str]]
    control: list[dict[str, str]] = field(default_factory=list)  # the answers with the images shuffled


def check_destination(out: Path, overwrite: bool) -> None:
    """Called before training, so that no work is lost to a folder that cannot take it."""
    if dataset := enclosing_dataset(out):
        hint = "choose a folder outside it, so that the dataset still verifies"
        raise PolgenError(f"'{out}' lies in the dataset '{dataset}'", hint=hint)
    with staged_folder(out, overwrite):
        pass


def save_run(run: TrainingRun, out: Path) -> None:
    """An older run stays whole until the new one is on disk, and other files are left alone."""
    model = run.settings.model
    options = asdict(run.settings).items()
    record = {
        "format": FORMAT,
        "versions": {"polgen": VERSION, "torch": str(torch.__version__)},
        "settings": {name: value for name, value in options if model in MODELS_WITH.get(name, [model])},
        "measures": run.measures,
        **run.history,
        "inputs": run.inputs,
    }
    # Shared weights are stored under each of their names.
    weights = {name: tensor.cpu().contiguous().clone() for name, tensor in run.network.state_dict().items()}
    files = {WEIGHTS: safetensors.torch.save(weights), PREDICTIONS: _lines(run.predictions)}
    if run.control:
        files[CONTROL] = _lines(run.control)
    files[RECORD] = orjson.dumps(record, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)

    with staged_folder(out, overwrite=True) as stage:
        for name, data in files.items():
            (stage.path / name).write_bytes(data)
        stage.commit([*files, CONTROL], [RECORD])


def _lines(predictions: list[dict[str, str]]) -> bytes:
    return b"".join(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in predictions)


def read_run(folder: Path) -> tuple[TrainingSettings, dict[str, Any]]:
    """A saved run's settings and inputs."""
    path = folder / RECORD
    if not path.is_file():
        why = f"it has no {RECORD}" if folder.is_dir() else "there is no such folder"
        raise PolgenError(f"'{folder}' is not a run: {why}", hint="'polgen train' makes one")
    try:
        record = json.loads(Source.read(path, MAX_RECORD_MEGABYTES).text)
        if record["format"] != FORMAT:
            message = f"'{path}' has format {record['format']!r}, and this polgen reads format {FORMAT}"
            raise PolgenError(message, hint="upgrade polgen")
        settings = TrainingSettings.chosen(**record["settings"])
        if not all(low <= index(getattr(settings, name)) <= high for name, (low, high) in RANGES.items()):
            raise damaged_record(folder)
        return settings, dict(record["inputs"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged_record(folder) from None


def damaged_record(folder: Path) -> PolgenError:
    return PolgenError(f"'{folder / RECORD}' is damaged, or was not written by polgen")


def load_weights(network: nn.Module, folder: Path) -> None:
    path = folder / WEIGHTS
    try:
        network.load_state_dict(safetensors.torch.load(path.read_bytes()))
    except (safetensors.SafetensorError, RuntimeError):
        raise PolgenError(f"'{path}' is damaged, or belongs to another run") from None
