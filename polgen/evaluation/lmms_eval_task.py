"""The task file for lmms-eval, and the functions that it names. Stored files name them, so they stay."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from polgen.scoring.answers import check_answer

_HEADING = "# A task for lmms-eval, written by 'polgen problems'.\n"
_TASK = """\
task: polgen
dataset_path: parquet
dataset_kwargs:
  data_files:
    {split}: {rows}
test_split: {split}
output_type: generate_until
doc_to_visual: !function {module}.doc_to_visual
doc_to_text: !function {module}.doc_to_text
doc_to_target: answer
process_results: !function {module}.process_results
generation_kwargs:
  max_new_tokens: {max_tokens}
  temperature: 0
  do_sample: false
  until: []  # by default a reply ends at its first empty line
metadata:
  version: 1
metric_list:
"""
_METRIC = "  - {{metric: {}, aggregation: mean, higher_is_better: true}}\n"


def task_file(rows: str, split: str, style: str, tasks: Sequence[str]) -> str:
    max_tokens = 2048 if style == "reason" else 64
    task = _TASK.format(split=json.dumps(split), rows=rows, module=__name__, max_tokens=max_tokens)
    metrics = ["accuracy", *map(_metric_of, tasks)]
    return _HEADING + task + "".join(_METRIC.format(json.dumps(name, ensure_ascii=False)) for name in metrics)


def is_task_file(path: Path) -> bool:
    return path.is_file() and path.read_bytes().startswith(_HEADING.strip().encode())


def doc_to_visual(doc: Mapping[str, Any]) -> list[Any]:
    return [doc["image"].convert("RGB")]


def doc_to_text(doc: Mapping[str, Any], lmms_eval_specific_kwargs: object = None) -> str:
    return str(doc["prompt"][0]["content"])


def process_results(doc: Mapping[str, Any], results: Sequence[str]) -> dict[str, float]:
    return dict.fromkeys(["accuracy", _metric_of(doc["task"])], float(check_answer(results[0] or "", doc)))


def _metric_of(task: str) -> str:
    return f"accuracy_{task}"
