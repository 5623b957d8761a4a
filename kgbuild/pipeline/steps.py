"""The steps, as functions that can run in any process."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import Report
from kgbuild.core.statements import LANGUAGES, Language, Sentence
from kgbuild.documents.document import Document
from kgbuild.extraction.extractors import Extractors
from kgbuild.pipeline.packing import pack, unpack
from kgbuild.sentences.hyphens import with_whole_words
from kgbuild.sentences.splitting import split

Text = tuple[str, str]
"""A sentence's language and words: all that its statements depend on."""


@dataclass(frozen=True, slots=True)
class Settings:
    lang: Language | None = None
    min_confidence: float = 0.0
    lines: bool = False

    def __post_init__(self) -> None:
        if self.lang not in (None, *LANGUAGES):
            raise KgbuildError(f"Unknown language {self.lang!r}. Use one of {', '.join(LANGUAGES)}.")
        if not 0 <= self.min_confidence <= 1:
            raise KgbuildError(f"The least confidence is {self.min_confidence}. Give a number from 0 to 1.")


@dataclass(slots=True)
class Job:
    """A document on its way through the steps."""

    document: Document
    sentences: list[Sentence] = field(default_factory=list)
    usable: list[int] = field(default_factory=list)
    """The sentences to extract from."""
    packed: dict[int, bytes] = field(default_factory=dict)
    """Their statements, as these come in."""


def split_documents(settings: Settings, documents: Iterable[Document]) -> tuple[list[Job], Report]:
    jobs, report = [Job(document) for document in documents], Report()
    for job in jobs:
        for sentence, usable in split(job.document, settings.lang, settings.lines, report):
            if usable:
                job.usable.append(len(job.sentences))
            if usable or settings.lines:
                job.sentences.append(sentence)
        report.documents += 1
        if not job.document.text.strip():
            report.skip("file", "with no text", job.document.name)
    return jobs, report


def extract_texts(extractors: Extractors, texts: Sequence[Text]) -> list[bytes]:
    packed: dict[Text, bytes] = {}
    for lang in LANGUAGES:
        if alike := list(dict.fromkeys(text for code, text in texts if code == lang)):
            found = zip(alike, with_whole_words(extractors[lang].extract, alike), strict=True)
            packed |= {(lang, text): pack(statements) for text, statements in found}
    return [packed[text] for text in texts]


def with_statements(settings: Settings, job: Job, report: Report) -> Iterator[Sentence]:
    """The job's sentences, each with its statements that are confident enough."""
    least = settings.min_confidence
    for index, sentence in enumerate(job.sentences):
        found = unpack(job.packed.get(index, b"[]"))
        kept = tuple(statement for statement in found if (statement.confidence or 0) >= least)
        for _ in found[len(kept) :]:
            report.skip("statement", f"of confidence under {least}", job.document.name)
        report.statements += len(kept)
        yield replace(sentence, statements=kept)
