import codecs
from pathlib import Path

import click


@click.command()
@click.argument("graph", type=Path)
@click.option(
    "--aliases", type=Path, metavar="FILE", help="Put this table's rules first, so that they are kept."
)
@click.option(
    "--out",
    "-o",
    type=Path,
    metavar="FILE",
    help="Write a .csv or .tsv file that spreadsheets open as UTF-8.",
)
def entities(graph: Path, aliases: Path | None, out: Path | None) -> None:
    """List the nodes of a graph file, with their names and counts, as CSV.

    To merge or separate names, change cells of the column "node" and give the file to `ingest --aliases`.
    A row that is left as it is changes nothing.
    """
    from kgbuild.core.errors import KgbuildError
    from kgbuild.core.files import replacing
    from kgbuild.resolution.things.aliases import NO_ALIASES, read_aliases
    from kgbuild.stores.entities import Row, entity_rows
    from kgbuild.stores.results import to_csv

    if out and out.suffix.lower() not in (".csv", ".tsv"):
        raise KgbuildError(f"{out} is not a name for a table. End it in .csv or .tsv.")
    rules = read_aliases(aliases) if aliases else NO_ALIASES
    if out and out.exists() and not (aliases and out.samefile(aliases)) and read_aliases(out).rules:
        raise KgbuildError(
            f"{out} holds corrections. Add --aliases {out} to keep them, or choose another file."
        )
    dialect = "excel-tab" if out and out.suffix.lower() == ".tsv" else "excel"
    table = to_csv(Row._fields, entity_rows(graph, rules), dialect)
    if out:
        with replacing(out) as file:
            file.write(codecs.BOM_UTF8 + table)
    else:
        click.echo(table.replace(b"\r\n", b"\n"), nl=False)
