import sys
import time
from pathlib import Path
from typing import Any

import click

from kgbuild.cli.stores import password_for, server_options, text
from kgbuild.core.report import counted


@click.command()
@click.argument("source", metavar="GRAPH", type=Path)
@click.argument("destination")
@click.option(
    "--graph", type=text, metavar="IRI", help="The named graph to load into, instead of the default graph."
)
@click.option(
    "--replace", is_flag=True, help="Make the graph hold only GRAPH. A failure leaves it as it was."
)
@click.option("--append", is_flag=True, help="Keep older versions of the documents beside the new ones.")
@server_options(timeout=300)
@click.option(
    "--query-url", metavar="URL", help="The server's query service, if it is not in the usual place."
)
@click.option("--update-url", metavar="URL", help="Its update service, likewise. Only --replace uses it.")
def load(source: Path, destination: str, **options: Any) -> None:
    """Load a graph file, or a folder of shards, into a store.

    DESTINATION is a store folder, which is made if need be, or a Graph Store Protocol URL such as
    http://127.0.0.1:7878/store (Oxigraph) or http://127.0.0.1:8890/sparql-graph-crud-auth (Virtuoso).
    """
    if options["replace"] and options["append"]:
        raise click.UsageError("Give --replace or --append, not both.")
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TimeElapsedColumn

    from kgbuild.stores.loading import load as library

    password, began = password_for(destination, options["user"]), time.monotonic()
    columns = (
        SpinnerColumn(),
        "{task.description}",
        BarColumn(20),
        "{task.completed:,} triples",
        TimeElapsedColumn(),
    )
    with Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Opening", total=None)

        def show(step: str, done: int, total: int | None) -> None:
            # A bar that is full stops its clock, and the last steps take time.
            bar.update(task, description=step, completed=done, total=total and total + 1)

        loaded = library.load(source, destination, password=password, progress=show, **options)
    graph = f"<{loaded.graph}>" if loaded.graph else "the default graph"
    change = "was unchanged at" if loaded.before == loaded.after else f"went from {loaded.before:,} to"
    if options["replace"]:
        change = f"had {loaded.before:,}, and was replaced by"
    click.echo(
        f"Loaded {counted(loaded.triples, 'triple')} in {time.monotonic() - began:.0f} s: "
        f"{graph} {change} {loaded.after:,}.",
        err=True,
    )
