"""Hancom Office documents: HWPX, and HWP 5.0 by way of it."""

import io
import re
from collections.abc import Iterator, Mapping
from typing import BinaryIO, ClassVar

from kgbuild.core.errors import KgbuildError
from kgbuild.documents.document import Document
from kgbuild.documents.metadata import described
from kgbuild.documents.office import OLE, Package, Paragraphs
from kgbuild.documents.opening import Opened

SUFFIXES = (".hwpx", ".hwp")

_MANIFEST = "META-INF/manifest.xml"
_SECTION = re.compile(r"(?i)section\d+\.xml$")


class _HangulParagraphs(Paragraphs):
    # A fieldBegin holds a memo's text, and a default repeats a case for older programs.
    SKIPPED = frozenset({"header", "footer", "hiddenComment", "fieldBegin", "default"})
    CHARACTERS: ClassVar = {"tab": " ", "nbSpace": " ", "fwSpace": " ", "lineBreak": "\n"}

    def note(self, name: str, attributes: Mapping[str, str]) -> None:
        if name in ("deleteBegin", "deleteEnd"):
            self.hidden = name == "deleteBegin"


def read(opened: Opened) -> Iterator[Document]:
    package = Package(_converted(opened) if opened.head.startswith(OLE) else opened.seekable(), opened.name)
    if _MANIFEST in package.parts and package.parse(_MANIFEST).find(".//{*}encryption-data") is not None:
        raise KgbuildError(f"{opened.name} is encrypted. Save it with no password.")
    contents = package.parse("Contents/content.hpf")
    sections = sorted(filter(_SECTION.search, package.parts), key=lambda part: (len(part), part))
    paragraphs = (text for part in sections for text in package.parse(part, _HangulParagraphs()))
    yield described(
        Document.of_paragraphs(opened.name, paragraphs),
        contents.findtext(".//{*}title"),
        day=contents.findtext(".//{*}meta[@name='CreatedDate']"),
    )


def _converted(opened: Opened) -> BinaryIO:
    from hwpx.errors import Hwp5Error
    from hwpx.hwp5.package import convert, to_hwpx_bytes

    try:
        return io.BytesIO(to_hwpx_bytes(convert(opened.data()).files))
    except Hwp5Error as fault:
        raise KgbuildError(f"{opened.name}: {fault} Save it as .hwpx with no password.") from None
