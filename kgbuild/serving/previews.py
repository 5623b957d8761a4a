"""The start of a query's answer, for the query page."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from pyoxigraph import Literal, NamedNode

from kgbuild.stores.results import RDF_FORMATS, TABLE_FORMATS, Result, Triples
from kgbuild.stores.statements import Value

_ROWS, _CHARACTERS = 500, 2000


@dataclass(frozen=True, slots=True)
class Preview:
    columns: list[str]
    rows: list[list[Value]]
    total: int
    formats: list[str]


def preview(result: Result) -> Preview:
    if isinstance(result, bool):
        return Preview(["answer"], [[Value(str(result).lower())]], 1, list(TABLE_FORMATS))
    rows = [list(map(as_value, row)) for row in islice(result, _ROWS)]
    formats = RDF_FORMATS if isinstance(result, Triples) else TABLE_FORMATS
    return Preview(result.columns, rows, len(result), list(formats))


def as_value(term: Any) -> Value:
    if isinstance(term, NamedNode):
        return Value(term.value, term.value)
    if isinstance(term, Literal):
        text = term.value
        return Value(text[:_CHARACTERS] + "…" * (len(text) > _CHARACTERS), lang=term.language)
    return Value("" if term is None else str(term))
