"""Options that several commands share."""

from pathlib import Path

import click

from kgbuild.core.statements import LANGUAGES

lang = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="Take all text for this language, instead of telling each sentence's.",
)
device = click.option(
    "--device",
    default="auto",
    metavar="auto|cpu|cuda|cuda:N",
    help="Where the English and Chinese models run. auto takes CUDA if there is one.",
)
models = click.option(
    "--model",
    "models",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder that `kgbuild train` wrote, to use for its language. Repeatable.",
)
