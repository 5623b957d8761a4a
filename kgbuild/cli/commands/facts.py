from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from kgbuild.cli.stores import only_graph, password_for, server_options, text
from kgbuild.cli.tables import one_line, print_json, print_separated
from kgbuild.core.report import counted

if TYPE_CHECKING:
    from kgbuild.stores.statements import Fact

_SCREENFUL = 100
_COLUMNS = (
    *("subject", "relation", "phrase", "object", "qualifiers", "status", "speaker", "condition"),
    *("confidence", "sentence", "file", "page", "title", "url", "iri"),
)


@click.command()
@click.argument("target")
@click.argument("name", type=text, required=False)
@click.option(
    "--relation", type=text, metavar="WORDS", help='Only this relation, as in "found" or "was founded".'
)
@click.option("--object", type=text, metavar="NAME", help="Only statements with this object.")
@click.option(
    "--format",
    type=click.Choice(["text", "csv", "tsv", "json"]),
    default="text",
    help="json adds IRIs, units and offsets.",
)
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="N",
    show_default=f"{_SCREENFUL} as text, else all",
    help="At most so many. 0 gives all.",
)
@click.option("--offset", type=click.IntRange(min=0), default=0, metavar="N", help="Skip so many.")
@only_graph
@server_options(timeout=60)
def facts(
    target: str,
    name: str | None,
    relation: str | None,
    object: str | None,
    format: str,
    limit: int | None,
    offset: int,
    **options: Any,
) -> None:
    """Show what a graph says of NAME, with each statement's sentence and file.

    TARGET is a graph file, a folder of shards, a store folder or an endpoint's URL. NAME may be the subject,
    the object, a qualifier or the speaker. Its case, width and quotation marks do not count.
    """
    if name is None and object is None:
        raise click.UsageError("Give NAME, or --object.")
    from kgbuild.stores import facts as library
    from kgbuild.stores.targets import open_target

    store = open_target(target, password=password_for(target, options["user"]), **options)
    if limit is None and format == "text":
        limit = _SCREENFUL
    found = library.facts(store, name, relation=relation, object=object, limit=limit or None, offset=offset)
    if format == "json":
        print_json(found)
    elif format != "text":
        print_separated(_COLUMNS, map(_row, found), format)
    elif found:
        click.echo("\n\n".join("\n".join(map(one_line, _lines(fact))) for fact in found))
    summary = counted(found.total, "statement")
    if len(found) < found.total:
        summary = f"{len(found):,} of {summary}. Use --offset for others, or --limit 0 for all."
    elif relation is not None and not found.total:
        others = dict.fromkeys(fact.relation for fact in library.facts(store, name, object=object, limit=200))
        summary += f". Without --relation, there are: {one_line(', '.join(list(others)[:20]))}" * bool(others)
    click.echo(summary, err=True)


def _qualifiers(fact: "Fact") -> Iterator[str]:
    for qualifier in fact.qualifiers:
        words = [qualifier.marker, qualifier.value.text] if qualifier.marker else [qualifier.value.text]
        postposed = (" " if qualifier.value.datatype else "").join(reversed(words))
        yield postposed if fact.lang == "ko" else " ".join(words)


def _lines(fact: "Fact") -> Iterator[str]:
    """The relation carries its status, so that no line reads as a fact that the text does not assert."""
    marks = {"reportedly": fact.speaker, "maybe": fact.uncertain, "not": fact.negated}
    relation = " ".join([*(word for word, applies in marks.items() if applies), fact.relation])
    yield " | ".join(
        [fact.subject.text, relation, *([fact.object.text] if fact.object else []), *_qualifiers(fact)]
    )
    notes = [
        fact.status,
        fact.speaker and f"speaker: {fact.speaker.text}",
        fact.condition and f"condition: {fact.condition}",
        fact.confidence is not None and f"confidence {fact.confidence:.2f}",
        fact.file,
        fact.page and f"page {fact.page}",
    ]
    yield "    " + ", ".join(str(note) for note in notes if note)
    if fact.sentence:
        yield f"    {fact.sentence}"


def _row(fact: "Fact") -> Iterator[str]:
    for column in _COLUMNS:
        value = "; ".join(_qualifiers(fact)) if column == "qualifiers" else getattr(fact, column)
        yield "" if value is None else str(getattr(value, "text", value))
