"""A cache of what functions gave, bounded in bytes."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar

_ENTRY_BYTES = 1024

_Kept = TypeVar("_Kept")


class Cache:
    """Drops what was made longest ago. A hit takes no lock, since it is on the hot path."""

    def __init__(self, capacity: int, bytes_of: Callable[[Any], int]) -> None:
        self._capacity, self._bytes_of = capacity, bytes_of
        self._kept: OrderedDict[tuple[Any, ...], Any] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy starts empty."""
        return Cache, (self._capacity, self._bytes_of)

    def get(self, make: Callable[..., _Kept], *arguments: Any) -> _Kept:
        key = (make, arguments)
        item: _Kept | None = self._kept.get(key)
        if item is None:
            item = make(*arguments)
            size = _ENTRY_BYTES + self._bytes_of(item)
            with self._lock:
                while self._kept and self._bytes + size > self._capacity:
                    self._bytes -= _ENTRY_BYTES + self._bytes_of(self._kept.popitem(last=False)[1])
                if key not in self._kept:
                    self._kept[key] = item
                    self._bytes += size
        return item

    def clear(self) -> None:
        with self._lock:
            self._kept.clear()
            self._bytes = 0
