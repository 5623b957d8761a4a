"""Open whatever holds a graph."""

import os
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf.formats import SHARDS
from kgbuild.stores.embedded import FileTarget, FolderTarget
from kgbuild.stores.folders import current
from kgbuild.stores.interface import Target, graph_named
from kgbuild.stores.results import Result

Location = str | os.PathLike[str]


def is_url(location: Location) -> bool:
    return isinstance(location, str) and "://" in location


def open_target(
    target: Location,
    *,
    graph: str | None = None,
    user: str | None = None,
    password: str | None = None,
    timeout: float = 60,
) -> Target:
    """A graph file, a folder of shards, a store folder or an endpoint's URL. A file is read on first use.

    With `graph`, only that named graph is the default graph. The other options are for endpoints.
    """
    if is_url(target):
        from kgbuild.stores.endpoint import Endpoint

        return Endpoint(str(target), graph=graph, user=user, password=password, timeout=timeout)
    path = Path(target)
    if (
        not current(path)
        and (path.is_dir() or not (path.suffix or path.exists()))
        and not any(path.glob(SHARDS))
    ):
        raise KgbuildError(
            f"{path} is neither a store nor a graph. Give a graph file, a folder that kgbuild load or "
            "kgbuild ingest wrote, or an endpoint's URL with its http://."
        )
    return (FolderTarget if current(path) else FileTarget)(path, graph_named(graph))


def as_target(target: Location | Target) -> Target:
    return target if isinstance(target, Target) else open_target(target)


def query(target: Location | Target, sparql: str) -> Result:
    """Run a SPARQL query. SELECT gives `Rows`, ASK a bool, and CONSTRUCT and DESCRIBE give `Triples`."""
    return as_target(target).query(sparql)
