"""Runs a job's tasks on a Dask cluster whose workers share the folder that is written."""

from __future__ import annotations

import logging
import pickle
import uuid
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from itertools import count, islice
from pathlib import Path
from typing import Any, Protocol

from polgen.errors import PolgenError
from polgen.generation.metadata import versions
from polgen.locks import WORK

_SECONDS_TO_CONNECT = 10
_SECONDS_TO_FETCH = 5
_SECONDS_WITHOUT_WORKERS = 600
_TASKS_AHEAD = 3  # for each of the cluster's threads

# What they tell of, Dask either mends or raises. Each has a level of its own, so silencing the first is not enough.
_DASK_LOGGERS = ("distributed", "distributed.client", "distributed.gc", "tornado.application")


class Task(Protocol):
    @property
    def root(self) -> Path:
        """The folder that it writes in."""


@contextmanager
def connect(address: str) -> Iterator[Callable[..., Generator[Any, None, None]]]:
    """Checks the workers that the cluster has now. One that joins later is checked by its first task."""
    try:
        import distributed
    except ImportError:
        hint = "install it with 'pip install \".[cluster]\"' in polgen's folder, or 'pip install distributed'"
        raise PolgenError("--scheduler needs Dask, which is the extra 'cluster'", hint=hint) from None
    dask: Any = distributed
    with ExitStack() as stack:
        for logger in map(logging.getLogger, _DASK_LOGGERS):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        try:
            client = dask.Client(address, timeout=_SECONDS_TO_CONNECT)
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise PolgenError(f"cannot reach a Dask scheduler at '{address}': {error}") from None
        stack.callback(client.close)
        for worker, found in client.run(_versions_probe(), on_error="return").items():
            _check_versions(worker, found, versions())
        yield partial(_run_tasks, address, client, dask.wait)


def _run_tasks(
    address: str, client: Any, wait: Any, work: Callable[[Task], Any], tasks: Iterator[Task]
) -> Generator[Any, None, None]:
    """Dask does a lost worker's tasks again; each skips the samples that are already whole."""
    run_id, wanted = uuid.uuid4().hex, versions()
    # As a task, and not as scattered data, so that the scheduler can give it to a worker that joins late.
    job = client.submit(bytes, pickle.dumps(work), key=f"polgen-job-{run_id}")
    running: set[Any] = set()
    idle_seconds, serial = 0, count()
    try:
        while True:
            threads = sum(client.nthreads().values())
            for task in islice(tasks, max(0, _TASKS_AHEAD * max(1, threads) - len(running))):
                key = f"polgen-{run_id}-{next(serial)}"
                running.add(client.submit(_run_task, job, pickle.dumps(task), wanted, key=key))
            if not running:
                return
            try:
                finished, running = wait(running, timeout=1, return_when="FIRST_COMPLETED")
            except TimeoutError:
                idle_seconds = 0 if threads else idle_seconds + 1
                if idle_seconds == 5:
                    logging.getLogger(__name__).warning("the cluster has no workers: waiting for one")
                if idle_seconds > _SECONDS_WITHOUT_WORKERS:
                    raise PolgenError(
                        f"the cluster at '{address}' has had no workers for ten minutes"
                    ) from None
                continue
            for future in finished:
                try:
                    result = future.result(timeout=_SECONDS_TO_FETCH)
                except TimeoutError:  # it was lost with its worker, and there may be no other
                    running.add(future)
                    continue
                if isinstance(result, PolgenError | OSError):
                    raise result
                yield result
    except (PolgenError, GeneratorExit):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.filename:
            raise
        raise PolgenError(f"the cluster at '{address}' failed: {error or type(error).__name__}") from None


def _versions_probe() -> Callable[[], object]:
    # Made here so that it travels by value, and can run where polgen is missing or has another layout.
    def probe() -> object:
        from polgen.generation.metadata import versions

        return versions()

    return probe


def _check_versions(worker: str, found: object, wanted: dict[str, str]) -> None:
    hint = "install the same versions on every worker: they decide the dataset's bytes"
    if not isinstance(found, dict):
        raise PolgenError(f"worker {worker} cannot import polgen {wanted['polgen']}: {found}", hint=hint)
    for name, version in wanted.items():
        if found.get(name) != version:
            message = f"worker {worker} has version {found.get(name)} of {name}, and this run has {version}"
            raise PolgenError(message, hint=hint)


@lru_cache(maxsize=2)
def _unpacked(job: bytes) -> Any:
    return pickle.loads(job)


def _run_task(job: bytes, packed_task: bytes, wanted: dict[str, str]) -> object:
    """Keeps this signature in every release: it is where a worker that joins late is checked."""
    import distributed

    worker = distributed.get_worker().address
    try:
        _check_versions(worker, versions(), wanted)
        task: Task = pickle.loads(packed_task)
        if not (task.root / WORK).is_dir():
            hint = "--out must be a folder that every worker sees under the same path"
            raise PolgenError(f"worker {worker} cannot see '{task.root}'", hint=hint)
        return _unpacked(job)(task)
    except (PolgenError, OSError) as error:
        return error  # raised here, Dask would log it with a traceback
