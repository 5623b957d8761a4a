"""Run the steps on a Dask cluster."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import LANGUAGES
from kgbuild.extraction.extractors import Extractors
from kgbuild.pipeline.steps import Text, extract_texts
from kgbuild.pipeline.workers import CPU_BATCH, GPU_BATCH, Given, Result, in_order

try:
    import distributed
    from distributed.client import ClosedClientError
    from distributed.comm.core import CommClosedError
except ImportError:
    raise KgbuildError('--scheduler needs Dask. Install it with: pip install "kgbuild[dask]"') from None

Models = tuple[tuple[str, ...], str, str]
"""The models, device and tagger, by name: each worker finds its own copies."""

_ONE_AT_A_TIME = threading.Lock()
# A cluster that has lost every worker is given this long to get another.
_PATIENCE_SECONDS, _LOOK_SECONDS = 300, 2


@contextmanager
def cluster_workers(
    address: str, models: Iterable[str | Path], device: str, tagger: str, notify: Callable[[str], None]
) -> Iterator["ClusterWorkers"]:
    names = tuple(str(Path(model).resolve() if Path(model).exists() else model) for model in models)
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as fault:
        raise KgbuildError(
            f"No Dask scheduler answers at {address}: {fault}. Check the address, or start `dask scheduler`."
        ) from None
    try:
        yield ClusterWorkers(client, (names, device, tagger), notify)
    finally:
        # Closing a client that has lost its scheduler logs a traceback, which says less than our error.
        (log := logging.getLogger("distributed.client")).addFilter(silence := lambda _: False)
        client.close()
        log.removeFilter(silence)


class ClusterWorkers:
    def __init__(self, client: distributed.Client, models: Models, notify: Callable[[str], None]) -> None:
        self.client, self.models, self.notify = client, models, notify
        try:
            client.wait_for_workers(1, timeout=client._timeout)
            found = client.run(_survey, models).values()
        except TimeoutError:
            raise KgbuildError("The scheduler has no worker. Start one with `dask worker ADDRESS`.") from None
        except ImportError as fault:
            raise KgbuildError(f"A worker cannot run kgbuild: {fault}. Install it on every worker.") from None
        releases, on_gpu, self.fingerprints = zip(*found, strict=True)
        if others := set(releases) - {version("kgbuild")}:
            raise KgbuildError(
                f"A worker has kgbuild {others.pop()}, not {version('kgbuild')}. Install one release on all."
            )
        self.batch_size = GPU_BATCH if all(on_gpu) else CPU_BATCH

    def fingerprint(self, lang: str) -> str:
        return " ".join(sorted({each[lang] for each in self.fingerprints}))

    def extract(self, batches: Iterator[Sequence[Text]]) -> Iterator[list[bytes]]:
        return self.map(partial(_extract, self.models), batches)

    def map(self, step: Callable[[Given], Result], items: Iterable[Given]) -> Iterator[Result]:
        pool = self.client.get_executor(pure=False)
        try:
            for future in in_order(pool, step, items, lambda: 3 * self._threads()):
                yield self._result(future)
        except (distributed.KilledWorker, CancelledError, CommClosedError, ClosedClientError) as fault:
            raise KgbuildError(
                f"The cluster failed ({type(fault).__name__}). Check its logs, and run again to resume."
            ) from None

    def _threads(self) -> int:
        if self.client.status != "running":
            raise ClosedClientError
        try:
            return sum(self.client.nthreads().values())
        except OSError:
            raise CommClosedError from None

    def _result(self, future: Future[Result]) -> Result:
        """Dask itself would wait for ever, and in silence, for a worker."""
        alone = 0
        while not wait([future], _LOOK_SECONDS).done:
            alone = 0 if self._threads() else alone + _LOOK_SECONDS
            if alone == _LOOK_SECONDS:
                self.notify(f"The cluster has no worker left. Waiting up to {_PATIENCE_SECONDS} s for one.")
            if alone > _PATIENCE_SECONDS:
                raise KgbuildError("The cluster lost all its workers. Start one, and run again to resume.")
        return future.result()


@cache
def _extractors(models: Models, threads: int) -> Extractors:
    return Extractors(*models, threads=threads)


def _survey(models: Models) -> tuple[str, bool, dict[str, str]]:
    _extractors.cache_clear()
    extractors = Extractors(*models)
    return version("kgbuild"), extractors.on_gpu, {lang: extractors.fingerprint(lang) for lang in LANGUAGES}


def _extract(models: Models, texts: Sequence[Text]) -> list[bytes]:
    # A worker holds one model, which uses all of the worker's threads.
    with _ONE_AT_A_TIME:
        return extract_texts(_extractors(models, distributed.get_worker().state.nthreads), texts)
