"""Problems as the rows of a Hugging Face dataset, which TRL's trainers take as it is."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from polgen.errors import PolgenError
from polgen.problem_sets.problem import Problem

# An endless dataset is cut into shards, so that each worker of a loader has problems of its own.
_SHARDS = 256
_SHARD_SIZE = 10**12


def as_dataset(problem_at: Callable[[int], Problem], length: int | None) -> Any:
    try:
        import datasets
    except ImportError:
        raise PolgenError("to_dataset() needs the package 'datasets'", hint="pip install datasets") from None
    features = row_features()
    if length is None:
        arguments = {"problem_at": problem_at, "shards": list(range(_SHARDS))}
        return datasets.IterableDataset.from_generator(_endless_rows, features, arguments)
    rows = [as_row(problem_at(index)) for index in range(length)]
    return datasets.Dataset.from_list(rows, features)


def row_features() -> Any:
    import datasets

    text = datasets.Value("string")
    return datasets.Features(
        prompt=[{"role": text, "content": text}],
        image=datasets.Image(),
        **dict.fromkeys(["id", "task"], text),
        level=datasets.Value("int64"),
        **dict.fromkeys(["lang", "family", "question", "answer"], text),
        options=[text],
        choices=[text],
        synonyms=[[text]],
        sentence=text,
    )


def _endless_rows(problem_at: Callable[[int], Problem], shards: list[int]) -> Iterator[dict[str, Any]]:
    return (as_row(problem_at(index)) for index in count(shards[0] * _SHARD_SIZE))


def as_row(problem: Problem) -> dict[str, Any]:
    line = problem.question
    return {
        "prompt": [{"role": "user", "content": problem.prompt}],
        "image": {"bytes": problem.sample.png, "path": None},
        "id": problem.id,
        "task": problem.task,
        "level": problem.level,
        **{key: line[key] for key in ("lang", "family", "question", "answer", "options")},
        "choices": line.get("choices", []),
        "synonyms": line["synonyms"],
        "sentence": line["sentence"],
    }
