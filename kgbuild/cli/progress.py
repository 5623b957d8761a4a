"""Progress and the closing summary, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import click

from kgbuild.core.report import Report

PARTIAL = 3
"""The exit status when some documents could not be read."""


@contextmanager
def reporting(show_progress: bool = True) -> Iterator[Report]:
    """A report that is shown as it grows, and whose omissions are listed however the block ends."""
    report = Report(notify=lambda message: click.echo(message, err=True))
    try:
        with _bar(report) if show_progress and sys.stderr.isatty() else nullcontext():
            yield report
    finally:
        for omission in report.omissions():
            click.echo(omission, err=True)


def _bar(report: Report) -> AbstractContextManager[object]:
    from rich.console import Console
    from rich.live import Live
    from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TimeElapsedColumn

    bar = Progress(
        SpinnerColumn(), BarColumn(20), TaskProgressColumn(), TimeElapsedColumn(), "{task.description}"
    )
    task = bar.add_task("")

    def current() -> Progress:
        bar.update(task, description=report.totals(), total=report.files or None, completed=report.files_done)
        return bar

    return Live(console=Console(stderr=True), get_renderable=current, transient=True, redirect_stdout=False)


def timed_log() -> Callable[[str], None]:
    began = time.monotonic()
    return lambda message: click.echo(f"[{(time.monotonic() - began) / 60:5.1f} min] {message}", err=True)
