"""Where the steps run on one machine: here for a small job, and in a process a core for a large one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Protocol, TypeVar

from kgbuild.core.errors import KgbuildError
from kgbuild.extraction.extractors import Extractors
from kgbuild.pipeline.steps import Text, extract_texts

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Given = TypeVar("Given")
Result = TypeVar("Result")

CPU_BATCH, GPU_BATCH = 256, 4096
_WORTH_PROCESSES = 3 * CPU_BATCH
# Past this many, the main process cannot write as fast as they extract; further cores become their threads.
_MOST_PROCESSES = 16
_MEMORY_A_PROCESS = 2 * 2**30


class Workers(Protocol):
    @property
    def batch_size(self) -> int:
        """How many sentences to extract from at a time."""

    def fingerprint(self, lang: str) -> str:
        """As `Extractors.fingerprint`, for the models where they run."""

    def extract(self, batches: Iterator[Sequence[Text]]) -> Iterator[list[bytes]]:
        """Each batch's packed statements, in order."""

    def map(self, step: Callable[[Given], Result], items: Iterable[Given]) -> Iterator[Result]:
        """Run a step that needs no model."""


class LocalWorkers:
    def __init__(self, extractors: Extractors, processes: int | None = None) -> None:
        if processes is not None and processes < 1:
            raise KgbuildError(f"The number of workers is {processes}. Give 1 or more.")
        self.extractors, self.processes = extractors, processes

    @property
    def batch_size(self) -> int:
        return GPU_BATCH if self.extractors.on_gpu else CPU_BATCH

    def fingerprint(self, lang: str) -> str:
        return self.extractors.fingerprint(lang)

    def map(self, step: Callable[[Given], Result], items: Iterable[Given]) -> Iterator[Result]:
        return map(step, items)

    def extract(self, batches: Iterator[Sequence[Text]]) -> Iterator[list[bytes]]:
        while ahead := list(islice(batches, 4)):
            if sum(map(len, ahead)) >= _WORTH_PROCESSES and (processes := self._processes()) > 1:
                yield from self._in_processes(chain(ahead, batches), processes)
            else:
                yield from (extract_texts(self.extractors, batch) for batch in ahead)

    def _processes(self) -> int:
        import multiprocessing

        import loky
        import psutil

        if multiprocessing.current_process().daemon:  # it may have no children
            return 1
        if self.processes or self.extractors.on_gpu:
            return self.processes or 1
        return int(min(loky.cpu_count(), _MOST_PROCESSES, psutil.virtual_memory().total // _MEMORY_A_PROCESS))

    def _in_processes(self, batches: Iterator[Sequence[Text]], processes: int) -> Iterator[list[bytes]]:
        import loky

        from kgbuild.pipeline.processes import process_pool

        extractors = copy(self.extractors)
        extractors.threads = max(1, loky.cpu_count() // processes)
        with process_pool(processes, extractors.threads) as pool:
            for future in in_order(pool, partial(extract_texts, extractors), batches, lambda: 3 * processes):
                yield future.result()


def in_order(
    pool: "Executor", step: Callable[[Given], Result], items: Iterable[Given], ahead: Callable[[], int]
) -> "Iterator[Future[Result]]":
    """Unlike `Executor.map`, it takes items only a few ahead of the results, so memory stays flat."""
    running: deque[Future[Result]] = deque()
    for item in items:
        running.append(pool.submit(step, item))
        while running and (running[0].done() or len(running) > ahead()):
            yield running.popleft()
    while running:
        yield running.popleft()
