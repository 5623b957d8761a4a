"""Text to statements."""

from typing import Unpack

from kgbuild.api.options import Options, chosen_settings, local_workers, refuse_unknown, warn_of_omissions
from kgbuild.core.report import Report
from kgbuild.core.statements import Sentence, Statement
from kgbuild.documents.document import Document
from kgbuild.pipeline.flow import Pipeline


def extract(text: str, **options: Unpack[Options]) -> list[Statement]:
    """The statements of a text. Their offsets count from the start of their own sentence."""
    return [statement for sentence in _sentences(text, options) for statement in sentence.statements]


def extract_sentences(text: str, **options: Unpack[Options]) -> list[Sentence]:
    """The sentences of a text, each with its offset, language and statements."""
    return _sentences(text, options)


def local_pipeline(options: Options, report: Report, lines: bool = False) -> Pipeline:
    return Pipeline(local_workers(options), report, chosen_settings(options, lines))


def _sentences(text: str, options: Options) -> list[Sentence]:
    refuse_unknown(options, Options)
    report = Report()
    sentences = list(local_pipeline(options, report).sentences([Document.of("text", text)]))
    warn_of_omissions(report, depth=2)
    return sentences
