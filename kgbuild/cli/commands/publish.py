import sys
from pathlib import Path
from typing import Any

import click

from kgbuild.cli.options import FOLDER
from kgbuild.cli.progress import timed_log
from kgbuild.cli.stores import text
from kgbuild.core.report import counted


@click.command()
@click.argument("graph", type=Path)
@click.option("--out", "-o", required=True, type=FOLDER, help="A new or empty folder, or an older site.")
@click.option("--title", type=text, default="Knowledge graph", help="The data set's name.")
@click.option("--license", metavar="URL", help="The address of the licence under which you publish it.")
@click.option(
    "--description", type=text, show_default="its counts", help="A few sentences for the landing page."
)
@click.option("--creator", type=text, metavar="NAME", help="Who publishes it.")
@click.option(
    "--base",
    type=text,
    metavar="URL",
    show_default="the graph's",
    help="Where the site will be hosted. The graph's IRIs move there.",
)
@click.option("--without-text", is_flag=True, help="Leave out the source sentences and their clauses.")
@click.option(
    "--forwards/--no-forwards",
    default=None,
    show_default="up to 50,000 statements",
    help="Give each statement and sentence a file that forwards to its document. Without, 404.html does.",
)
def publish(graph: Path, out: Path, **options: Any) -> None:
    """Write a graph as a static linked-data site.

    The site has dumps with checksums, a VoID and DCAT description, and a page and a Turtle file for each
    thing, relation and document. GRAPH is a graph file or a folder of shards.
    """
    from kgbuild.publishing.site import publish
    from kgbuild.rdf.iris import DEFAULT_BASE

    if sys.stderr.isatty():
        options["log"] = timed_log()
    site = publish(graph, out, **options)
    unlicensed = not options["license"]
    notes = {
        f"Wrote {out}: {counted(site.counts.triples, 'triple')}, {counted(site.pages, 'page')}.": True,
        "Statements and sentences resolve through 404.html. --forwards gives each a file.": not site.forwards,
        f"Respelled {counted(site.respelled, 'IRI')} that no folder can be named after.": site.respelled,
        f"Names that this disk takes for one share {counted(site.shared, 'page')}.": site.shared,
        f"The IRIs start with {DEFAULT_BASE}. Give --base, the site's address, for them to resolve.": (
            site.base == DEFAULT_BASE
        ),
        "The site states no licence. Give --license, so that others may use the data.": unlicensed,
    }
    click.echo("\n".join(note for note, applies in notes.items() if applies), err=True)
