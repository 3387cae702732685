"""Runs tasks in worker processes, which end the moment that their parent does."""

from __future__ import annotations

import math
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from polgen.errors import PolgenError

Task = TypeVar("Task")
Result = TypeVar("Result")

_SAMPLES_WORTH_A_WORKER = 250
_TASKS_AHEAD = 4  # for each worker
_MOST_IN_A_BATCH = 6
_SECONDS_TO_SEND = 10
_MOST_ON_WINDOWS = 61  # a process pool there refuses more
_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_INTERRUPTS = {signal.SIGINT, signal.SIGTERM}

# In a worker.
_work: Callable[[Any], Any]
_outside_a_task = threading.Lock()


def default_workers(samples: int) -> int:
    return max(1, min(usable_cores(), samples // _SAMPLES_WORTH_A_WORKER))


def usable_cores() -> int:
    """As the scheduler's affinity and a container's quota allow."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = _QUOTA.read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores


def can_fork() -> bool:
    """A fork starts at once, but is safe only on Linux, and with no other thread."""
    return sys.platform == "linux" and threading.active_count() == 1


def batched(items: Iterable[Task], size: int) -> Iterator[list[Task]]:
    waiting = iter(items)
    return iter(lambda: list(islice(waiting, size)), [])


def shrinking_batches(items: Iterable[Task], count: int, workers: int) -> Iterator[list[Task]]:
    """Large at first, so that the parent has little to do, and then small, so that the workers end together."""
    waiting = iter(items)
    while batch := list(islice(waiting, max(1, min(_MOST_IN_A_BATCH, count // (workers * _TASKS_AHEAD))))):
        count -= len(batch)
        yield batch


def run_tasks(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Generator[Result, None, None]:
    """Results come in the order of the tasks. `work` reaches each worker once, and must pickle."""
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    if workers <= 1:
        yield from map(work, tasks)
        return
    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (work, lifeline, held_end))
    waiting = iter(tasks)
    try:
        with _interrupts_held():
            running: deque[Future[Result]] = deque(
                pool.submit(_run, task) for task in islice(waiting, workers * _TASKS_AHEAD)
            )
        while running:
            result = running.popleft().result()
            running.extend(pool.submit(_run, task) for task in islice(waiting, 1))
            yield result
        pool.shutdown()
    except BrokenProcessPool:
        raise PolgenError("a worker process died: it was killed, or ran out of memory") from None
    finally:
        with _interrupts_held():
            for _ in range(workers):
                held_end.send_bytes(b"")
            pool.shutdown()
            held_end.close()
            lifeline.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C waits, so that it cannot catch a worker half started or half stopped."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(work: Callable[[Any], Any], lifeline: Any, parents_end: Any) -> None:
    global _work
    _work = work
    _outside_a_task.acquire()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # it is how a broken pool ends its other workers
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _INTERRUPTS)
    parents_end.close()

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
            # The parent lives, and would wait for ever for the rest of a result that was cut off.
            _outside_a_task.acquire(timeout=_SECONDS_TO_SEND)
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


def _run(task: Any) -> Any:
    _outside_a_task.release()
    try:
        return _work(task)
    finally:
        _outside_a_task.acquire()
