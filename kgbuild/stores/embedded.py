"""Query a graph file with SPARQL, on embedded Oxigraph."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pyoxigraph import NamedNode, Quad, QueryBoolean, QuerySolutions, Store

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.formats import GraphFile
from kgbuild.rdf.iris import DEFAULT_BASE


@dataclass(frozen=True, slots=True)
class Rows:
    columns: list[str]
    rows: list[tuple[Any, ...]]
    """pyoxigraph terms, and None where a variable is unbound."""


class EmbeddedStore:
    def __init__(self, file: GraphFile) -> None:
        self.store = Store()
        self.store.bulk_extend(_with_union(file))
        document = next(self.store.quads_for_pattern(None, v.TYPE, v.DOCUMENT), None)
        self.base = DEFAULT_BASE
        if document and isinstance(document.subject, NamedNode):
            self.base = document.subject.value.rpartition("document/")[0] or DEFAULT_BASE
        self.prefixes = v.PREFIXES | {
            name: f"{self.base}{name}/" for name in ("resource", "relation", "qualifier")
        }

    def query(self, sparql: str) -> Rows | bool:
        """The graph's prefixes and base are declared already."""
        try:
            result = self.store.query(sparql, base_iri=self.base, prefixes=self.prefixes)
            if isinstance(result, QueryBoolean):
                return bool(result)
            if isinstance(result, QuerySolutions):
                return Rows([variable.value for variable in result.variables], [tuple(row) for row in result])
            return Rows(
                ["subject", "predicate", "object"], [(t.subject, t.predicate, t.object) for t in result]
            )
        except SyntaxError as fault:
            raise KgbuildError(f"The query is not valid SPARQL: {fault}") from None
        except (OSError, RuntimeError) as fault:
            raise KgbuildError(f"The query failed: {fault}") from None


def _with_union(file: GraphFile) -> Iterator[Quad]:
    """Oxigraph's own union repeats a triple for each graph that holds it, so make a true one."""
    for quad in file.read():
        yield quad
        if isinstance(quad.graph_name, NamedNode):
            yield Quad(quad.subject, quad.predicate, quad.object)
