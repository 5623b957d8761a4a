"""The Python API. The command line is a thin layer over the same steps."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from pyoxigraph import Quad, RdfFormat

from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import Report
from kgbuild.core.statements import Language, Sentence, Statement
from kgbuild.documents.document import Document, normalize
from kgbuild.documents.finding import find_sources
from kgbuild.documents.reading import read_documents
from kgbuild.extraction.extractors import Extractors
from kgbuild.pipeline import Pipeline
from kgbuild.rdf.formats import GraphFile
from kgbuild.rdf.iris import DEFAULT_BASE, Iris
from kgbuild.rdf.triples import quads

if TYPE_CHECKING:
    import rdflib

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]


class Options(TypedDict, total=False):
    """What every function takes, like the command line's options of the same names."""

    lang: Language | None
    min_confidence: float
    models: Paths
    device: str
    tagger: str


class SkippedInputWarning(UserWarning):
    """Part of the input is not in the result."""


def extract(text: str, **options: Unpack[Options]) -> list[Statement]:
    """The statements of a text. Their offsets count from the start of their own sentence."""
    pipeline = _pipeline(options, Report())
    found = [s for sentence in pipeline.sentences([Document.of("text", text)]) for s in sentence.statements]
    _warn(pipeline.report)
    return found


def extract_sentences(text: str, **options: Unpack[Options]) -> list[Sentence]:
    """The sentences of a text, each with its offset, language and statements."""
    pipeline = _pipeline(options, Report())
    sentences = list(pipeline.sentences([Document.of("text", text)]))
    _warn(pipeline.report)
    return sentences


def build_graph(
    paths: Paths = (),
    *,
    texts: str | Iterable[str] | Mapping[str, str] = (),
    base: str = DEFAULT_BASE,
    **options: Unpack[Options],
) -> "rdflib.Graph":
    """The graph of files and folders, and of texts. A mapping gives each text its document name."""
    from kgbuild.rdf.as_rdflib import to_rdflib

    pipeline = _pipeline(options, Report())
    if not isinstance(texts, Mapping):
        texts = {f"text-{n}": text for n, text in enumerate([texts] if isinstance(texts, str) else texts, 1)}
    named = (Document.of(normalize(name), text) for name, text in texts.items())
    documents = chain(read_documents(find_sources(_paths(paths), pipeline.report), pipeline.report), named)
    graph = to_rdflib(quads(pipeline.resolved(documents), Iris(base)))
    _warn(pipeline.report)
    return graph


def ingest(
    paths: Paths,
    out: StrPath,
    *,
    base: str = DEFAULT_BASE,
    hash_predicates: bool = False,
    report: Report | None = None,
    **options: Unpack[Options],
) -> Report:
    """Stream the graph of files and folders into `out`, which stays as it was if this raises."""
    report = report or Report()
    file, iris = GraphFile.at(Path(out)), Iris(base, hash_predicates)
    if hash_predicates and file.format == RdfFormat.RDF_XML:
        raise KgbuildError(
            "RDF/XML cannot hold predicates that end in #1. Drop --hash-predicates, or write .ttl."
        )
    sources = find_sources(_paths(paths), report, exclude=[file.path])
    documents = _pipeline(options, report).resolved(read_documents(sources, report))

    def whole_graph() -> Iterator[Quad]:
        yield from quads(documents, iris, file.has_named_graphs)
        if not report.statements:
            raise KgbuildError(f"{report.why_empty()} {file.path} was not written.")

    file.write(whole_graph())
    return report


def _pipeline(options: Options, report: Report) -> Pipeline:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
    extractors = Extractors(
        _paths(options.get("models", ())), options.get("device", "auto"), options.get("tagger", "kiwi")
    )
    return Pipeline(extractors, report, options.get("lang"), options.get("min_confidence", 0))


def _paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def _warn(report: Report) -> None:
    for omission in report.omissions():
        warnings.warn(omission, SkippedInputWarning, stacklevel=3)
