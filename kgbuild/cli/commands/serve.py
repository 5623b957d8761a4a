import signal
import sys
from contextlib import suppress
from pathlib import Path

import click


@click.command()
@click.argument("graph", type=Path)
@click.option("--host", default="127.0.0.1", help="The address to listen on. There is no password.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="0 takes any free port.")
@click.option(
    "--timeout", default=30.0, type=click.FloatRange(1), metavar="SECONDS", help="How long a query may run."
)
@click.option("--max-memory", default=2000, type=click.IntRange(200), metavar="MB", help="A query's memory.")
@click.option(
    "--max-result", default=100, type=click.IntRange(1), metavar="MB", help="A query's largest result."
)
def serve(graph: Path, host: str, port: int, timeout: float, max_memory: int, max_result: int) -> None:
    """Explore a graph in the browser, and answer SPARQL at /sparql.

    GRAPH is a graph file, a folder of shards or a store folder. It is never changed.
    """
    from kgbuild.serving import server
    from kgbuild.serving.workers import Limits

    def ready(url: str, is_private: bool) -> None:
        if not is_private:
            click.echo("Anyone who can reach this machine can read the whole graph.", err=True)
        click.echo(f"Explorer: {url}\nSPARQL:   {url}sparql")
        click.echo("Press Ctrl+C to stop.", err=True)

    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        # A closed terminal must not leave the graph's temporary copy behind.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    click.echo(f"Reading {graph}", err=True)
    with suppress(KeyboardInterrupt):
        server.serve(graph, host or "127.0.0.1", port, Limits(timeout, max_memory, max_result), ready)
