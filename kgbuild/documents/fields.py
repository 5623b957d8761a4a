"""Which fields of a table's rows hold a document's text, id and metadata."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from kgbuild.core.errors import KgbuildError
from kgbuild.documents.document import normalize

# Each is read from the first of its fields that a row has.
TITLE, URL, DATE = (
    (*names, *(f"{parent}.{names[0]}" for parent in ("metadata", "meta")))
    for names in (
        ("title", "headline", "标题", "標題", "제목"),
        ("url", "link"),
        ("date", "published", "published_at", "publish_date", "timestamp", "日期", "날짜"),
    )
)


@dataclass(frozen=True, slots=True)
class Fields:
    text: str | None = None
    """None for the field named "text"."""
    id: str | None = None
    """None for the field named "id", or else the row's number."""
    group: str | None = None
    """The field that names what a review is about."""

    @property
    def text_name(self) -> str:
        return self.text or "text"

    @property
    def id_name(self) -> str:
        return self.id or "id"

    def check(self, name: str, columns: Iterable[str]) -> None:
        """Refuse a table that lacks the text field, or another that was asked for."""
        columns = [column for column in columns if column.strip()]
        asked = {"--text-field": self.text_name, "--id-field": self.id, "--group-field": self.group}
        for option, wanted in asked.items():
            if wanted and {folded(wanted), folded(wanted).split(".")[0]}.isdisjoint(map(folded, columns)):
                shown = ", ".join(repr(column.strip()[:30]) for column in islice(columns, 12)) or "none"
                raise KgbuildError(f"{name} has no field {wanted!r}: it has {shown}. Name one with {option}.")


DEFAULT_FIELDS = Fields()


def folded(name: str) -> str:
    """Spreadsheets and people change a header's case and spacing."""
    return normalize(name).strip().casefold().replace(" ", "_").replace("\xa0", "_")
