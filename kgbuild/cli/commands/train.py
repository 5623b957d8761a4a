from pathlib import Path
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.progress import timed_log
from kgbuild.core.statements import LANGUAGES, Language

_WEIGHT = click.FloatRange(0, min_open=True)


@click.command()
@click.argument("data", nargs=-1, required=True, type=options.FILE)
@click.option("--lang", required=True, type=click.Choice(LANGUAGES), help="The language to train for.")
@click.option("--out", "-o", required=True, type=options.FOLDER, help="The model's folder.")
@options.training
@click.option(
    "--prompt",
    type=click.Choice(["predicate", "subject", "object", "none"]),
    show_default="predicate",
    help="What prompts the triplet decoder.",
)
@click.option("--alpha", default=0.4, type=_WEIGHT, help="The predicate loss's weight.")
@click.option(
    "--beta", type=_WEIGHT, show_default="0.6, or 0.2 for text decoders", help="The triplet loss's weight."
)
@click.option("--gamma", default=0.6, type=_WEIGHT, help="The dual text loss's weight.")
@options.tagger
def train(
    data: tuple[Path, ...], lang: Language, dev: Path, out: Path, device: str, tagger: str, **chosen: Any
) -> None:
    """Train an extractor on sentence records.

    DATA are JSON Lines files, as `kgbuild extract` prints them. For English and Chinese, the same command
    resumes a stopped run.

    Korean also learns from records without statements, and from CoNLL-U treebanks. It always starts afresh,
    and uses only --dev, --out, --seed and --tagger.
    """
    from kgbuild.evaluation.labels import read_labels

    log, held_out = timed_log(), read_labels([dev], lang)
    if lang == "ko":
        from kgbuild.training.srdf.trainer import train_srdf
        from kgbuild.training.srdf.treebanks import is_treebank, read_treebank

        trees = [tree for path in data if is_treebank(path) for tree in read_treebank(path)]
        sentences = read_labels([path for path in data if not is_treebank(path)], lang)
        train_srdf(sentences, trees, held_out, out, chosen["seed"], tagger, log)
    else:
        from kgbuild.training.dualoie.plan import Plan
        from kgbuild.training.dualoie.trainer import train_dualoie

        train_dualoie(read_labels(data, lang), held_out, Plan.of(lang, **chosen), out, device, log)
