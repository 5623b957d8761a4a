"""What DOCX and HWPX share: a zip of XML parts, whose p elements hold their text in t elements."""

from collections.abc import Mapping
from typing import Any, BinaryIO, ClassVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from kgbuild.documents import limits

OLE = b"\xd0\xcf\x11\xe0"
"""How the older office formats and encrypted files begin."""


class Paragraphs:
    """Collects text as XML streams by. A note, text box or cell follows the paragraph that it interrupts."""

    SKIPPED: ClassVar[frozenset[str]] = frozenset()
    CHARACTERS: ClassVar[Mapping[str, str]] = {}

    def __init__(self) -> None:
        self.hidden = False
        self._paragraphs: list[list[str]] = []
        self._open: list[list[str]] = []
        self._tags: list[str] = []
        self._skipping = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._tags.append(name := tag.rpartition("}")[2])
        if self._skipping or name in self.SKIPPED:
            self._skipping += 1
        elif name == "p":
            self._open.append([])
        elif name in self.CHARACTERS:
            self._add(self.CHARACTERS[name])
        else:
            self.note(name, attributes)

    def note(self, name: str, attributes: Mapping[str, str]) -> None:
        """See any other element, to set `hidden`."""

    def end(self, tag: str) -> None:
        name = self._tags.pop()
        if self._skipping:
            self._skipping -= 1
        elif name == "p" and (pieces := self._open.pop()):
            pieces[:] = ["".join(pieces)]

    def data(self, text: str) -> None:
        if not self._skipping and self._tags[-1] == "t":
            self._add(text)

    def _add(self, text: str) -> None:
        if self._open and not self.hidden:
            if not self._open[-1]:
                self._paragraphs.append(self._open[-1])
            self._open[-1].append(text)

    def close(self) -> list[str]:
        return ["".join(pieces) for pieces in self._paragraphs]


class Package:
    def __init__(self, file: BinaryIO, name: str) -> None:
        self._zip, self._name = ZipFile(file), name
        self.parts = self._zip.namelist()
        self._packed = self._unpacked = 0

    def parse(self, part: str, target: Paragraphs | None = None) -> Any:
        """The part's root element, or the target's paragraphs."""
        from lxml import etree

        info = self._zip.getinfo(part)
        # zipfile stops at the declared size, but bounds its memory only for these two methods.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile("it is packed in a way that office programs do not use")
        self._packed, self._unpacked = self._packed + info.compress_size, self._unpacked + info.file_size
        limits.check_ratio(self._name, self._packed, self._unpacked)
        limits.check_size(self._name, self._unpacked)
        if not target and info.file_size > 4 * limits.MIB:
            raise BadZipFile(f"{part} is too large")
        parser = etree.XMLParser(target=target, resolve_entities=False)
        with self._zip.open(info) as file:
            while chunk := file.read(2**16):
                parser.feed(chunk)
        return parser.close()
