"""Replace a graph on a server: fill a staging graph, then swap its triples in."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pyoxigraph import NamedNode

from kgbuild.core.errors import KgbuildError
from kgbuild.stores.http import ServerError
from kgbuild.stores.sparql import within

_UNCHANGED = "The graph is as it was."
_TRANSACTION_TOO_LARGE = "SR325"


class Replacement:
    def __init__(self, send: Callable[[str, bool], None], graph: NamedNode | None, is_virtuoso: bool) -> None:
        """`send(sparql, once)` runs an update."""
        self._send, self.graph, self.is_virtuoso = send, graph, is_virtuoso
        # The same names each time, so that the next load clears what a killed one left.
        digest = hashlib.sha256(str(graph).encode()).hexdigest()[:16]
        self.staging, self.backup = (
            NamedNode(f"urn:kgbuild:{role}:{digest}") for role in ("staging", "backup")
        )
        self.state = _UNCHANGED
        """What to tell the user if the step under way fails."""

    @contextmanager
    def staged(self) -> Iterator[NamedNode]:
        self._update(f"DROP SILENT GRAPH {self.staging}")
        try:
            yield self.staging
            self._swap()
        except BaseException as fault:
            # In any other state the server may still be reading the working graphs.
            cleared = self.state == _UNCHANGED and self._cleared()
            if not isinstance(fault, KgbuildError):
                raise
            raise KgbuildError(f"{fault}\n{self.state}{'' if cleared else self._leftovers}") from None
        if not self._cleared():
            raise KgbuildError(f"The graph was replaced, but then the server failed.{self._leftovers}")

    def _swap(self) -> None:
        self.state = "The graph is whole, but may be the old one or the new."
        try:
            self._send(self._transaction(), True)
        except ServerError as fault:
            if not _is_refusal(fault):
                raise
            self.state = _UNCHANGED
            if not (self.is_virtuoso and _TRANSACTION_TOO_LARGE in str(fault)):
                raise
            self._swap_with_backup()

    def _transaction(self) -> str:
        """Harmless if it arrives twice. MOVE is not: the second would empty the graph."""
        if self.is_virtuoso:
            return f"DEFINE sql:log-enable 1 COPY {self.staging} TO {self.graph}"
        old, new = within(self.graph, "?s ?p ?o"), within(self.graph, "?a ?b ?c")
        # Only the difference, which Oxigraph changes much faster than it copies. A default graph cannot be
        # asked what it lacks, since a server may answer for all its graphs.
        lacking = f"FILTER NOT EXISTS {{ {new} }}" if self.graph else ""
        return (
            f"DELETE {{ {old} }} INSERT {{ {new} }} WHERE {{ "
            f"{{ {old} FILTER NOT EXISTS {{ GRAPH {self.staging} {{ ?s ?p ?o }} }} }} UNION "
            f"{{ GRAPH {self.staging} {{ ?a ?b ?c }} {lacking} }} }}"
        )

    def _swap_with_backup(self) -> None:
        restore = f"COPY {self.backup} TO {self.graph}"
        self._update(f"COPY {self.graph} TO {self.backup}")
        self.state = f"The graph may be incomplete. Load it again, or get the old one back with: {restore} ."
        try:
            self._update(f"COPY {self.staging} TO {self.graph}", once=True)
        except ServerError as fault:
            if _is_refusal(fault):
                self._update(restore)
                self.state = _UNCHANGED
            raise

    def _update(self, sparql: str, once: bool = False) -> None:
        """On Virtuoso it commits row by row, which works at any size."""
        self._send(f"DEFINE sql:log-enable 3 {sparql}" if self.is_virtuoso else sparql, once)

    @property
    def _drops(self) -> list[str]:
        graphs = (self.staging, self.backup) if self.is_virtuoso else (self.staging,)
        return [f"DROP SILENT GRAPH {graph}" for graph in graphs]

    @property
    def _leftovers(self) -> str:
        return f" The next --replace removes the working graphs, and so does: {' ; '.join(self._drops)}"

    def _cleared(self) -> bool:
        try:
            for drop in self._drops:
                self._update(drop)
        except KgbuildError:
            return False
        return True


def _is_refusal(fault: ServerError) -> bool:
    """Rather than a lost connection or a gateway's complaint, after which the update may be running still."""
    return fault.status in range(400, 502)
