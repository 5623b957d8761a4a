"""JSON Lines, or a JSON array of objects."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.documents import limits
from kgbuild.documents.document import Document
from kgbuild.documents.fields import folded
from kgbuild.documents.opening import Opened
from kgbuild.documents.plain_text import fault_in
from kgbuild.documents.rows import Row, row_documents

SUFFIXES = (".jsonl", ".ndjson", ".json")

# The keys of what `kgbuild extract` prints, and of what `--report` writes.
_OWN_OUTPUTS = ({"lang", "text", "statements"}, {"documents", "statements", "failures"})
_ROWS_JUDGED, _PROSE = 10, 300
_parse = json.JSONDecoder(strict=False).decode
_BLANK = " \t\r\n\ufeff\u3000\xa0\x1a"


def read(opened: Opened) -> Iterator[Document]:
    lines = (
        (number, line, done) for number, (line, done) in enumerate(opened.lines(), 1) if line.strip(_BLANK)
    )
    head = list(islice(lines, 3))
    # Either kind is often saved under the other's suffix.
    is_whole = (
        head
        and (head[0][1].lstrip()[0] in "[{" or opened.source.suffix == ".json")
        and not _are_lines([line for _, line, _ in head])
    )
    rows = _items(opened.name, chain(head, lines)) if is_whole else _lines(chain(head, lines))
    try:
        first = list(islice(rows, _ROWS_JUDGED))
    except (ValueError, RecursionError, KgbuildError):
        if not _is_stray(opened, []):
            raise
        first = []
    keys = set(first[0].values) if first else set()
    if not opened.source.named_by_user and any(own <= keys for own in _OWN_OUTPUTS):
        opened.report.skip("file", "of kgbuild's own output", opened.name)
    elif head and _is_stray(opened, first):
        opened.report.skip("file", f"of JSON with no field {opened.fields.text_name!r}", opened.name)
    else:
        yield from row_documents(opened, chain(first, rows))


def _is_stray(opened: Opened, first: list[Row]) -> bool:
    """Most .json files in a folder are settings or metadata. Texts show by their field or their length."""
    if opened.source.named_by_user or opened.source.suffix != ".json":
        return False
    field = folded(opened.fields.text_name)
    if not (objects := [row.values for row in first if not isinstance(row.values, str)]):
        return f'"{field}"'.encode() not in opened.head.replace(b"\0", b"").lower()
    return not any(
        folded(key) in (field, field.split(".")[0]) or (isinstance(value, str) and len(value) > _PROSE)
        for values in objects
        for key, value in values.items()
    )


def _are_lines(lines: list[str]) -> bool:
    objects = [line.startswith("{") and line.rstrip().endswith("}") for line in map(str.lstrip, lines)]
    return objects[0] or (lines[0].strip() not in ("[", "{") and any(objects))


def _lines(lines: Iterable[tuple[int, str, float]]) -> Iterator[Row]:
    for number, line, done in lines:
        try:
            values = fault_in(line) or _object(_parse(line.strip(_BLANK)))
        except (ValueError, RecursionError) as fault:
            values = f"it is not JSON ({getattr(fault, 'msg', 'nested too deeply')})"
        yield Row(f"line {number}", done, values)


def _items(name: str, lines: Iterable[tuple[int, str, float]]) -> Iterator[Row]:
    kept, size, last = [], 0, 0
    for number, line, _ in lines:
        kept.append("\n" * (number - last - 1) + line)
        size, last = size + len(line), number
        if size > limits.MAX_ROW or fault_in(line):
            cause = fault_in(line) or f"it is over {limits.MAX_ROW // limits.MIB} MiB"
            raise KgbuildError(f"{name}: {cause}. Save it as JSON Lines in UTF-8.")
    whole = _parse("".join(kept))
    items = whole if isinstance(whole, list) else [whole]
    for number, item in enumerate(items, 1):
        yield Row(f"item {number}", number / len(items), _object(item))


def _object(value: Any) -> dict[str, Any] | str:
    return value if isinstance(value, dict) else "it is not a JSON object"
