from pathlib import Path
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.progress import timed_log
from kgbuild.core.statements import Language


@click.command()
@click.argument("data", nargs=-1, required=True, type=options.FILE)
@click.option("--lang", required=True, type=click.Choice(["en", "zh"]), help="The language to train for.")
@click.option(
    "--unlabelled", required=True, type=options.FILE, help="Records whose text may hold implicit attributes."
)
@click.option(
    "--out", "-o", required=True, type=options.FOLDER, help="The folder of each round's model and candidates."
)
@click.option(
    "--attribute",
    "attributes",
    multiple=True,
    show_default="DATA's 20 commonest",
    help="A predicate of DATA that other sentences leave unsaid. Repeatable.",
)
@options.training
def bootstrap(
    data: tuple[Path, ...],
    lang: Language,
    unlabelled: Path,
    out: Path,
    attributes: tuple[str, ...],
    dev: Path,
    device: str,
    **chosen: Any,
) -> None:
    """Learn implicit attributes, a round at a time.

    Each run trains on DATA and on the candidates accepted so far, and writes new candidates for you to judge.
    """
    from kgbuild.evaluation.labels import read_labels
    from kgbuild.training.dualoie.bootstrap import Data, bootstrap_round
    from kgbuild.training.dualoie.plan import Plan

    texts = [sentence.text for sentence in read_labels([unlabelled], lang)]
    given = Data(read_labels(data, lang), texts, read_labels([dev], lang), attributes)
    bootstrap_round(given, Plan.of(lang, **chosen), out, device, timed_log())
