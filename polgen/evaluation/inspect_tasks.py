"""`inspect eval polgen/tasks`. Inspect imports this at every start, so the rest of polgen waits until it is used."""

from __future__ import annotations

from base64 import b64encode
from typing import TYPE_CHECKING, Any

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText
from inspect_ai.scorer import CORRECT, INCORRECT, NOANSWER, Score, accuracy, grouped, scorer, stderr
from inspect_ai.solver import generate

if TYPE_CHECKING:
    from polgen.problem_sets.problem import Problem

_UNFINISHED = ("max_tokens", "model_length", "content_filter")


@inspect_ai.task
def tasks(
    task: str | list[str] = "all",
    level: int | str | list[int] | None = None,
    lang: str | list[str] = "en",
    style: str = "reason",
    n: int = 50,
    seed: int = 0,
    blind: bool = False,
) -> Any:
    """The problems that `polgen eval` asks: `n` for each task, level and language."""
    from polgen.evaluation.selection import select
    from polgen.problem_sets.problem import make_problem

    levels = None if level is None else ",".join(_listed(level))
    selection = select(_listed(task), n, levels, _listed(lang), style=style, seed=seed)
    return inspect_ai.Task(
        dataset=[_sample(make_problem(*one), blind) for one in selection], solver=generate(), scorer=answer()
    )


@scorer(metrics=[accuracy(), stderr(cluster="picture"), grouped(accuracy(), "task_and_level", all=False)])
def answer() -> Any:
    """polgen's lenient reader."""
    from polgen.scoring.answers import mark_reply

    async def score(state: Any, target: object) -> Any:
        output = state.output
        is_finished = output.choices and output.stop_reason not in _UNFINISHED
        read, correct = mark_reply(output.completion, state.metadata) if is_finished else (None, False)
        return Score(value=CORRECT if correct else NOANSWER if read is None else INCORRECT, answer=read)

    return score


def _sample(problem: Problem, blind: bool) -> Any:
    picture = ContentImage(image=f"data:image/png;base64,{b64encode(problem.sample.png).decode()}")
    series = f"{problem.task}/level{problem.level}" if problem.level else problem.task
    return Sample(
        id=problem.id,
        input=[ChatMessageUser(content=[*([] if blind else [picture]), ContentText(text=problem.prompt)])],
        target=problem.answer,
        metadata={
            **{key: value for key, value in problem.question.items() if key not in ("id", "program")},
            "task": problem.task,
            "level": problem.level,
            "task_and_level": series,
            "picture": f"{series}/{problem.sample.id}",
        },
    )


def _listed(value: object) -> list[str]:
    return [str(item) for item in value] if isinstance(value, list | tuple) else [str(value)]
