import time
from pathlib import Path

import click

from kgbuild.cli import options
from kgbuild.core.statements import LANGUAGES, Language


@click.command()
@click.argument("data", nargs=-1, required=True, type=options.FILE)
@click.option("--lang", required=True, type=click.Choice(LANGUAGES), help="The language to train for.")
@click.option(
    "--dev", required=True, type=options.FILE, help="Labelled records that score the model and calibrate it."
)
@click.option(
    "--out", "-o", required=True, type=click.Path(file_okay=False, path_type=Path), help="The model's folder."
)
@click.option(
    "--from",
    "start",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    show_default="the shipped model",
    help="en, zh: the kgbuild model or BERT-family encoder to start from.",
)
@click.option(
    "--frozen-epochs", default=0, type=click.IntRange(0), help="en, zh: passes that fit the decoders alone."
)
@click.option(
    "--full-epochs", default=1, type=click.IntRange(0), help="en, zh: passes that then fit the whole model."
)
@click.option("--seed", default=0, type=click.IntRange(0, 2**32 - 1))
@options.device
@options.tagger
def train(
    data: tuple[Path, ...],
    lang: Language,
    dev: Path,
    out: Path,
    start: Path | None,
    frozen_epochs: int,
    full_epochs: int,
    seed: int,
    device: str,
    tagger: str,
) -> None:
    """Train an extractor on sentence records.

    DATA are JSON Lines files, as `kgbuild extract` prints them. Korean also learns from records
    without statements, and from CoNLL-U treebanks.
    For English and Chinese, the same command resumes a stopped run.
    """
    from kgbuild.evaluation.labels import read_labels
    from kgbuild.extraction.folders import SHIPPED

    began = time.monotonic()

    def log(message: str) -> None:
        click.echo(f"[{(time.monotonic() - began) / 60:5.1f} min] {message}", err=True)

    if lang != "ko" and not frozen_epochs + full_epochs:
        raise click.UsageError("Give --frozen-epochs or --full-epochs a number above 0.")
    held_out = read_labels([dev], lang)
    if lang == "ko":
        from kgbuild.training.srdf.trainer import train_srdf
        from kgbuild.training.srdf.treebanks import is_treebank, read_treebank

        trees = [tree for path in data if is_treebank(path) for tree in read_treebank(path)]
        sentences = read_labels([path for path in data if not is_treebank(path)], lang)
        train_srdf(sentences, trees, held_out, out, seed, tagger, log)
    else:
        from kgbuild.training.dualoie.trainer import Plan, train_dualoie

        plan = Plan(lang, start or SHIPPED / lang, frozen_epochs, full_epochs, seed)
        train_dualoie(read_labels(data, lang), held_out, plan, out, device, log)
