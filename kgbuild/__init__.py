"""Turn English, Chinese and Korean documents into an RDF knowledge graph."""

from typing import TYPE_CHECKING, Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import Report
from kgbuild.core.statements import Phrase, Qualifier, Sentence, Statement

if TYPE_CHECKING:
    from kgbuild.api import SkippedInputWarning, build_graph, extract, extract_sentences, ingest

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
    "ingest",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # The API loads on first use, so that `kgbuild --help` and `kgbuild query` start at once.
        if name not in __all__:
            raise AttributeError(f"module 'kgbuild' has no attribute {name!r}")
        from kgbuild import api

        return getattr(api, name)
