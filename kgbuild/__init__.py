"""Turn English, Chinese and Korean documents into an RDF knowledge graph."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import Report
from kgbuild.core.statements import Phrase, Qualifier, Sentence, Statement

if TYPE_CHECKING:
    from kgbuild.api.building import build_graph, ingest
    from kgbuild.api.extracting import extract, extract_sentences
    from kgbuild.api.options import SkippedInputWarning
    from kgbuild.publishing.site import publish
    from kgbuild.stores.facts import facts
    from kgbuild.stores.loading.load import load
    from kgbuild.stores.targets import query

__all__ = [
    "KgbuildError",
    "Phrase",
    "Qualifier",
    "Report",
    "Sentence",
    "SkippedInputWarning",
    "Statement",
    "build_graph",
    "extract",
    "extract_sentences",
    "facts",
    "ingest",
    "load",
    "publish",
    "query",
]

# Each loads on first use, so that a command starts with only what it needs.
_MODULES = {
    "SkippedInputWarning": "api.options",
    "build_graph": "api.building",
    "extract": "api.extracting",
    "extract_sentences": "api.extracting",
    "facts": "stores.facts",
    "ingest": "api.building",
    "load": "stores.loading.load",
    "publish": "publishing.site",
    "query": "stores.targets",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'kgbuild' has no attribute {name!r}")
        return getattr(import_module(f"kgbuild.{_MODULES[name]}"), name)
