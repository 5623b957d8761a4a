import io
import os
import re
from collections.abc import Iterable
from typing import Any

import click

from kgbuild.cli.stores import only_graph, password_for, server_options, text
from kgbuild.cli.tables import table
from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import counted

_RELATIVE = re.compile(r"\w+(?:/|$)")
_LOCAL_NAME = re.compile(r"\w(?:[\w.-]*[\w-])?")


@click.command()
@click.argument("target")
@click.argument("sparql", metavar="QUERY")
@click.option(
    "--format",
    type=click.Choice(["table", "csv", "tsv", "json", "xml", "turtle", "ntriples"]),
    default="table",
    help="csv, tsv, json and xml are the W3C formats. turtle and ntriples need CONSTRUCT or DESCRIBE.",
)
@only_graph
@server_options(timeout=60)
def query(target: str, sparql: str, format: str, **options: Any) -> None:
    """Run a SPARQL query on a graph file, a folder of shards, a store folder or an endpoint's URL.

    QUERY is the query's text, a file that holds it, or "-" for standard input. The graph's base is declared
    already, and so are resource:, relation:, qualifier:, class:, kg:, rdf:, rdfs:, xsd:, owl:, skos:, prov:,
    dcterms:, nif:, schema:, dbo:, dbr: and yago:.
    """
    from kgbuild.stores.results import serialize
    from kgbuild.stores.targets import open_target

    sparql = _query_text(sparql)
    store = open_target(target, password=password_for(target, options["user"]), **options)
    result = store.query(sparql)
    if format != "table":
        data = serialize(result, format)
        click.echo(data, nl=data[-1:] not in (b"", b"\n"))
    elif isinstance(result, bool):
        click.echo("true" if result else "false")
    else:
        click.echo("\n".join(table(result.columns, _cells(result, store.base, store.prefixes))))
        click.echo(counted(len(result), "row"), err=True)


def _query_text(given: str) -> str:
    if given != "-" and not os.path.exists(given):  # noqa: PTH110  (Path.exists raises on a long query)
        if re.search(r"(?i)\{|\b(?:select|ask|construct|describe|drop|clear|load)[\s<?*]", given):
            return text(given)
        raise KgbuildError(
            f"{given} is neither a file nor a SPARQL query. Check the path, or quote the query."
        )
    try:
        with click.open_file(given, "rb") as file:
            data: bytes = file.read()
    except OSError as fault:
        raise KgbuildError(f"{given} cannot be read: {fault.strerror}.") from None
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    from kgbuild.documents.plain_text import read_text  # slow to import

    return read_text(io.BytesIO(data), given)


def _cells(rows: Iterable[Iterable[Any]], base: str, prefixes: dict[str, str]) -> list[list[str]]:
    from pyoxigraph import Literal, NamedNode

    def cell(term: Any) -> str:
        if isinstance(term, NamedNode):
            return _short(term.value, base, prefixes)
        return term.value if isinstance(term, Literal) else "" if term is None else str(term)

    return [list(map(cell, row)) for row in rows]


def _short(iri: str, base: str, prefixes: dict[str, str]) -> str:
    """A form that works in the next query."""
    if iri.startswith(base) and base.endswith("/") and _RELATIVE.match(path := iri.removeprefix(base)):
        return f"<{path}>"
    for name, namespace in prefixes.items():
        if iri.startswith(namespace) and _LOCAL_NAME.fullmatch(local := iri.removeprefix(namespace)):
            return f"{name}:{local}"
    return f"<{iri}>"
