"""Extracted documents to a graph: as a stream of quads, or as a folder of shards."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from uuid import uuid4

from pyoxigraph import Quad

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import system_faults, unwritable
from kgbuild.core.report import Report
from kgbuild.documents.document import Document
from kgbuild.linking.linker import DocumentNames, Linker, names_in
from kgbuild.pipeline.flow import Pipeline, grouped
from kgbuild.pipeline.steps import Job, Settings, with_statements
from kgbuild.rdf.formats import SHARDS, GraphFile
from kgbuild.rdf.triples import Layout, link_quads, quads
from kgbuild.resolution.facts import ResolvedDocument
from kgbuild.resolution.resolver import resolve
from kgbuild.resolution.things.aliases import Aliases

_SHARD_SENTENCES = 4096


@dataclass(frozen=True, slots=True)
class Recipe:
    """All that a worker needs to turn jobs into quads."""

    settings: Settings
    aliases: Aliases
    layout: Layout

    def resolved(self, job: Job, report: Report) -> ResolvedDocument:
        return resolve(job.document, with_statements(self.settings, job, report), self.aliases)


class GraphBuilder:
    def __init__(self, pipeline: Pipeline, recipe: Recipe, linker: Linker | None) -> None:
        self.pipeline, self.report, self.recipe, self.linker = pipeline, pipeline.report, recipe, linker

    def quads(self, documents: Iterable[Document]) -> Iterator[Quad]:
        yield from quads(map(self._resolved, self.pipeline.jobs(documents)), self.recipe.layout)
        yield from self._links()

    def write_file(self, documents: Iterable[Document], file: GraphFile, drafts: Path | None) -> None:
        def whole_graph() -> Iterator[Quad]:
            with system_faults():
                yield from self.quads(documents)
            self._refuse_empty(file.path)

        file.write(whole_graph(), drafts)

    def write_shards(self, documents: Iterable[Document], folder: Path, drafts: Path) -> None:
        """The workers write drafts. Only when all are whole do they take the old shards' place."""
        groups = grouped(self.pipeline.jobs(documents), lambda job: len(job.sentences), _SHARD_SENTENCES)
        step = partial(_write_documents, self.recipe, drafts, self.linker is not None)
        shards = []
        for shard, report, all_names in self.pipeline.workers.map(step, enumerate(groups)):
            shards.append(shard)
            self.report.add(report)
            if self.linker:
                for names in all_names:
                    self.linker.see(names)
        self._refuse_empty(folder)
        if self.linker:
            shards.append(_write_shard(drafts, len(shards), self._links()))
        with unwritable(folder):
            stale = [old for old in folder.glob(SHARDS) if not (drafts / old.name).exists()]
            for shard in shards:
                (drafts / shard).replace(folder / shard)
            for old in stale:
                old.unlink()

    def _resolved(self, job: Job) -> ResolvedDocument:
        document = self.recipe.resolved(job, self.report)
        if self.linker:
            self.linker.see(names_in(document))
        return document

    def _links(self) -> Iterator[Quad]:
        with system_faults():
            for quad in link_quads(self.linker.links() if self.linker else (), self.recipe.layout):
                self.report.links += 1
                yield quad

    def _refuse_empty(self, out: Path) -> None:
        if not self.report.statements:
            raise KgbuildError(f"{self.report.why_empty()} {out} was not written.")


def _write_documents(
    recipe: Recipe, drafts: Path, linked: bool, numbered: tuple[int, list[Job]]
) -> tuple[str, Report, list[DocumentNames]]:
    if not drafts.is_dir():
        raise KgbuildError(
            f"A worker does not see {drafts.parents[1]}. "
            "Give --out a folder that all machines share at one path, or a file."
        )
    (number, jobs), report = numbered, Report()
    documents = [recipe.resolved(job, report) for job in jobs]
    shard = _write_shard(drafts, number, quads(documents, recipe.layout))
    return shard, report, list(map(names_in, documents)) if linked else []


def _write_shard(drafts: Path, number: int, content: Iterable[Quad]) -> str:
    """Named by its content, so that it never overwrites a different shard of the old graph."""
    draft = drafts / f"{uuid4().hex}.nq.gz"
    GraphFile.at(draft).write(content)
    with unwritable(draft), draft.open("rb") as file:
        name = SHARDS.replace("*", f"{number:05}-{hashlib.file_digest(file, 'sha256').hexdigest()[:12]}")
        draft.replace(drafts / name)
    return name
