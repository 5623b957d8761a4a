"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from kgbuild.core.statements import LANGUAGES
from kgbuild.extraction.srdf.taggers import TAGGERS

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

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
    metavar="FOLDER_OR_HUB_ID",
    help="A model that `kgbuild train` wrote, to use for its language. Repeatable.",
)
min_confidence = click.option(
    "--min-confidence",
    default=0.0,
    type=click.FloatRange(0, 1),
    help="Leave out statements of lower confidence.",
)
tagger = click.option(
    "--tagger",
    default="kiwi",
    type=click.Choice(TAGGERS, case_sensitive=False),
    help="The Korean tagger. komoran and okt need the konlpy extra.",
)


workers = click.option(
    "--workers",
    type=click.IntRange(1),
    show_default="one a core",
    metavar="N",
    help="How many processes extract on this machine.",
)
text_field = click.option(
    "--text-field", metavar="NAME", show_default="text", help="The column that holds a table row's text."
)
id_field = click.option(
    "--id-field",
    metavar="NAME",
    show_default="id, else the row's number",
    help="The column that names a row.",
)


def extraction(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options that are the API's `Options`."""
    return lang(min_confidence(extractors(workers(command))))


def extractors(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options that are `Extractors`' arguments."""
    return models(device(tagger(command)))


def training(command: Callable[..., Any]) -> Callable[..., Any]:
    epochs = click.IntRange(0)
    shared = [
        click.option(
            "--dev", required=True, type=FILE, help="Labelled records that score and calibrate the model."
        ),
        click.option(
            "--from",
            "start",
            metavar="FOLDER_OR_HUB_ID",
            show_default="the shipped model",
            help="A kgbuild model's folder, an encoder (for span decoders) or a T5 (for text decoders).",
        ),
        click.option("--frozen-epochs", default=0, type=epochs, help="Passes that fit the decoders alone."),
        click.option("--full-epochs", default=1, type=epochs, help="Passes that then fit the whole model."),
        click.option("--dual/--no-dual", default=True, help="Whether full epochs learn the dual task too."),
        click.option(
            "--rate-factor",
            default=1.0,
            type=click.FloatRange(0, min_open=True),
            help="Scales the learning rates.",
        ),
        click.option(
            "--seed", default=0, type=click.IntRange(0, 2**32 - 1), help="For weights and shuffling."
        ),
        device,
    ]
    for option in reversed(shared):
        command = option(command)
    return command
