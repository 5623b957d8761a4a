"""Which fields of a table's rows hold a document's text and id."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fields:
    text: str | None = None
    """None for the field named "text"."""
    id: str | None = None
    """None for the field named "id", or else the row's number."""


DEFAULT_FIELDS = Fields()
