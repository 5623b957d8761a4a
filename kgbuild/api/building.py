"""Documents to a graph."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from pyoxigraph import RdfFormat

from kgbuild.api.extracting import local_pipeline
from kgbuild.api.options import (
    GraphOptions,
    Paths,
    StrPath,
    chosen_models,
    chosen_settings,
    listed,
    local_workers,
    refuse_unknown,
    warn_of_omissions,
)
from kgbuild.api.reports import saving
from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import is_stream
from kgbuild.core.report import Report
from kgbuild.documents.document import Document, normalize
from kgbuild.documents.fields import Fields
from kgbuild.documents.finding import find_sources
from kgbuild.documents.reading import read_documents
from kgbuild.documents.source import Source
from kgbuild.linking.linker import Linker
from kgbuild.pipeline.cache import Cache
from kgbuild.pipeline.flow import Pipeline
from kgbuild.pipeline.graphs import GraphBuilder, Recipe
from kgbuild.pipeline.rereading import read_once
from kgbuild.pipeline.workers import Workers
from kgbuild.pipeline.workspace import Workspace
from kgbuild.rdf.formats import SHARDS, GraphFile
from kgbuild.rdf.iris import DEFAULT_BASE, Iris
from kgbuild.rdf.triples import Layout
from kgbuild.resolution.things.aliases import NO_ALIASES, read_aliases

if TYPE_CHECKING:
    import rdflib


def build_graph(
    paths: Paths = (), *, texts: str | Iterable[str] | Mapping[str, str] = (), **options: Unpack[GraphOptions]
) -> "rdflib.Graph":
    """The graph of files and folders, and of texts. A mapping gives each text its document name."""
    from kgbuild.rdf.as_rdflib import to_rdflib

    options["link"] = listed(options.get("link", ()))  # an iterator could be read only once
    recipe, report = _recipe(options, named_graphs=False), Report()
    if not isinstance(texts, Mapping):
        texts = {f"text-{n}": text for n, text in enumerate([texts] if isinstance(texts, str) else texts, 1)}
    named = (Document.of(normalize(name), text) for name, text in texts.items())
    documents = chain(read_documents(_sources(paths, options, report, []), report, _fields(options)), named)
    with ExitStack() as stack:
        builder = GraphBuilder(local_pipeline(options, report), recipe, _linker(stack, options, None, report))
        graph = to_rdflib(builder.quads(documents))
    warn_of_omissions(report, depth=1)
    return graph


def ingest(
    paths: Paths,
    out: StrPath,
    *,
    cache: bool = True,
    scheduler: str | None = None,
    report: Report | None = None,
    report_file: StrPath | None = None,
    **options: Unpack[GraphOptions],
) -> Report:
    """Stream the graph of files and folders into `out`, which stays as it was if this raises.

    `out` is a graph file, or else a folder for N-Quads shards that exists or is written with a final slash.
    """
    report, paths, target = report or Report(), listed(paths), Path(out)
    options["link"] = listed(options.get("link", ()))  # an iterator could be read only once
    with saving(report, report_file, [out, *_tables(options)], paths), ExitStack() as stack:
        file = _graph_file(out)
        cache = cache and not is_stream(target)
        recipe = _recipe(options, named_graphs=file is None or file.has_named_graphs)
        if file and file.format == RdfFormat.RDF_XML and recipe.layout.iris.hash_predicates:
            raise KgbuildError(
                "RDF/XML cannot hold predicates that end in #1. Drop --hash-predicates, or write .ttl."
            )
        sources = _sources(paths, options, report, [report_file, *([out] if file else target.glob(SHARDS))])
        pipeline = Pipeline(_workers(stack, options, scheduler, report), report, recipe.settings)
        workspace = Workspace.of(target, sharded=file is None)
        if cache or not file:
            stack.enter_context(workspace.held(target, report))
        if cache:
            pipeline.cache = stack.enter_context(closing(Cache(workspace.cache / "statements.sqlite")))
        call = partial(read_once, pipeline.cache) if pipeline.cache else None
        documents = read_documents(sources, report, _fields(options), call)
        linker = _linker(stack, options, workspace.cache if cache else None, report)
        builder = GraphBuilder(pipeline, recipe, linker)
        if file:
            builder.write_file(documents, file, workspace.drafts if cache else None)
        else:
            builder.write_shards(documents, target, workspace.drafts)
    return report


def _graph_file(out: StrPath) -> GraphFile | None:
    if os.fspath(out).endswith(("/", os.sep)) or Path(out).is_dir():
        return None
    try:
        return GraphFile.at(Path(out))
    except KgbuildError as fault:
        raise KgbuildError(f"{fault} For a folder of shards, end the name in /.") from None


def _recipe(options: GraphOptions, named_graphs: bool) -> Recipe:
    refuse_unknown(options, GraphOptions)
    iris = Iris(options.get("base", DEFAULT_BASE), options.get("hash_predicates", False))
    aliases = read_aliases(Path(path)) if (path := options.get("aliases")) else NO_ALIASES
    return Recipe(chosen_settings(options), aliases, Layout(iris, named_graphs, options.get("direct", False)))


def _sources(
    paths: Paths, options: GraphOptions, report: Report, outputs: list[StrPath | None]
) -> list[Source]:
    return find_sources(listed(paths), report, [Path(path) for path in (*outputs, *_tables(options)) if path])


def _tables(options: GraphOptions) -> list[StrPath]:
    """Inputs that are no part of the corpus."""
    return [path for path in (options.get("aliases"), *listed(options.get("link", ()))) if path]


def _fields(options: GraphOptions) -> Fields:
    return Fields(options.get("text_field"), options.get("id_field"))


def _workers(stack: ExitStack, options: GraphOptions, scheduler: str | None, report: Report) -> Workers:
    if not scheduler:
        return local_workers(options)
    from kgbuild.pipeline.cluster import cluster_workers

    return stack.enter_context(cluster_workers(scheduler, *chosen_models(options), report.notify))


def _linker(stack: ExitStack, options: GraphOptions, cache: Path | None, report: Report) -> Linker | None:
    if not (sources := listed(options.get("link", ()))):
        return None
    report.notify("Opening the link sources. A large file is indexed the first time, which takes minutes.")
    return stack.enter_context(Linker(sources, cache))
