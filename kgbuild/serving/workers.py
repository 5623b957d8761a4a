"""Run each query in another process. Oxigraph cannot be interrupted, but a process can be killed."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import anyio
import psutil
from anyio import to_process

from kgbuild.serving.database import Database, OverLimit, Query
from kgbuild.serving.screening import screen
from kgbuild.stores.results import Result

Answer = TypeVar("Answer")

_AT_ONCE = 4
_open = cache(Database)


@dataclass(frozen=True, slots=True)
class Limits:
    """Of one query."""

    seconds: float
    memory_mb: int
    result_mb: int


class Workers:
    def __init__(self, database: Database, limits: Limits) -> None:
        self.database, self.limits = database, limits
        self.turns = anyio.Semaphore(_AT_ONCE)
        self.processes = anyio.CapacityLimiter(_AT_ONCE)

    async def run(self, query: Query, finish: Callable[[Result], Answer]) -> Answer:
        """`finish` runs in the worker, within the same limits. Cancelling this kills the worker."""
        job = (self.database.path, self.database.is_copy, query, self.limits, finish)
        try:
            async with self.turns:  # waiting for a turn is not the query's time
                with anyio.fail_after(self.limits.seconds):
                    return await to_process.run_sync(_work, *job, cancellable=True, limiter=self.processes)
        except TimeoutError:
            raise OverLimit(
                f"The query was stopped after {self.limits.seconds:g} seconds. "
                "Narrow it, or serve with a longer --timeout."
            ) from None
        except anyio.BrokenWorkerProcess:
            raise OverLimit(
                f"The query was stopped, as it needs over {self.limits.memory_mb} MB of memory or has too "
                "many parts. Simplify it, or serve with a higher --max-memory."
            ) from None


def _work(
    path: Path, is_copy: bool, query: Query, limits: Limits, finish: Callable[[Result], Answer]
) -> Answer:
    with _watched(limits):
        database = _open(path, is_copy)
        screen(query.sparql, database.base)
        return finish(database.run(query, limits.result_mb))


@contextmanager
def _watched(limits: Limits) -> Iterator[None]:
    """End this process if it grows too large, or runs on because its server was killed."""
    done, process, deadline = threading.Event(), psutil.Process(), time.monotonic() + limits.seconds + 2

    def watch() -> None:
        while not done.wait(0.02):
            if process.memory_info().rss > limits.memory_mb * 10**6 or time.monotonic() > deadline:
                os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
