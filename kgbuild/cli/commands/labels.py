from collections.abc import Iterator
from itertools import groupby, islice
from typing import TYPE_CHECKING, Unpack

import click

from kgbuild.cli import options
from kgbuild.cli.progress import PARTIAL, reporting
from kgbuild.cli.tables import print_json, print_separated, table
from kgbuild.core.report import Report, counted
from kgbuild.core.statements import Sentence
from kgbuild.reviews import DEFAULT_ENCODER, SIMILARITY

if TYPE_CHECKING:
    from kgbuild.api.options import Options
    from kgbuild.documents.fields import Fields
    from kgbuild.reviews.ranking import Label


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--group-field", metavar="NAME", help="The column that names each review's shop or product.")
@click.option(
    "--by-document", is_flag=True, help="Take each document for the reviews of one shop or product."
)
@options.text_field
@options.id_field
@click.option(
    "--top", default=10, type=click.IntRange(0), metavar="N", help="Labels for each group. 0 gives all."
)
@click.option(
    "--similarity",
    default=SIMILARITY,
    type=click.FloatRange(0, 1),
    help="Statements merge if subject, predicate and object are each more alike than this.",
)
@click.option(
    "--encoder",
    metavar="FOLDER_OR_HUB_ID",
    default=DEFAULT_ENCODER,
    help="A sentence encoder. One from the Hugging Face hub is downloaded once; no text is sent.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "tsv", "json"]),
    default="table",
    help="json adds the merged wordings.",
)
@options.extraction
def labels(
    paths: tuple[str, ...],
    group_field: str | None,
    by_document: bool,
    text_field: str | None,
    id_field: str | None,
    top: int,
    similarity: float,
    encoder: str,
    form: str,
    **chosen: Unpack["Options"],
) -> None:
    """Rank what reviews say most often of each subject or shop.

    PATH is a graph, or review files and folders. Statements are grouped by their subject, unless
    --group-field or --by-document is given. Opposite opinions stay apart.
    """
    from kgbuild.documents.fields import Fields
    from kgbuild.reviews.encoder import Encoder
    from kgbuild.reviews.graphs import graph_sentences, is_graph
    from kgbuild.reviews.ranking import rank_labels

    graphs = [path for path in paths if is_graph(path)]
    if group_field and (graphs or by_document):
        raise click.UsageError("--group-field needs the review files themselves, and no --by-document.")

    def reviews(report: Report) -> Iterator[tuple[str | None, Sentence]]:
        for graph in graphs:
            for sentence in graph_sentences(graph, chosen["min_confidence"]):
                yield sentence.document if by_document else None, sentence
        if files := [path for path in paths if path not in graphs]:
            fields = Fields(text_field, id_field, group=group_field)
            for group, sentence in _extracted(files, fields, chosen, report):
                yield sentence.document if by_document else group, sentence

    with reporting() as report:
        found = rank_labels(reviews(report), Encoder(encoder), similarity)
    if report.failures and not found:
        raise SystemExit(1)
    _print(
        [label for _, run in groupby(found, lambda each: each.group) for label in islice(run, top or None)],
        form,
    )
    groups = counted(len({label.group for label in found}), "group")
    click.echo(
        f"{counted(len(found), 'label')} in {groups}."
        if found
        else "No label: nothing is asserted or denied of any subject or group.",
        err=True,
    )
    if report.failures:
        raise SystemExit(PARTIAL)


def _extracted(
    paths: list[str], fields: "Fields", chosen: "Options", report: Report
) -> Iterator[tuple[str | None, Sentence]]:
    from kgbuild.api.extracting import local_pipeline
    from kgbuild.documents.document import Document
    from kgbuild.documents.finding import find_sources
    from kgbuild.documents.reading import read_documents

    groups: dict[str | None, str | None] = {}

    def documents() -> Iterator[Document]:
        for document in read_documents(find_sources(paths, report), report, fields):
            if fields.group and not document.group:
                report.skip("document", f"with no {fields.group!r}", document.name)
                report.files_done += document.share
            else:
                groups[document.name] = document.group
                yield document

    for sentence in local_pipeline(chosen, report).sentences(documents()):
        yield groups[sentence.document], sentence


def _print(found: list["Label"], form: str) -> None:
    header = ["group", "subject", "label", "count"]
    if form == "json":
        print_json(found)
        return
    if form == "table" and not any(label.subject for label in found):
        header.remove("subject")
    rows = [[str(getattr(label, column)) for column in header] for label in found]
    if form != "table":
        print_separated(header, rows, form)
    elif rows:
        click.echo("\n".join(table(header, rows)))
