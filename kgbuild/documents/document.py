"""A document's text, in the one form that all offsets count in."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
_LINE_END = re.compile("\r\n?")


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    text: str
    given: str
    """The text before `normalize`, with the same lines."""
    title: str | None = None
    url: str | None = None
    """A valid http or https IRI."""
    date: str | None = None
    """As 2009, 2009-10 or 2009-10-09."""
    page_starts: tuple[int, ...] = ()
    """The offset in `text` of each page, for a format that has pages."""
    share: float = field(default=1.0, compare=False)
    """Of its file, for `Report.files_done`: less than 1 for a table's row."""
    group: str | None = field(default=None, compare=False)
    """A row's value of `Fields.group`."""

    @classmethod
    def of(cls, name: str, text: str) -> "Document":
        given = _LINE_END.sub("\n", text.removeprefix("\ufeff"))
        return cls(name, normalize(given), given)

    @classmethod
    def of_paragraphs(cls, name: str, paragraphs: Iterable[str]) -> "Document":
        """No sentence crosses the blank line that this puts between them."""
        visible = (_INVISIBLE.sub("", paragraph).strip() for paragraph in paragraphs)
        return cls.of(name, "\n\n".join(filter(None, visible)))


def normalize(text: str) -> str:
    return unicodedata.normalize("NFC", _FORBIDDEN_IN_XML.sub(" ", text))
