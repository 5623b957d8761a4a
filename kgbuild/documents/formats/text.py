"""Plain text, as it is."""

from collections.abc import Iterator

from kgbuild.documents.document import Document
from kgbuild.documents.opening import Opened

SUFFIXES = (".txt", ".text", "")


def read(opened: Opened) -> Iterator[Document]:
    yield Document.of(opened.name, opened.text())
