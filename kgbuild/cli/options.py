"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from kgbuild.core.statements import LANGUAGES
from kgbuild.extraction.srdf.taggers import TAGGERS

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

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
tagger = click.option(
    "--tagger",
    default="kiwi",
    type=click.Choice(TAGGERS, case_sensitive=False),
    help="The Korean tagger. komoran and okt need the konlpy extra.",
)


def extractors(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options that are `Extractors`' arguments."""
    return models(device(tagger(command)))
