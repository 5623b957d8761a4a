"""Turn the files that were found into documents."""

from collections.abc import Iterator, Sequence

from kgbuild.core.errors import KgbuildError
from kgbuild.core.report import Report
from kgbuild.documents.document import Document
from kgbuild.documents.fields import DEFAULT_FIELDS, Fields
from kgbuild.documents.plain_text import read_text
from kgbuild.documents.source import Source

_TEXT_SUFFIXES = {".txt", ".text", ".md", ""}
# These hold text that the user wants, but read as plain text they would give garbage.
_OTHER_DOCUMENT_SUFFIXES = {
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".hwp", ".hwpx", ".epub", ".htm", ".html"),
    *(".csv", ".tsv", ".jsonl", ".parquet", ".xlsx"),
}


def read_document(source: Source) -> Document:
    if (suffix := source.suffix) in _OTHER_DOCUMENT_SUFFIXES:
        raise KgbuildError(f"{source.name}: kgbuild does not read {suffix} files. Save its text as .txt.")
    try:
        with source.open() as file:
            return Document.of(source.name, read_text(file, source.name))
    except OSError as fault:
        raise KgbuildError(f"{source.name}: {fault.strerror}. Give a file that you may read.") from None


def read_documents(
    sources: Sequence[Source], report: Report, fields: Fields = DEFAULT_FIELDS
) -> Iterator[Document]:
    """The readable documents. The others go into the report."""
    report.files += len(sources)
    for source in sources:
        suffix = source.suffix
        if source.named_by_user or suffix in _TEXT_SUFFIXES or suffix in _OTHER_DOCUMENT_SUFFIXES:
            try:
                yield read_document(source)
                continue
            except KgbuildError as fault:
                report.failures.append(str(fault))
        else:
            report.skip("file", "of a type other than .txt, .text or .md", source.name)
        report.files_done += 1
