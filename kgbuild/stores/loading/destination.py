"""The steps of a load that differ between a folder and a server."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

from pyoxigraph import NamedNode


class Graph(ABC):
    """One graph of a store."""

    name: NamedNode | None
    """None for the default graph."""
    batch_bytes: int

    @abstractmethod
    def add(self, ntriples: bytes) -> None:
        """Two threads call it at once."""

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def pairs(self, predicate: NamedNode) -> Iterable[tuple[Any, Any]]:
        """The subject and the object of each triple with this predicate."""

    @abstractmethod
    def holds(self, ntriples: list[bytes]) -> bool:
        """Whether it has all these lines."""


class Destination(ABC):
    graph: Graph
    """As it is before the load."""

    @abstractmethod
    def changing(self, replace: bool) -> AbstractContextManager[Graph]:
        """The graph to write to, which is empty if `replace`. It takes effect if the block ends well."""
