"""Worker processes that serve one call at a time, and keep their models for the next.

A new worker imports this before it can ignore Ctrl-C, so it imports nothing heavy.
"""

import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

import loky  # unlike multiprocessing, it does not run the caller's script again in each worker

from kgbuild.core.errors import KgbuildError

_IDLE_SECONDS = 60
# loky's own reusable pool is shared, so a call that resized or stopped it would break another thread's.
_RESTING: dict[tuple[int, int, int], Any] = {}


@contextmanager
def process_pool(processes: int, threads: int) -> Iterator[Executor]:
    kind = (os.getpid(), processes, threads)
    pool = _RESTING.pop(kind, None)
    if not (pool and _is_whole(pool)):
        pool = loky.ProcessPoolExecutor(
            processes,
            timeout=_IDLE_SECONDS,
            initializer=_follow,
            initargs=(os.getpid(),),
            env={
                **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), str(threads)),
                "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",  # or it takes a second language's model for a leak
            },
        )
    try:
        yield pool
    except loky.BrokenProcessPool:
        raise KgbuildError(
            "A worker process was killed, perhaps for lack of memory. Run again with fewer --workers."
        ) from None
    except BaseException:
        pool.shutdown(kill_workers=True)  # or Python would wait at exit for batches that nobody wants
        raise
    _RESTING[kind] = pool


def _is_whole(pool: Executor) -> bool:
    """A worker may have been killed in its rest."""
    try:
        pool.submit(int).result()
    except loky.BrokenProcessPool:
        return False
    return True


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
