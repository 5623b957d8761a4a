from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def text(file: Path) -> None:
    """Print a file's text as the graph's offsets count it."""
    from kgbuild.documents.finding import Source
    from kgbuild.documents.reading import read_document

    print(read_document(Source(file, str(file), named_by_user=True)).text, end="")
