import time
from pathlib import Path
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.progress import PARTIAL, reporting
from kgbuild.core.report import counted
from kgbuild.rdf.iris import DEFAULT_BASE


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option(
    "--out",
    "-o",
    required=True,
    type=Path,
    metavar="FILE",
    help="The graph to write: .ttl, .nt, .nq, .trig, .jsonld or .rdf, each also with .gz.",
)
@click.option("--base", default=DEFAULT_BASE, metavar="IRI", help="What the graph's IRIs start with.")
@click.option("--hash-predicates", is_flag=True, help="End predicates as the SRDF paper does: award#1.")
@options.lang
@options.min_confidence
@options.extractors
def ingest(paths: tuple[Path, ...], out: Path, **chosen: Any) -> None:
    """Build a graph from text files and folders.

    Exits with 0 if the graph is whole, 3 if some documents could not be read, and 1 if nothing was written.
    """
    began = time.monotonic()
    from kgbuild import api

    with reporting() as report:
        api.ingest(paths, out, report=report, **chosen)
    click.echo(f"Wrote {out} in {time.monotonic() - began:.0f} s: {report.totals()}.", err=True)
    if report.failures:
        click.echo(
            f"The graph is partial: {counted(len(report.failures), 'file')} could not be read.", err=True
        )
        raise SystemExit(PARTIAL)
