"""Keeps Python's collector of cycles from sweeping objects that are about to be freed anyway."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_TO_A_SWEEP = 100_000


@contextmanager
def fewer_sweeps() -> Iterator[None]:
    """By default, a large tree grows old while it is being made, and that sets off sweeps of the whole heap."""
    usual = gc.get_threshold()[0]
    if not 0 < usual < _OBJECTS_TO_A_SWEEP:  # it is off, or another call will put it back
        yield
        return
    gc.set_threshold(_OBJECTS_TO_A_SWEEP)
    try:
        yield
    finally:
        gc.set_threshold(usual)
