"""Resolved statements. They know nothing of RDF."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from kgbuild.core.statements import Sentence, Statement
from kgbuild.documents.document import Document

Datatype = Literal[
    "date",
    "gYearMonth",
    "gYear",
    "integer",
    "decimal",
    "double",
    "nonNegativeInteger",
    "positiveInteger",
    "string",
]


class Scope(Enum):
    """How far a name means one thing."""

    GRAPH = auto()  # a name or a general term
    DOCUMENT = auto()  # "the company"
    SENTENCE = auto()  # "she"


@dataclass(frozen=True, slots=True)
class Thing:
    name: str
    scope: Scope
    other_names: tuple[str, ...] = field(default=(), compare=False)
    """How this mention words it, where that is a name and differs from `name`."""

    def __str__(self) -> str:
        return f"{self.scope.name} {self.name}"


@dataclass(frozen=True, slots=True)
class Value:
    """A date or number in XML Schema's spelling, or words that name no thing."""

    text: str
    datatype: Datatype | None = None
    unit: str | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, (self.datatype or "text", self.text, self.unit)))


@dataclass(frozen=True, slots=True)
class Fact:
    statement: Statement
    subject: Thing | None
    relation: str
    object: Thing | Value | None
    qualifiers: tuple[tuple[str | None, Thing | Value], ...]
    speaker: Thing | None


@dataclass(frozen=True, slots=True)
class ResolvedDocument:
    source: Document
    sentences: list[tuple[Sentence, list[Fact]]]
    """Those that have statements."""
