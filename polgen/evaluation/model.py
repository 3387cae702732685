"""What an evaluation needs of a model, wherever it runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol


class Request(NamedTuple):
    id: str
    prompt: str
    png: bytes | None  # None in a blind run


class Completion(NamedTuple):
    text: str
    seconds: float
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    temperature: float | None = None  # None where it is left to the server
    reasoning: str | None = None  # if the server keeps it apart from the text
    model: str | None = None  # as the server names it
    is_cut_off: bool = False
    is_refused: bool = False


class Failure(NamedTuple):
    """A request that got no reply. It says nothing about the model."""

    message: str
    is_particular: bool = False  # the server turned down this request, and may well take the next


Deliver = Callable[[Request, Completion | Failure], None]


class Model(Protocol):
    def answer(self, requests: Iterable[Request], deliver: Deliver) -> None:
        """Delivers each result as it comes, one at a time. Raises PolgenError if there is no use in going on."""
