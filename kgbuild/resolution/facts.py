"""Resolved statements. They know nothing of RDF."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from kgbuild.core.statements import Sentence, Statement


class Scope(Enum):
    """How far a name means one thing."""

    GRAPH = auto()  # a name or a general term
    DOCUMENT = auto()  # "the company"
    SENTENCE = auto()  # "she"


@dataclass(frozen=True, slots=True)
class Thing:
    name: str
    scope: Scope

    def __str__(self) -> str:
        return f"{self.scope.name} {self.name}"


@dataclass(frozen=True, slots=True)
class Value:
    """A date or number in XML Schema's spelling, or words that name no thing."""

    text: str
    datatype: Literal["date", "gYearMonth", "gYear", "integer", "decimal"] | None = None

    def __str__(self) -> str:
        return f"{self.datatype or 'text'} {self.text}"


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
    name: str
    text: str
    sentences: list[tuple[Sentence, list[Fact]]]
    """Those that have statements."""
