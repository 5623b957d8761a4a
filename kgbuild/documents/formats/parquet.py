"""Parquet, a few rows at a time."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.documents import limits
from kgbuild.documents.document import Document
from kgbuild.documents.fields import DATE, TITLE, URL, folded
from kgbuild.documents.opening import Opened
from kgbuild.documents.rows import Row, row_documents

SUFFIXES = (".parquet", ".pq")


def read(opened: Opened) -> Iterator[Document]:
    from pyarrow.parquet import ParquetFile

    # Without a buffer size, pyarrow holds a whole row group.
    table = ParquetFile(opened.seekable(), buffer_size=limits.MIB, pre_buffer=False)
    fields, names = opened.fields, table.schema_arrow.names
    fields.check(opened.name, names)
    wanted = set(map(folded, (fields.text_name, fields.id_name, fields.group or "", *TITLE, *URL, *DATE)))
    wanted |= {name.split(".")[0] for name in wanted}
    columns = [name for name in names if folded(name) in wanted]
    _check_sizes(opened.name, table.metadata, columns)
    batches = table.iter_batches(32, columns=columns, use_threads=False)
    values = chain.from_iterable(batch.to_pylist() for batch in batches)
    total = table.metadata.num_rows
    yield from row_documents(
        opened, (Row(f"row {n}", n / total, _decoded(v)) for n, v in enumerate(values, 1))
    )


def _check_sizes(name: str, metadata: Any, columns: list[str]) -> None:
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        for chunk in map(group.column, range(group.num_columns)):
            if chunk.path_in_schema.split(".")[0] in columns:
                limits.check_ratio(name, chunk.total_compressed_size, chunk.total_uncompressed_size)
                if chunk.total_uncompressed_size > limits.MAX_ROW * max(group.num_rows, 1):
                    raise KgbuildError(
                        f"{name} has rows of over {limits.MAX_ROW // limits.MIB} MiB. Split them."
                    )


def _decoded(values: dict[str, Any]) -> dict[str, Any]:
    """Hive and Impala write strings as plain bytes."""
    for name, value in values.items():
        if isinstance(value, bytes):
            try:
                values[name] = value.decode()
            except UnicodeDecodeError:
                continue
    return values
