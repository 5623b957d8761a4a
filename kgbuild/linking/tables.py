"""Read a table of names and IRIs, working out its separator and what each column holds."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from kgbuild.core.errors import KgbuildError
from kgbuild.documents.plain_text import fault_in, read_lines
from kgbuild.linking.entries import LONGEST_DESCRIPTION, LONGEST_NAME, Entry, Kind
from kgbuild.linking.spelling import key, title_of
from kgbuild.rdf.iris import spell
from kgbuild.stores.sparql import LINKED_PREFIXES

EXTENSIONS = (".csv", ".tsv", ".tab", ".txt")

_SAMPLE_LINES = 1000
_PREFIXES = LINKED_PREFIXES | {"wd": "http://www.wikidata.org/entity/"}
_IRI = re.compile(r"<?((?:https?://|urn:)[^\s<>]+)>?|(dbr|yago|wd):(\S+)")
_NUMBER = re.compile(r"\d[\d,. \xa0\u202f']*(?:[eE][+-]?\d\d?)?")
_THOUSANDS = re.compile(r"(?<!^0)[,. \xa0\u202f'](?=\d{3}\b)")
_CODE = re.compile(r"[A-Z]{0,2}[\d,. -]*|[a-z]{2}(?:-\w+)?")
_IRI_HEADER = re.compile(r"iri\b|uri\b|same ?as|dbpedia|yago|resource|entity")
_COUNT_HEADER = re.compile(r"count|freq|popular|weight|prior|links|views|uses|次数|次數|频|頻|빈도|횟수")
_HEADERS = {
    Kind.ALIAS: re.compile(r"alias|alt|synonym|other name|别名|別名|별칭"),
    Kind.DESCRIPTION: re.compile(r"descr|abstract|comment|summary|描述|说明|說明|简介|설명"),
    Kind.TYPE: re.compile(r"type|class|kind|category|类型|類型|유형|종류"),
    Kind.NAME: re.compile(r"name|label|title|surface|mention|anchor|名|이름|명칭"),
}


@dataclass(frozen=True, slots=True)
class _Layout:
    iri: int
    kinds: dict[int, Kind]
    count: int | None


def read_table(file: BinaryIO, path: Path) -> Iterator[Entry]:
    text = _lines(file, path)
    sample = list(islice(text, _SAMPLE_LINES))
    lines = chain(sample, text)
    separator = _separator(sample)
    rows = list(_rows(sample, separator))
    if any(_iri(cell) for row in rows for cell in row):
        layout = _layout(rows)
        for row in _rows(lines, separator):
            yield from _entries(row, layout)
    elif "yago" in path.name.lower():
        # Lists drawn from YAGO give its titles without their namespace, often after a number.
        for row in _rows(lines, "\t"):
            if row and row[-1]:
                iri = _PREFIXES["yago"] + spell(row[-1].strip("<>"))
                yield Entry(iri, Kind.NAME, title_of(iri))
    else:
        raise NoIris(
            f"{path} has no column of IRIs. Give a name and a whole IRI on each row, "
            "such as Paris,http://dbpedia.org/resource/Paris"
        )


class NoIris(KgbuildError):
    """Some other table, or a README."""


def _lines(file: BinaryIO, path: Path) -> Iterator[str]:
    for number, (line, _) in enumerate(read_lines(file, str(path), lambda: 0), 1):
        if fault := fault_in(line):
            raise KgbuildError(
                f"{path}, line {number:,}: {fault}. Mend that line, or save the file as UTF-8."
            )
        yield line


def _iri(cell: str) -> str | None:
    found = _IRI.fullmatch(cell)
    return found and (found[1] or _PREFIXES[found[2]] + found[3])


def _separator(lines: list[str]) -> str:
    """The one that sets an IRI apart in most rows; a tab for a bare list, whose IRIs may hold commas."""

    def splits(separator: str) -> int:
        return sum(len(row) > 1 and any(map(_iri, row)) for row in _rows(lines, separator))

    best = max("\t;,|", key=splits)
    whole = sum(_iri(line.strip().strip('"')) is not None and best not in line for line in lines)
    return best if splits(best) > whole else "\t"


def _rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == "\t":
        # Programs write tab-separated values unquoted, so a quote that opens a name may never close.
        yield from ([_unquoted(cell.strip()) for cell in line.split("\t")] for line in lines)
        return
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
        cells: list[str] = []
        for cell in row:
            if cell.startswith("_") and cells and _iri(cells[-1]):  # Paris,_Texas left unquoted
                cells[-1] += separator + cell.strip()
            else:
                cells.append(cell.strip())
        yield cells


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"').strip() if cell[:1] == '"' == cell[-1:] else cell


def _layout(rows: list[list[str]]) -> _Layout:
    body = [row for row in rows if any(map(_iri, row))]
    above = [row for row in rows[: rows.index(body[0])] if any(row)]
    header = dict(enumerate(cell.lower().replace("_", " ") for cell in above[-1])) if above else {}
    columns = [[row[i] if i < len(row) else "" for row in body] for i in range(max(map(len, body)))]

    def mostly(i: int, pattern: re.Pattern[str]) -> bool:
        filled = list(filter(None, columns[i]))
        return 2 * sum(bool(pattern.fullmatch(cell)) for cell in filled) >= len(filled)

    linked = [i for i, column in enumerate(columns) if any(column) and mostly(i, _IRI)]
    iri = max(
        linked or range(len(columns)),
        key=lambda i: (bool(_IRI_HEADER.search(header.get(i, ""))), sum(bool(_iri(c)) for c in columns[i])),
    )
    numbers = [i for i, column in enumerate(columns) if any(column) and mostly(i, _NUMBER)]
    others = [i for i in range(len(columns)) if i not in (iri, *linked, *numbers)]
    if sum(map(bool, header.values())) < min(len(columns), 2):  # a title
        header = {}
    # With no header, a number in the first column is more often a row's id than its count.
    count = next((i for i in numbers if (_COUNT_HEADER.search(header.get(i, "")) if header else i)), None)
    kinds = {
        i: kind
        for i in others
        for kind, pattern in reversed(_HEADERS.items())
        if pattern.search(header.get(i, ""))
    }
    if Kind.NAME in kinds.values():
        return _Layout(iri, kinds, count)

    def spelled_by_iri(i: int) -> int:
        pairs = zip(columns[i], columns[iri], strict=True)
        return sum(bool(cell) and key(title_of(other)).startswith(key(cell)) for cell, other in pairs)

    if words := [i for i in others if not mostly(i, _CODE) and kinds.get(i, Kind.NAME) is Kind.NAME]:
        kinds |= dict.fromkeys(words, Kind.DESCRIPTION)
        kinds[max(words, key=spelled_by_iri)] = Kind.NAME
    return _Layout(iri, kinds, count)


def _entries(row: list[str], layout: _Layout) -> Iterator[Entry]:
    if len(row) <= layout.iri or not (iri := _iri(row[layout.iri])):
        return
    cells = [(kind, row[i]) for i, kind in layout.kinds.items() if i < len(row) and row[i]]
    if all(kind is not Kind.NAME for kind, _ in cells):
        cells.append((Kind.NAME, title_of(iri)))
    uses = _number(row[layout.count]) if layout.count is not None and layout.count < len(row) else 0
    for kind, cell in cells:
        if kind is Kind.ALIAS:
            yield from (Entry(iri, kind, alias.strip()) for alias in re.split("[|;]", cell))
        elif kind is not Kind.NAME:
            yield Entry(iri, kind, cell[:LONGEST_DESCRIPTION])
        elif len(cell) <= LONGEST_NAME:
            yield Entry(iri, kind, cell, uses)


def _number(cell: str) -> float:
    plain = _THOUSANDS.sub("", cell).replace(",", ".")
    return float(plain) if re.fullmatch(r"\d+(?:\.\d+)?(?:[eE][+-]?\d\d?)?", plain) else 0
