from pathlib import Path

import click

from kgbuild.cli import options


@click.command()
@click.argument("file", type=options.FILE)
def text(file: Path) -> None:
    """Print a file's text as the graph's offsets count it."""
    from kgbuild.documents.reading import read_document
    from kgbuild.documents.source import Source

    print(read_document(Source(str(file), 0, True, str(file))).text, end="")
