from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from kgbuild.cli import options
from kgbuild.cli.tables import one_line, table
from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Sentence, Statement


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.FILE)
@click.option("--groups", is_flag=True, help="Also score by kind and number of triplets.")
@click.option("--errors", is_flag=True, help="First list the wrong and the missed triples.")
@click.option("--gold-prompt", is_flag=True, help="Prompt the triplet decoder with the labels' predicates.")
@options.extractors
def evaluate(files: tuple[Path, ...], groups: bool, errors: bool, gold_prompt: bool, **chosen: Any) -> None:
    """Score the extractors on labelled sentences.

    Each FILE holds sentence records, or is a gold file of CaRB, BenchIE or KLUE links.
    """
    from kgbuild.evaluation import benchmarks
    from kgbuild.extraction.extractors import Extractors

    extractors = Extractors(**chosen)

    def extract(sentences: Sequence[Sentence]) -> list[tuple[Statement, ...]]:
        extractor = extractors[sentences[0].lang]
        if not gold_prompt:
            return extractor.extract([sentence.text for sentence in sentences])
        from kgbuild.extraction.dualoie.extractor import DualOIE

        if not isinstance(extractor, DualOIE) or not any(sentence.statements for sentence in sentences):
            raise KgbuildError("--gold-prompt needs English or Chinese sentence records, or a CaRB file.")
        return extractor.extract_prompted(sentences)

    rows = []
    for file in files:
        result = benchmarks.evaluate(file, extract)
        figures = result.figures | (result.groups if groups else {})
        rows += [(str(file), measure, str(figure)) for measure, figure in figures.items()]
        if errors:
            print(*map(one_line, result.errors), "", sep="\n")
    print("\n".join(table(["file", "measure", "score"], rows)))
