"""The file of `--report`."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kgbuild.api.options import StrPath
from kgbuild.core.errors import KgbuildError, WriteError
from kgbuild.core.files import is_stream, replacing, unwritable
from kgbuild.core.report import Report


@contextmanager
def saving(
    report: Report, given: StrPath | None, taken: Iterable[StrPath], corpus: Iterable[StrPath]
) -> Iterator[None]:
    """Write the report as JSON, however the block ends."""
    if not given:
        yield
        return
    if not is_stream(path := Path(given)):
        if _is_among(path, taken, corpus):
            raise KgbuildError(f"{path} is an input or the graph. Give --report a file of its own.")
        # A bad place shows before hours of work, and a killed run does not leave the last one's "whole".
        _write(report, path, "The run has not ended, or was killed.")
    try:
        yield
    except BaseException as fault:
        with suppress(WriteError):  # the first fault is the one to show
            _write(report, path, (isinstance(fault, Exception) and str(fault)) or "Interrupted.")
        raise
    _write(report, path, None)


def _is_among(path: Path, taken: Iterable[StrPath], corpus: Iterable[StrPath]) -> bool:
    real, inputs = path.resolve(), [Path(each).resolve() for each in corpus]
    if real in inputs or real in (Path(each).resolve() for each in taken):
        return True
    if not real.is_file() or not any(map(real.is_relative_to, inputs)):
        return False
    with unwritable(path), real.open("rb") as file:
        start = file.read(100)
    return bool(start) and b'"status"' not in start  # a document, not an earlier report


def _write(report: Report, path: Path, error: str | None) -> None:
    text = json.dumps(report.as_json(error), ensure_ascii=False, indent=2) + "\n"
    with replacing(path) as file:
        file.write(text.encode(errors="backslashreplace"))
