"""CSV and TSV, as spreadsheets and scripts save them."""

import csv
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from kgbuild.core.errors import KgbuildError
from kgbuild.documents import limits
from kgbuild.documents.document import Document
from kgbuild.documents.fields import folded
from kgbuild.documents.opening import Opened
from kgbuild.documents.plain_text import fault_in
from kgbuild.documents.rows import Row, row_documents

SUFFIXES = (".csv", ".tsv", ".tab")

_LINES_BEFORE_HEADER = 50
Line = tuple[int, tuple[str, float]]


def read(opened: Opened) -> Iterator[Document]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_ROW))
    lines = enumerate(opened.lines(), 1)
    passed: list[list[str]] = []
    separators = "\t,;|" if opened.source.suffix != ".csv" else ",;\t|"
    # The header is the first line that names the text field, and so shows the separator too.
    for _, (line, _) in islice(lines, _LINES_BEFORE_HEADER):
        splits = sorted(((_cells(line, each), each) for each in separators), key=lambda pair: -len(pair[0]))
        for header, separator in splits:
            if folded(opened.fields.text_name) in map(folded, header) and not (
                passed and _is_data(header, passed)
            ):
                _check(opened, header)
                yield from row_documents(opened, _rows(lines, header, separator))
                return
        passed += [splits[0][0]] if _filled(splits[0][0]) else []
    if passed:
        opened.fields.check(opened.name, max(passed[:5], key=lambda cells: min(_filled(cells), 2)))
    opened.report.skip("file", "with no text", opened.name)


def _is_data(cells: list[str], above: list[list[str]]) -> bool:
    """A row whose "type" is "text" is no header."""
    is_as_wide = any(_filled(line) >= _filled(cells) > 1 for line in above)
    return is_as_wide and any(
        len(cell) > 30 or cell.strip().isdigit() or cell.endswith((".", "。")) for cell in cells
    )


def _check(opened: Opened, header: list[str]) -> None:
    opened.fields.check(opened.name, header)
    if [cell.strip() for cell in header].count(opened.fields.text_name) > 1:
        raise KgbuildError(f"{opened.name} has two columns {opened.fields.text_name!r}. Rename one.")


def _rows(lines: Iterator[Line], header: list[str], separator: str) -> Iterator[Row]:
    names = list(map(folded, header))
    for (number, (_, done)), cells in _records(lines, separator, len(header)):
        values: dict[str, str] | str
        if cells is None:
            values = "a quotation mark is not closed, or not doubled"
        elif not _filled(cells) or (cells[0][:50] == header[0] and list(map(folded, cells)) == names):
            continue
        elif fault := fault_in("".join(cells)):
            values = fault
        elif _filled(cells[len(header) :]):
            values = f"it has {len(cells)} cells under {len(header)} headers, so a {separator!r} needs quotes"
        else:
            values = dict(zip(header, chain(cells, [""] * len(header)), strict=False))
        yield Row(f"line {number}", done, values)


def _records(lines: Iterator[Line], separator: str, width: int) -> Iterator[tuple[Line, list[str] | None]]:
    """Each record's first line and cells. A stray quotation mark costs at most its own line."""
    again: deque[Line] = deque()
    taken: list[Line] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            yield line[1][0]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True):
                # With one column, spreadsheets of other countries leave commas unquoted.
                yield taken[0], [taken[0][1][0].rstrip("\r\n")] if width == 1 < len(cells) else cells
                taken.clear()
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield taken[0], _loosely(taken[0][1][0].rstrip("\r\n"), separator, width)
            taken.clear()


def _loosely(line: str, separator: str, width: int) -> list[str] | None:
    """A line whose quotation marks belong to its text, as is usual in TSV."""
    if width == 1:
        return [line]
    if separator != "\t" and line.count('"') % 2:
        return None
    return next(
        (cells for cells in (line.split(separator), _cells(line, separator)) if len(cells) == width), None
    )


def _cells(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return []


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip().strip("\x1a")) for cell in cells)
