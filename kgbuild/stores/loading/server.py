"""Load over the Graph Store Protocol. Counting and swapping go through the server's SPARQL services."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

import httpx
from pyoxigraph import NamedNode

from kgbuild.core.errors import KgbuildError
from kgbuild.stores.endpoint import Endpoint
from kgbuild.stores.http import ServerError, parse_url, shown
from kgbuild.stores.interface import graph_named
from kgbuild.stores.loading.destination import Destination, Graph
from kgbuild.stores.loading.replacement import Replacement
from kgbuild.stores.sparql import within

VIRTUOSO_DEFAULT = NamedNode("urn:kgbuild:default")
"""Virtuoso has no default graph to write to, but its queries search every graph."""

# The last segment of a Graph Store URL, and those of the query and update services beside it.
_SERVICES = {
    "store": ("query", "update"),
    "data": ("query", "update"),
    "sparql-graph-crud-auth": ("sparql-auth", "sparql-auth"),
    "sparql-graph-crud": ("sparql", "sparql"),
}
BATCH_BYTES = 2**21
"""About 10,000 triples. Virtuoso fails half-way through a large request."""
BULK_BYTES = 2**24
"""For Oxigraph."""
_PROBES = 20


class Server(Destination):
    graph: "_Graph"

    def __init__(
        self,
        url: str,
        graph: NamedNode | None,
        *,
        query_url: str | None,
        update_url: str | None,
        user: str | None,
        password: str | None,
        timeout: float,
    ) -> None:
        given = parse_url(url)
        self.url = given.copy_remove_param("graph").copy_remove_param("default")
        folder, _, self.service = self.url.path.rstrip("/").rpartition("/")
        self.is_virtuoso = self.service.startswith("sparql-graph-crud")
        beside = [
            str(self.url.copy_with(path=f"{folder}/{name}")) for name in _SERVICES.get(self.service, ())
        ]
        if not beside and not query_url:
            raise KgbuildError(
                f"{shown(given)} is not a Graph Store URL that kgbuild knows. Give one that ends in /store "
                "(Oxigraph) or /sparql-graph-crud-auth (Virtuoso), or add --query-url and --update-url."
            )
        self.query_url = query_url or beside[0]
        self.update_url = parse_url(update_url or (beside or [self.query_url])[-1])
        self.endpoint = Endpoint(
            self.query_url,
            user=user or given.username,
            password=password or given.password,
            timeout=timeout,
            retries=4,
            union=False,
        )
        self.triples_sent = 0
        in_url = graph_named(given.params.get("graph"))
        if graph and in_url and graph != in_url:
            raise KgbuildError(f"The URL names the graph {in_url}, and --graph names {graph}. Give only one.")
        self.graph = _Graph(self, graph or in_url or (VIRTUOSO_DEFAULT if self.is_virtuoso else None))

    @contextmanager
    def changing(self, replace: bool) -> Iterator[Graph]:
        if not replace:
            try:
                yield self.graph
            except KgbuildError as fault:
                raise KgbuildError(
                    f"{fault}\nThe graph may hold a part of the triples. Load it again to complete it."
                ) from None
            return
        replacement = Replacement(self._update, self.graph.name, self.is_virtuoso)
        with replacement.staged() as staging:
            staged = _Graph(self, staging)
            yield staged
        count = self.graph.count()
        # A server may count all its graphs as the default one.
        if count < staged.last_count or (self.graph.name and count > staged.last_count):
            raise KgbuildError(
                f"The count is wrong: the graph was replaced by {staged.last_count:,} triples, "
                f"and has {count:,}. Look at the server's log, and load it again."
            )

    def _update(self, sparql: str, once: bool) -> None:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        body = urlencode({"update": sparql}).encode()
        patience = 1 + (self.graph.last_count + self.triples_sent) // 10**6  # an update may touch them all
        self.endpoint.session.post(self.update_url, body, form, writing=True, patience=patience, once=once)


class _Graph(Graph):
    def __init__(self, server: Server, name: NamedNode | None) -> None:
        self.server, self.name = server, name
        self.batch_bytes = BULK_BYTES if server.service == "store" else BATCH_BYTES
        self.last_count = 0
        self._accepted = self.batch_bytes * 2

    def add(self, ntriples: bytes) -> None:
        middle = ntriples.rfind(b"\n", 0, len(ntriples) // 2) + 1 or ntriples.index(b"\n") + 1
        if len(ntriples) <= self._accepted or middle == len(ntriples):
            try:
                self._post(ntriples)
                return
            except ServerError as fault:
                if fault.status != httpx.codes.REQUEST_ENTITY_TOO_LARGE or middle == len(ntriples):
                    raise
                self._accepted = len(ntriples) * 3 // 4
        self.add(ntriples[:middle])
        self.add(ntriples[middle:])

    def _post(self, ntriples: bytes) -> None:
        params = {"graph": self.name.value} if self.name else {"default": ""}
        if self.server.service == "store" and len(ntriples) > 2**22:
            params["no_transaction"] = ""  # Oxigraph's bulk loader, which is twice as fast
        headers = {"Content-Type": "application/n-triples"}
        url = self.server.url.copy_merge_params(params)
        self.server.endpoint.session.post(url, ntriples, headers, writing=True)
        self.server.triples_sent += ntriples.count(b"\n")

    def count(self) -> int:
        rows = self.server.endpoint.select(f"SELECT (COUNT(*) AS ?n) {{ {within(self.name, '?s ?p ?o')} }}")
        self.last_count = sum(int(count.value) for (count,) in rows)
        return self.last_count

    def pairs(self, predicate: NamedNode) -> Iterable[tuple[Any, Any]]:
        pattern = f"VALUES ?p {{ {predicate} }} {within(self.name, '?s ?p ?o')}"
        return ((subject, value) for subject, _, value in self.server.endpoint.all_triples(pattern))

    def holds(self, ntriples: list[bytes]) -> bool:
        groups = (ntriples[start : start + _PROBES] for start in range(0, len(ntriples), _PROBES))
        asked = (within(self.name, b" ".join(group).decode()) for group in groups)
        return all(self.server.endpoint.query(f"ASK {{ {pattern} }}") is True for pattern in asked)
