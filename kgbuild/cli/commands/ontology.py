import click


@click.command()
@click.option("--shapes", is_flag=True, help="Print the SHACL shapes that check a graph instead.")
def ontology(shapes: bool) -> None:
    """Print the ontology of the kg: terms, as Turtle."""
    from kgbuild.resolution.tables import ONTOLOGIES

    print((ONTOLOGIES / ("shapes.ttl" if shapes else "kgbuild.ttl")).read_text(encoding="utf-8"), end="")
