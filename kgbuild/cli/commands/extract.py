import sys
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Unpack

import click

from kgbuild.cli import options
from kgbuild.cli.progress import PARTIAL, reporting
from kgbuild.cli.tables import one_line, table
from kgbuild.core.files import printing
from kgbuild.core.records import record_line
from kgbuild.core.statements import Sentence

if TYPE_CHECKING:
    from kgbuild.api.options import Options


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "--lines", is_flag=True, help="Take each non-blank line for one sentence, and print a record for each."
)
@click.option(
    "--format", "form", type=click.Choice(["jsonl", "table"]), default="jsonl", help="table is for reading."
)
@options.text_field
@options.id_field
@options.extraction
def extract(
    paths: tuple[str, ...],
    lines: bool,
    form: str,
    text_field: str | None,
    id_field: str | None,
    **chosen: Unpack["Options"],
) -> None:
    """Print each sentence's statements.

    Reads standard input if there is no PATH, or for "-".
    """
    from kgbuild.api.extracting import local_pipeline
    from kgbuild.documents.document import Document
    from kgbuild.documents.fields import Fields
    from kgbuild.documents.finding import find_sources
    from kgbuild.documents.plain_text import read_text
    from kgbuild.documents.reading import read_documents

    with reporting(show_progress=bool(paths) and not sys.stdout.isatty()) as report:
        sources = find_sources([path for path in paths if path != "-"], report)
        pipeline = local_pipeline(chosen, report, lines)
        piped = []
        if not paths or "-" in paths:
            piped = [Document.of("stdin", read_text(sys.stdin.buffer, "Standard input"))]
        documents = read_documents(sources, report, Fields(text_field, id_field))
        with printing():
            for sentence in pipeline.sentences(chain(piped, documents)):
                print(record_line(sentence) if form == "jsonl" else "\n".join(_for_reading(sentence)))
    if not report.statements:
        click.echo(report.why_empty(), err=True)
    if report.failures:
        raise SystemExit(PARTIAL if report.documents else 1)


def _for_reading(sentence: Sentence) -> Iterator[str]:
    yield one_line(sentence.text)
    rows = [
        [
            str(statement.subject or "_"),
            str(statement.predicate),
            str(statement.object or "_"),
            "; ".join([*map(str, statement.qualifiers), *statement.flags]),
            f"{statement.confidence:.2f}",
        ]
        for statement in sentence.statements
    ]
    header = ["subject", "predicate", "object", "qualifiers", "confidence"]
    yield from ("  " + line for line in (table(header, rows) if rows else ["(no statement)"]))
    yield ""
