"""A query's whole answer. It is kept as bytes, which are compact and can cross threads and processes."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, cast

import pyoxigraph
from pyoxigraph import Literal, NamedNode, QueryResultsFormat, QuerySolutions, RdfFormat

from kgbuild.core.cells import spreadsheet_cell
from kgbuild.core.errors import KgbuildError
from kgbuild.rdf.vocabulary import PREFIXES

TABLE_FORMATS = {
    "json": QueryResultsFormat.JSON,
    "xml": QueryResultsFormat.XML,
    "csv": QueryResultsFormat.CSV,
    "tsv": QueryResultsFormat.TSV,
}
RDF_FORMATS = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "rdfxml": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}


@dataclass(frozen=True, slots=True)
class Rows:
    """The answer to a SELECT. Each row is a tuple of pyoxigraph terms, with None for an unbound variable."""

    tsv: bytes

    @classmethod
    def of(cls, columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> "Rows":
        lines = ("\t".join("" if term is None else str(term) for term in row) + "\n" for row in rows)
        return cls(("\t".join(f"?{column}" for column in columns) + "\n" + "".join(lines)).encode())

    @property
    def columns(self) -> list[str]:
        return [variable.value for variable in self._solutions().variables]

    @property
    def rows(self) -> list[tuple[Any, ...]]:
        return list(self)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return map(tuple, self._solutions())

    def __len__(self) -> int:
        return self.tsv.count(b"\n") - 1

    def in_order(self, variables: Sequence[str]) -> "Rows":
        """With its columns in this order, if they are all among `variables`. Each store has its own."""
        columns = self.columns if variables else []
        order = [columns.index(name) for name in variables if name in columns]
        if len(order) < len(columns) or order == sorted(order):
            return self
        pick = itemgetter(*order)
        return Rows(
            b"".join(b"\t".join(pick(line[:-1].split(b"\t"))) + b"\n" for line in io.BytesIO(self.tsv))
        )

    def _solutions(self) -> QuerySolutions:
        return cast(QuerySolutions, pyoxigraph.parse_query_results(self.tsv, QueryResultsFormat.TSV))


@dataclass(frozen=True, slots=True)
class Triples:
    """The answer to a CONSTRUCT or a DESCRIBE."""

    ntriples: bytes

    @property
    def columns(self) -> list[str]:
        return ["subject", "predicate", "object"]

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return ((quad.subject, quad.predicate, quad.object) for quad in self.quads())

    def __len__(self) -> int:
        return self.ntriples.count(b"\n")

    def quads(self) -> Iterator[pyoxigraph.Quad]:
        return pyoxigraph.parse(self.ntriples, RdfFormat.N_TRIPLES, lenient=True)


Result = Rows | Triples | bool


def serialize(result: Result, format: str) -> bytes:
    """`format` is a key of TABLE_FORMATS or, for triples, of RDF_FORMATS. CSV is safe in a spreadsheet."""
    if format in RDF_FORMATS:
        if not isinstance(result, Triples):
            raise KgbuildError(
                f"Only CONSTRUCT and DESCRIBE give triples to write as {format}. Choose json, csv or tsv."
            )
        return pyoxigraph.serialize(result.quads(), None, RDF_FORMATS[format], prefixes=PREFIXES) or b""
    if isinstance(result, bool):
        answer = pyoxigraph.parse_query_results(str(result).lower(), QueryResultsFormat.TSV)
        return answer.serialize(format=TABLE_FORMATS[format]) or b""
    if format == "csv":
        return to_csv(result.columns, (map(_plain, row) for row in result))
    rows = result if isinstance(result, Rows) else Rows.of(result.columns, result)
    return rows._solutions().serialize(format=TABLE_FORMATS[format]) or b""


def to_csv(header: Sequence[str], rows: Iterable[Iterable[str]], dialect: str = "excel") -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, dialect)
    writer.writerow(header)
    writer.writerows(map(spreadsheet_cell, row) for row in rows)
    return text.getvalue().encode()


def _plain(term: Any) -> str:
    if isinstance(term, Literal | NamedNode):
        return term.value
    return "" if term is None else str(term)
