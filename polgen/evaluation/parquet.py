"""All of `polgen problems`: a folder that `load_dataset` opens and lmms-eval runs."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from polgen.dataset.hugging_face import card_header
from polgen.dataset.parquet import ROWS_IN_A_GROUP, write_parquet
from polgen.evaluation import lmms_eval_task
from polgen.evaluation.selection import Selection
from polgen.files import staged_folder
from polgen.generation.workers import batched
from polgen.problem_sets.problem import make_problem
from polgen.problem_sets.tables import as_row, row_features
from polgen.progress import Progress
from polgen.version import VERSION

_ROWS, _CARD, _TASK = "problems.parquet", "README.md", "polgen.yaml"
_ABOUT = """
# polgen problems

{count:,} synthetic pictures, each with a prompt and an exact answer, made by polgen {version}.
The prompts' wording is model-written. There are `n` for each task, level and language:

```json
{settings}
```

| Column | Holds |
|---|---|
| `prompt`, `image` | All that a model is told, as chat messages, and the picture |
| `id` | Enough for `polgen.problem(id)` to make it again, if its task is bundled |
| `task`, `level`, `lang`, `family`, `question` | What is asked |
| `answer`, `sentence` | The answer alone, and in full |
| `options`, `choices` | The possible answers (none if it is open), and their lettered order |
| `synonyms` | Other words for the options |

`polgen.check_answer(reply, row)` marks a reply. With polgen installed, lmms-eval runs them when given
`--tasks polgen`, and this folder as `--include_path`.
"""


def write_problems(selection: Selection, out: Path, overwrite: bool, progress: Progress) -> None:
    split, settings = selection.series[0].split, selection.settings
    with staged_folder(out, overwrite) as stage:
        old = [_ROWS, _CARD, _TASK] if lmms_eval_task.is_task_file(out / _TASK) else []
        for name in (_ROWS, _CARD, _TASK):
            (stage.path / name).touch()
        stage.check(old)
        with (
            progress("writing", len(selection), "problems") as advance,
            (stage.path / _ROWS).open("wb") as rows,
        ):
            schema = row_features().arrow_schema
            write_parquet(rows, schema, _tables(selection, schema, advance))
        with (stage.path / _ROWS).open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        card = card_header({split: len(selection)}, [_ROWS], digest, task="visual-question-answering")
        shown = json.dumps(settings | {"split": split}, ensure_ascii=False)
        card += _ABOUT.format(count=len(selection), version=VERSION, settings=shown)
        (stage.path / _CARD).write_bytes(card.encode())
        task = lmms_eval_task.task_file(_ROWS, split, settings["style"], list(selection.groups))
        (stage.path / _TASK).write_bytes(task.encode())
        stage.commit(old, [_TASK, _CARD])


def _tables(selection: Selection, schema: Any, advance: Callable[[int], None]) -> Iterator[Any]:
    for batch in batched(selection, ROWS_IN_A_GROUP):
        yield pa.Table.from_pylist([as_row(make_problem(*one)) for one in batch], schema)
        advance(len(batch))
