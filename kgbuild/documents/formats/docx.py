"""Word documents, as they read with all tracked changes accepted.

python-docx passes over tracked insertions, text boxes, content controls and notes, so this streams the XML.
"""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from kgbuild.core.errors import KgbuildError
from kgbuild.documents.document import Document
from kgbuild.documents.metadata import described
from kgbuild.documents.office import OLE, Package, Paragraphs
from kgbuild.documents.opening import Opened

SUFFIXES = (".docx", ".docm", ".dotx")

_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_PROPERTIES = "docProps/core.xml"


class _WordParagraphs(Paragraphs):
    # A Fallback repeats a text box for older programs, and rt is the pronunciation above a word.
    SKIPPED = frozenset({"del", "moveFrom", "Fallback", "rt", "pPr", "rPrChange"})
    CHARACTERS: ClassVar = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}

    def note(self, name: str, attributes: Mapping[str, str]) -> None:
        if name in ("r", "vanish"):
            self.hidden = name == "vanish" and {"0", "false", "off"}.isdisjoint(attributes.values())


def read(opened: Opened) -> Iterator[Document]:
    if opened.head.startswith(OLE):
        raise KgbuildError(
            f"{opened.name} is encrypted, or is an old .doc. Save it as .docx with no password."
        )
    package = Package(opened.seekable(), opened.name)
    (main,) = package.parse("_rels/.rels").xpath(
        "*[substring-after(@Type, 'ships/') = 'officeDocument']/@Target"
    )
    parts = [main.lstrip("/"), *(part for part in _NOTES if part in package.parts)]
    paragraphs = (text for part in parts for text in package.parse(part, _WordParagraphs()))
    document = Document.of_paragraphs(opened.name, paragraphs)
    if _PROPERTIES in package.parts:
        properties = package.parse(_PROPERTIES)
        document = described(document, properties.findtext("{*}title"), day=properties.findtext("{*}created"))
    yield document
