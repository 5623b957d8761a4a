import os
from pathlib import Path
from typing import Any, BinaryIO, cast

import click

from kgbuild.cli.tables import table
from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import counted


@click.command()
@click.argument("graph", type=Path)
@click.argument("sparql", metavar="QUERY")
def query(graph: Path, sparql: str) -> None:
    """Run a SPARQL query on a graph file, and print a table.

    QUERY is the query's text, a file that holds it, or "-" for standard input. The graph's base is declared
    already, and so are kg:, rdf:, rdfs:, xsd:, prov:, dcterms:, nif:, resource:, relation: and qualifier:.
    """
    from kgbuild.stores.targets import open_target

    text = _query_text(sparql)
    store = open_target(graph)
    result = store.query(text)
    if isinstance(result, bool):
        print("true" if result else "false")
        return
    rows = [[_cell(term, store.base, store.prefixes) for term in row] for row in result]
    print("\n".join(table(result.columns, rows)))
    click.echo(counted(len(rows), "row"), err=True)


def _query_text(given: str) -> str:
    if given != "-" and not os.path.isfile(given):  # noqa: PTH113  (Path.is_file raises on a long query)
        if "{" in given or "describe" in given.lower():
            return given
        raise KgbuildError(
            f"{given} is neither a file nor a SPARQL query. Check the path, or quote the query."
        )
    from kgbuild.documents.plain_text import read_text

    with click.open_file(given, "rb") as file:
        return read_text(cast(BinaryIO, file), given)


def _cell(term: Any, base: str, prefixes: dict[str, str]) -> str:
    """A literal's text, or an IRI in a short form that works in the next query."""
    from pyoxigraph import Literal, NamedNode

    if isinstance(term, Literal):
        return term.value
    if not isinstance(term, NamedNode):
        return "" if term is None else str(term)
    if term.value.startswith(base):
        return f"<{term.value.removeprefix(base)}>"
    short = (
        f"{name}:{term.value.removeprefix(iri)}"
        for name, iri in prefixes.items()
        if term.value.startswith(iri)
    )
    return next(short, str(term))
