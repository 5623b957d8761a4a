from pathlib import Path

import click

from kgbuild.cli import options


@click.command()
@click.argument("file", type=options.FILE)
def text(file: Path) -> None:
    """Print a file's text as the graph's offsets count it."""
    from kgbuild.documents.finding import Source
    from kgbuild.documents.reading import read_document

    print(read_document(Source(file, str(file), named_by_user=True)).text, end="")
