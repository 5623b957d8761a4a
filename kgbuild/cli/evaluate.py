from pathlib import Path
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.tables import table


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.FILE)
@options.extractors
def evaluate(files: tuple[Path, ...], **chosen: Any) -> None:
    """Score the extractors on labelled sentences.

    Each FILE holds sentence records, or is a gold file of CaRB, BenchIE or KLUE links.
    """
    from kgbuild.evaluation import benchmarks
    from kgbuild.extraction.extractors import Extractors

    extractors = Extractors(**chosen)
    rows = [
        (str(file), *figure)
        for file in files
        for figure in benchmarks.evaluate(file, lambda lang, texts: extractors[lang].extract(texts))
    ]
    print("\n".join(table(["file", "measure", "score"], rows)))
