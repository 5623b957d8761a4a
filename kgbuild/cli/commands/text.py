import sys

import click

from kgbuild.cli import options
from kgbuild.cli.progress import PARTIAL, reporting
from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import printing


@click.command()
@click.argument("file")
@click.option(
    "--row", metavar="ID", help="One row of a table: what follows the # in its name, or its number."
)
@options.text_field
@options.id_field
def text(file: str, row: str | None, text_field: str | None, id_field: str | None) -> None:
    """Print a file's text as the graph's offsets count it.

    A table's rows are printed each under its name, and offsets count within the row.
    """
    from kgbuild.documents.fields import Fields
    from kgbuild.documents.finding import find_sources
    from kgbuild.documents.reading import read_documents

    printed = False
    with reporting(show_progress=False) as report:
        sources = find_sources([file], report)
        if len(sources) != 1 or not sources[0].named_by_user:
            raise click.UsageError("FILE is a folder. Give one file.")
        name = sources[0].name
        for document in read_documents(sources, report, Fields(text_field, id_field)):
            if row is None or document.name in (f"{name}#{row}", f"{name}#row={row}"):
                is_alone = row is not None or document.name == name
                shown = document.text if is_alone else f"==> {document.name} <==\n{document.text}\n\n"
                with printing():
                    sys.stdout.buffer.write(shown.encode())
                printed = True
                if is_alone:
                    break
    if row is not None and not printed:
        raise KgbuildError(f"{name} has no row {row!r} with a text. Drop --row to see the names of its rows.")
    if report.failures:
        raise SystemExit(PARTIAL if printed else 1)
