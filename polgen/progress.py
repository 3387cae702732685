"""How long work tells its caller how far it has come."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol


class Progress(Protocol):
    def __call__(
        self, title: str, total: int, unit: str = ..., /
    ) -> AbstractContextManager[Callable[[int], None]]:
        """Gives the function to call with each amount that is done."""


def no_progress(title: str, total: int, unit: str = "") -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda amount: None)
