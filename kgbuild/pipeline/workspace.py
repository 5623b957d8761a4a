"""The hidden folder beside an output, which holds its cache and drafts. One run has it at a time."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from kgbuild.core.files import unwritable
from kgbuild.core.report import Report


@dataclass(frozen=True, slots=True)
class Workspace:
    folder: Path

    @classmethod
    def of(cls, out: Path, sharded: bool) -> "Workspace":
        """A folder of shards holds its own, since it may be all of a disk that the workers share."""
        target = out.resolve()
        return cls(target / ".kgbuild" if sharded else target.with_name(f".{target.name}.kgbuild"))

    @property
    def drafts(self) -> Path:
        return self.folder / "drafts"

    @property
    def cache(self) -> Path:
        return self.folder / "cache"

    @contextmanager
    def held(self, out: Path, report: Report) -> Iterator[None]:
        """Wait for any other run, and clear away what a killed one left."""
        lock = FileLock(self.folder / "lock")
        with ExitStack() as leaving:
            with unwritable(out):
                self.folder.mkdir(parents=True, exist_ok=True)
                try:
                    leaving.enter_context(lock.acquire(blocking=False))
                except Timeout:
                    report.notify(f"Waiting for another run that is writing {out}.")
                    leaving.enter_context(lock.acquire())
                shutil.rmtree(self.drafts, ignore_errors=True)
                leaving.callback(shutil.rmtree, self.drafts, ignore_errors=True)
                self.drafts.mkdir(exist_ok=True)
                self.cache.mkdir(0o700, exist_ok=True)  # it holds the text, and the graph may be private
                (self.folder / ".gitignore").write_text("*\n")
            yield
