"""Documents to extracted sentences, and on to resolved statements."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import Report
from kgbuild.core.statements import LANGUAGES, Language, Sentence, Statement
from kgbuild.documents.document import Document
from kgbuild.extraction.extractors import Extractors
from kgbuild.resolution.facts import ResolvedDocument
from kgbuild.resolution.resolver import resolve
from kgbuild.sentences.lines import as_given
from kgbuild.sentences.splitting import split

# Sentences are pooled across documents, so that batches of like length can be formed.
_POOL_SENTENCES = 4096
_POOL_CHARACTERS = 2**24
_PROGRESS_STEP = 512


@dataclass(slots=True)
class _Job:
    document: Document
    sentences: list[Sentence] = field(default_factory=list)
    share: float = 0.0
    """Of the document, per sentence to extract."""


@dataclass(slots=True)
class Pipeline:
    extractors: Extractors
    report: Report
    lang: Language | None = None
    min_confidence: float = 0.0
    lines: bool = False

    def __post_init__(self) -> None:
        if self.lang not in (None, *LANGUAGES):
            raise KgbuildError(f"Unknown language {self.lang!r}. Use one of {', '.join(LANGUAGES)}.")
        if not 0 <= self.min_confidence <= 1:
            raise KgbuildError(f"The least confidence is {self.min_confidence}. Give a number from 0 to 1.")

    def sentences(self, documents: Iterable[Document]) -> Iterator[Sentence]:
        for job in self._extracted(documents):
            yield from as_given(job.document, job.sentences) if self.lines else job.sentences

    def resolved(self, documents: Iterable[Document]) -> Iterator[ResolvedDocument]:
        for job in self._extracted(documents):
            yield resolve(job.document, job.sentences)

    def _extracted(self, documents: Iterable[Document]) -> Iterator[_Job]:
        waiting: list[_Job] = []
        pool: list[tuple[_Job, int]] = []
        characters = 0
        for document in documents:
            job, indices = self._split(document)
            waiting.append(job)
            pool += [(job, index) for index in indices]
            characters += len(document.text)
            if len(pool) >= _POOL_SENTENCES or characters >= _POOL_CHARACTERS:
                self._extract(pool)
                yield from waiting
                waiting, pool, characters = [], [], 0
        self._extract(pool)
        yield from waiting

    def _split(self, document: Document) -> tuple[_Job, list[int]]:
        job, indices = _Job(document), []
        for sentence, usable in split(document, self.lang, self.lines, self.report):
            if usable:
                indices.append(len(job.sentences))
            if usable or self.lines:
                job.sentences.append(sentence)
        self.report.documents += 1
        if not document.text.strip():
            self.report.skip("file", "with no text", document.name)
        if indices:
            job.share = 1 / len(indices)
        else:
            self.report.files_done += 1
        return job, indices

    def _extract(self, pool: list[tuple[_Job, int]]) -> None:
        """Fill in the statements of the pooled sentences."""
        for lang in LANGUAGES:
            alike = [(job, i) for job, i in pool if job.sentences[i].lang == lang]
            alike.sort(key=lambda pair: len(pair[0].sentences[pair[1]].text))
            for start in range(0, len(alike), _PROGRESS_STEP):
                part = alike[start : start + _PROGRESS_STEP]
                found = self.extractors[lang].extract([job.sentences[i].text for job, i in part])
                for (job, i), statements in zip(part, found, strict=True):
                    statements = self._confident(statements, job.document.name)
                    self.report.statements += len(statements)
                    job.sentences[i] = replace(job.sentences[i], statements=statements)
                self.report.sentences[lang] += len(part)
                self.report.files_done += sum(job.share for job, _ in part)

    def _confident(self, statements: tuple[Statement, ...], document: str) -> tuple[Statement, ...]:
        kept = tuple(
            statement for statement in statements if (statement.confidence or 0) >= self.min_confidence
        )
        for _ in statements[len(kept) :]:
            self.report.skip("statement", f"of confidence under {self.min_confidence}", document)
        return kept
