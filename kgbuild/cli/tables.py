"""Rows for a reader or for a program."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

import click

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_WIDEST = 48


def one_line(text: str) -> str:
    """Safe for a terminal: a document's control characters do nothing."""
    return _CONTROL.sub(" ", text)


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Its columns line up with CJK text too. Nothing is cut short."""
    from rich.cells import cell_len

    lines = [[one_line(cell) for cell in row] for row in (header, *rows)]
    # One long clause must not push every other row's cells apart.
    widths = [min(max(map(cell_len, column)), _WIDEST) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        yield "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
        ).rstrip()


def print_separated(header: Sequence[str], rows: Iterable[Iterable[str]], format: str) -> None:
    """`format` is csv or tsv."""
    from kgbuild.stores.results import to_csv

    click.echo(to_csv(header, rows, "excel" if format == "csv" else "excel-tab"), nl=False)


def print_json(records: Iterable[Any]) -> None:
    click.echo(json.dumps(list(map(asdict, records)), ensure_ascii=False, indent=2))
