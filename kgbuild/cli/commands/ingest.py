import time
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.progress import PARTIAL, reporting
from kgbuild.core.report import counted
from kgbuild.rdf.iris import DEFAULT_BASE


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--out",
    "-o",
    required=True,
    metavar="FILE|DIR/",
    help="The graph to write: .ttl, .nt, .nq, .trig, .jsonld or .rdf, each also with .gz. "
    "A folder gets N-Quads shards.",
)
@click.option("--base", default=DEFAULT_BASE, metavar="IRI", help="What the graph's IRIs start with.")
@click.option("--aliases", metavar="FILE", help="A table that merges or separates names. See `entities`.")
@click.option(
    "--link",
    multiple=True,
    metavar="SOURCE",
    help="Add owl:sameAs from a dump, a table of names or a SPARQL endpoint. Repeatable.",
)
@click.option("--direct", is_flag=True, help="Also write facts as plain triples, in DBpedia's terms too.")
@click.option("--hash-predicates", is_flag=True, help="End predicates as the SRDF paper does: award#1.")
@click.option("--cache/--no-cache", default=True, help="Keep extractions beside the output for the next run.")
@click.option("--report", "report_file", metavar="FILE", help="Write what was built and skipped as JSON.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster of this scheduler.")
@options.text_field
@options.id_field
@options.extraction
def ingest(paths: tuple[str, ...], out: str, **chosen: Any) -> None:
    """Build a graph from files, folders and fsspec URLs.

    Exits with 0 if the graph is whole, 3 if some input could not be read, and 1 if nothing was written.
    """
    began = time.monotonic()
    from kgbuild.api import building

    with reporting() as report:
        building.ingest(paths, out, report=report, **chosen)
    links = f", {counted(report.links, 'link')}" if chosen["link"] else ""
    click.echo(f"Wrote {out} in {time.monotonic() - began:.0f} s: {report.totals()}{links}.", err=True)
    if report.cached:
        click.echo(f"{counted(report.cached, 'sentence')} came from the cache.", err=True)
    if report.failures:
        unread = counted(len(report.failures), "input")
        click.echo(f"The graph is partial: {unread} could not be read.", err=True)
        raise SystemExit(PARTIAL)
