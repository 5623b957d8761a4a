"""Documents to extracted sentences, in order, with only a few batches in memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from kgbuild.core.files import system_faults
from kgbuild.core.report import Report
from kgbuild.core.statements import Sentence
from kgbuild.documents.document import Document
from kgbuild.pipeline import packing
from kgbuild.pipeline.steps import Job, Settings, Text, split_documents, with_statements
from kgbuild.pipeline.workers import Given, Workers
from kgbuild.sentences.lines import as_given

if TYPE_CHECKING:
    from kgbuild.pipeline.cache import Cache

_SPLIT_CHARACTERS = 2**16
# A batch that the cache has mostly answered still ends, or finished documents would pile up behind it.
_MOST_SENTENCES, _MOST_CHARACTERS = 8192, 2**22


@dataclass(slots=True)
class _Batch:
    """Sentences to extract from, across documents, and the jobs that they complete."""

    wanted: list[tuple[Job, int]] = field(default_factory=list)
    completes: list[Job] = field(default_factory=list)
    sentences: int = 0
    characters: int = 0
    """Of those jobs."""


@dataclass(slots=True)
class Pipeline:
    workers: Workers
    report: Report
    settings: Settings = field(default_factory=Settings)
    cache: "Cache | None" = None
    _fingerprints: dict[str, str] = field(default_factory=dict, init=False)

    def sentences(self, documents: Iterable[Document]) -> Iterator[Sentence]:
        for job in self.jobs(documents):
            sentences = with_statements(self.settings, job, self.report)
            yield from as_given(job.document, sentences) if self.settings.lines else sentences

    def jobs(self, documents: Iterable[Document]) -> Iterator[Job]:
        """Each document, once all its sentences have their statements."""
        sent: deque[_Batch] = deque()

        def send() -> Iterator[list[Text]]:
            for batch in self._batches(self._split(documents)):
                sent.append(batch)
                yield _texts(batch.wanted)

        with system_faults():
            for found in self.workers.extract(send()):
                batch = sent.popleft()
                if self.cache:
                    self.cache.put(self._keys(batch.wanted), found)
                for (job, index), packed in zip(batch.wanted, found, strict=True):
                    self._fill(job, index, packed)
                yield from batch.completes
        if self.cache and self.report.sentences:  # a run that found nothing had the wrong folder
            self.cache.drop_unused()

    def _split(self, documents: Iterable[Document]) -> Iterator[Job]:
        several = grouped(documents, lambda document: len(document.text), _SPLIT_CHARACTERS)
        for jobs, report in self.workers.map(partial(split_documents, self.settings), several):
            self.report.add(report)
            self.report.files_done += sum(job.document.share for job in jobs if not job.usable)
            yield from jobs

    def _batches(self, jobs: Iterable[Job]) -> Iterator[_Batch]:
        batch, size = _Batch(), self.workers.batch_size
        for job in jobs:
            for index in self._not_cached(job):
                batch.wanted.append((job, index))
                if len(batch.wanted) == size:
                    yield batch
                    batch = _Batch()
            batch.completes.append(job)
            batch.sentences += len(job.sentences) or 1
            batch.characters += len(job.document.text)
            if batch.sentences >= _MOST_SENTENCES or batch.characters >= _MOST_CHARACTERS:
                yield batch
                batch = _Batch()
        yield batch

    def _not_cached(self, job: Job) -> list[int]:
        if self.cache:
            found = self.cache.get(self._keys((job, index) for index in job.usable))
            for index, packed in zip(job.usable, found, strict=True):
                if packed:
                    self._fill(job, index, packed)
            self.report.cached += len(job.packed)
        return [index for index in job.usable if index not in job.packed]

    def _keys(self, places: Iterable[tuple[Job, int]]) -> Iterator[str]:
        for lang, words in _texts(places):
            if lang not in self._fingerprints:
                self._fingerprints[lang] = self.workers.fingerprint(lang)
            yield f"{packing.FORMAT} {self._fingerprints[lang]} {words}"

    def _fill(self, job: Job, index: int, packed: bytes) -> None:
        job.packed[index] = packed
        self.report.sentences[job.sentences[index].lang] += 1
        self.report.files_done += job.document.share / len(job.usable)


def grouped(items: Iterable[Given], size: Callable[[Given], int], enough: int) -> Iterator[list[Given]]:
    group, total = [], 0
    for item in items:
        group.append(item)
        total += size(item) or 1
        if total >= enough:
            yield group
            group, total = [], 0
    if group:
        yield group


def _texts(places: Iterable[tuple[Job, int]]) -> list[Text]:
    return [(job.sentences[index].lang, job.sentences[index].text) for job, index in places]
