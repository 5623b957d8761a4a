"""The rows of a table, each as a document with a name of its own."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from kgbuild.core.report import counted
from kgbuild.documents.document import Document, normalize
from kgbuild.documents.fields import DATE, TITLE, URL, folded
from kgbuild.documents.markup import blocks, drop_unseen, parsed
from kgbuild.documents.metadata import described
from kgbuild.documents.opening import Opened

_FAULTS_NAMED = 20
_MISSING = object()
_HTML = re.compile(r"(?i)\s*<(?:!doctype|!--|html|body|article|section|div|p|h[1-6])[\s>]")
_folded = lru_cache(maxsize=1024)(folded)


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    """Such as "line 7"."""
    done: float
    """The share of the file up to the row's end."""
    values: Mapping[str, Any] | str
    """Or why the row cannot be read."""


def row_documents(opened: Opened, rows: Iterable[Row]) -> Iterator[Document]:
    """A row is named file#id, or file#row=N. Bad rows go into the report."""
    report, fields = opened.report, opened.fields
    faults: list[str] = []
    bad = number = 0
    done = 0.0
    columns: dict[str, None] = {}
    # An unnamed database spills to disk, so the names take no memory.
    with closing(sqlite3.connect("", check_same_thread=False)) as names:
        names.execute("CREATE TABLE names (name TEXT PRIMARY KEY, uses INTEGER) WITHOUT ROWID")
        for number, row in enumerate(rows, 1):
            if isinstance(row.values, str):
                fault: str | None = row.values
            else:
                if len(columns) < 1000:
                    columns |= dict.fromkeys(row.values)
                values = _Values(row.values)
                text = _joined(values.get(fields.text_name))
                fault = _fault(text, fields.text_name)
            if fault:
                bad += 1
                if bad <= _FAULTS_NAMED:
                    faults.append(f"{opened.name}, {row.place}: {fault}. Mend or remove it.")
                continue
            name = f"{opened.name}#{_unique(names, _id(values.first([fields.id_name])) or f'row={number}')}"
            if text is None or not str(text).strip():
                report.skip("row", "with no text", name)
                continue
            document = described(_document(name, str(text)), *map(values.first, (TITLE, URL, DATE)))
            group = fields.group and _id(values.first([fields.group]))
            yield replace(document, share=row.done - done, group=group or None)
            done = row.done
    if columns:
        fields.check(opened.name, columns)
    if bad > _FAULTS_NAMED:
        faults.append(f"{opened.name}: {counted(bad - _FAULTS_NAMED, 'more row')} could not be read.")
    report.failures += faults
    if not number:
        report.skip("file", "with no text", opened.name)


class _Values:
    """A row's values by name, in any letter case. A dot leads into a nested object."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._exact, self._folded = values, {_folded(key): value for key, value in values.items()}

    def get(self, name: str) -> Any:
        value = self._exact.get(name, self._folded.get(_folded(name), _MISSING))
        if value is _MISSING and "." in name:
            parent, _, rest = name.partition(".")
            if isinstance(inner := self.get(parent), Mapping):
                return _Values(inner).get(rest)
        return value

    def first(self, names: Iterable[str]) -> Any:
        return next((value for value in map(self.get, names) if value not in (_MISSING, None, "")), None)


def _document(name: str, text: str) -> Document:
    """Exports of web sites hold each article's HTML."""
    if _HTML.match(text) and text.rstrip().endswith(">"):
        with suppress(ValueError):
            drop_unseen(tree := parsed(text))
            return Document.of_paragraphs(name, (block.text for block in blocks(tree)))
    return Document.of(name, text)


def _joined(text: Any) -> Any:
    if text != text:  # NaN
        return None
    is_paragraphs = isinstance(text, list) and all(isinstance(part, str) for part in text)
    return "\n\n".join(text) if is_paragraphs else text


def _fault(text: Any, field: str) -> str | None:
    if text is _MISSING:
        return f"it has no field {field!r}"
    return None if isinstance(text, str | None) else f"its {field!r} is {type(text).__name__}, not text"


def _id(value: Any) -> str:
    """pandas saves a column of whole numbers as floats if one is missing."""
    text = "" if value is None or value != value else " ".join(normalize(str(value)).split())
    return text.removesuffix(".0") if text[:-2].isdigit() else text


def _unique(names: sqlite3.Connection, name: str) -> str:
    """The second row with the id "a" is "a (2)"."""
    while not names.execute("INSERT OR IGNORE INTO names VALUES (?, 1)", [name]).rowcount:
        names.execute("UPDATE names SET uses = uses + 1 WHERE name = ?", [name])
        name += f" ({names.execute('SELECT uses FROM names WHERE name = ?', [name]).fetchone()[0]})"
    return name
