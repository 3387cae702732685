"""What the page needs of a study, whether people judge answers or give them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, Protocol

ItemKey = tuple[str, str | None]  # a question's id, and the source of the answer shown with it

NEW_FILE = "give the same dataset, answers and options to go on, or another --out to start afresh"


class Person(NamedTuple):
    name: str
    lang: str


class Turn(NamedTuple):
    key: ItemKey | None  # None when there is no more to do
    done: int
    total: int


class Refusal(ValueError):
    """A request that will not do. The page has words for each `code`, in its own language."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Session(Protocol):
    mode: str
    languages: Sequence[str]
    identity: object  # as JSON; the same after a restart only if each key still means the same item

    def people(self) -> Iterable[Person]:
        """Those who have a reply on disk."""

    def turn(self, person: Person) -> Turn: ...

    def items_of(self, person: Person) -> Collection[ItemKey]:
        """All that they may reply to."""

    def texts(self, person: Person, key: ItemKey) -> dict[str, Any]:
        """What the page shows beside the picture."""

    def png(self, person: Person, key: ItemKey) -> bytes: ...

    def record(self, person: Person, key: ItemKey, reply: Any, seconds: float | None) -> str | None:
        """Puts it on disk. Gives the code of what the person should be told, if anything."""

    def leave(self, person: Person) -> None:
        """Frees what was kept for them."""

    def remarks(self) -> Iterable[str]:
        """For whoever stops the server."""

    def close(self) -> None: ...


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
