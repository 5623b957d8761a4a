import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.progress import PARTIAL, reporting
from kgbuild.cli.tables import one_line, table
from kgbuild.core.records import record_line
from kgbuild.core.statements import Language, Sentence

_STANDARD_INPUT = Path("-")


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=Path)
@click.option(
    "--lines", is_flag=True, help="Take each non-blank line for one sentence, and print a record for each."
)
@click.option(
    "--format", "form", type=click.Choice(["jsonl", "table"]), default="jsonl", help="table is for reading."
)
@options.lang
@options.min_confidence
@options.extractors
def extract(
    paths: tuple[Path, ...],
    lines: bool,
    form: str,
    lang: Language | None,
    min_confidence: float,
    **chosen: Any,
) -> None:
    """Print each sentence's statements.

    Reads standard input if there is no PATH, or for "-".
    """
    from kgbuild.documents.document import Document
    from kgbuild.documents.finding import find_sources
    from kgbuild.documents.plain_text import read_text
    from kgbuild.documents.reading import read_documents
    from kgbuild.extraction.extractors import Extractors
    from kgbuild.pipeline import Pipeline

    with reporting(show_progress=bool(paths) and not sys.stdout.isatty()) as report:
        sources = find_sources([path for path in paths if path != _STANDARD_INPUT], report)
        pipeline = Pipeline(Extractors(**chosen), report, lang, min_confidence, lines)
        piped = []
        if not paths or _STANDARD_INPUT in paths:
            piped = [Document.of("stdin", read_text(sys.stdin.buffer, "Standard input"))]
        for sentence in pipeline.sentences(chain(piped, read_documents(sources, report))):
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
