"""Keeps several requests under way, and lets those finish that were paid for."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterable

from polgen.errors import Diagnostic, Warn, counted
from polgen.evaluation.model import Completion, Deliver, Failure, Request

_UNATTENDED_PATIENCE = 10  # seconds; a batch system kills a job soon after it has asked it to stop


def ask_concurrently(
    ask: Callable[[Request], Completion | Failure],
    requests: Iterable[Request],
    deliver: Deliver,
    concurrency: int,
    warn: Warn,
) -> None:
    """The first request goes alone, so that a wrong setting costs one. After an error no other is begun.

    The threads are daemons, which those of an executor are not, so that a second Ctrl-C need not wait for them.
    """
    changed = threading.Condition()
    errors: list[BaseException] = []
    under_way: set[str] = set()
    allowed, is_abandoned = 1, False

    def work(request: Request) -> None:
        nonlocal allowed
        try:
            result = ask(request)
            with changed:
                if not is_abandoned:
                    deliver(request, result)
        except BaseException as error:
            errors.append(error)
        with changed:
            under_way.remove(request.id)
            allowed = concurrency
            changed.notify()

    def wait_for_all(seconds: float | None = None) -> None:
        with changed:
            changed.wait_for(lambda: not under_way, seconds)

    try:
        try:
            for request in requests:
                with changed:
                    changed.wait_for(lambda: errors or len(under_way) < allowed)
                    if errors:
                        break
                    under_way.add(request.id)
                    threading.Thread(target=work, args=[request], daemon=True).start()
        except Exception as error:
            errors.append(error)
        wait_for_all()
    except KeyboardInterrupt:
        if under_way:
            message = f"waiting for {counted(len(under_way), 'request')} under way; Ctrl-C again stops now"
            warn(Diagnostic("interrupted", message).as_warning())
            wait_for_all(None if sys.stderr.isatty() else _UNATTENDED_PATIENCE)
        raise
    finally:
        with changed:
            is_abandoned = True
    if errors:
        raise errors[0]
