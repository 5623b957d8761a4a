"""The command line: one module a command. Each imports its heavy parts only when it runs."""

import io
import sys
from typing import Any

import click

from kgbuild.cli.bootstrap import bootstrap
from kgbuild.cli.evaluate import evaluate
from kgbuild.cli.extract import extract
from kgbuild.cli.ingest import ingest
from kgbuild.cli.ontology import ontology
from kgbuild.cli.query import query
from kgbuild.cli.text import text
from kgbuild.cli.train import train
from kgbuild.core.errors import KgbuildError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KgbuildError as fault:
            raise click.ClickException(str(fault)) from None


@click.group(
    cls=_Commands,
    commands=[ingest, extract, query, text, ontology, train, evaluate, bootstrap],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="kgbuild")
def main() -> None:
    """Turn English, Chinese and Korean documents into an RDF knowledge graph."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # whatever the locale, or offsets would shift
