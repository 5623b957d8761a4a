"""Turn the files that were found into documents."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence

from kgbuild.core.errors import KgbuildError, WriteError
from kgbuild.core.report import Report
from kgbuild.documents import formats
from kgbuild.documents.document import Document
from kgbuild.documents.fields import DEFAULT_FIELDS, Fields
from kgbuild.documents.opening import Opened, opened
from kgbuild.documents.remote import without_secrets
from kgbuild.documents.source import Source

_GRAPHS = (".ttl", ".nt", ".nq", ".trig", ".jsonld", ".rdf", ".owl", ".n3")
# These hold text that the user wants, so a build without them is partial.
_REMEDIES = {
    suffix: remedy
    for suffixes, remedy in (
        (".doc .odt .rtf .pages .wps .wpd", "Save it as .docx"),
        (".xls .xlsx .xlsm .ods .numbers .cell .et", "Save it as .csv"),
        (".ppt .pptx .odp .show .epub .mobi .djvu .xps .ofd .caj .ps", "Save it as .pdf"),
        (".mht .mhtml .webarchive .chm", "Save it as .html"),
        (".arrow .feather .avro .orc", "Save it as .parquet"),
        (".zip .tar .tgz .7z .rar .bz2 .xz .zst .warc", "Unpack it"),
        (".msg", "Save its text as .txt"),
    )
    for suffix in suffixes.split()
}
_PAGE = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|head|body)")
_MARKUP = (".xml", ".rst", ".tex", ".adoc", ".org", ".eml", ".mbox")


Calling = Callable[[formats.Reader, Opened], Iterator[Document]]
"""How to call a reader: a cache may stand in between."""


def read_documents(
    sources: Sequence[Source],
    report: Report,
    fields: Fields = DEFAULT_FIELDS,
    call: Calling | None = None,
) -> Iterator[Document]:
    """The readable documents, lazily. Whoever finishes one adds its `share` to `report.files_done`."""
    report.files += len(sources)
    for source in sources:
        left = 1.0
        try:
            for document in _documents(source, report, fields, call or operator.call):
                left -= document.share
                yield document
        except WriteError:
            raise
        except KgbuildError as fault:
            report.failures.append(str(fault))
        except Exception as fault:  # each library and store has errors of its own
            report.failures.append(f"{source.name}{_cause(fault, source)}")
        report.files_done += left


def _documents(source: Source, report: Report, fields: Fields, call: Calling) -> Iterator[Document]:
    suffix, is_wanted = source.suffix, source.suffix in formats.readers() or source.named_by_user
    unsupported = f"{source.name}: kgbuild does not read {suffix} files."
    if suffix in _GRAPHS:
        return report.skip("file", "with a graph, not a text", source.name)
    if suffix in _REMEDIES:
        raise KgbuildError(f"{unsupported} {_REMEDIES[suffix]}.")
    if not (is_wanted or suffix in _MARKUP):
        return report.skip("file", "of a type that kgbuild does not read", source.name)
    with opened(source, fields, report) as file:
        if not file.head:
            yield Document.of(source.name, "")
        elif suffix == ".xml" and b"<rdf:RDF" in file.head[:1024]:
            report.skip("file", "with a graph, not a text", source.name)
        elif is_wanted:
            yield from call(_reader(file), file)
        else:
            raise KgbuildError(
                f"{unsupported} Save it as .html or .txt, or name it to read it as plain text."
            )
    return None


def _reader(file: Opened) -> formats.Reader:
    """A download often has no suffix, or that of the program that made it."""
    suffix, readers = file.source.suffix, formats.readers()
    if suffix and suffix in readers:
        return readers[suffix]
    return readers[
        ".pdf" if file.head.startswith(b"%PDF-") else ".html" if _PAGE.match(file.head) else ".txt"
    ]


def _cause(fault: Exception, source: Source) -> str:
    if isinstance(fault, OSError) and fault.strerror:
        remedy = "Give a file that you may read" if isinstance(fault, PermissionError) else "Try again"
        return f": {without_secrets(fault.strerror)}. {remedy}."
    if isinstance(fault, MemoryError):
        return " does not fit in memory. Split it into smaller files."
    detail = " ".join(without_secrets(str(fault)).split())[:200].rstrip(".") or type(fault).__name__
    kind = f"a {source.suffix} file" if source.suffix else "text"
    return f" is damaged, or is not {kind}: {detail}. Save or copy it again."
