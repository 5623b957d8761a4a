"""What a phrase's own words tell of the thing that it stands for."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple

from kgbuild.core.statements import Sentence, Span, Statement

Kinds = int
"""What a thing may be, as a set of bits. Evidence takes bits away."""
PERSON, GROUP, PLACE, OTHER = 1, 2, 4, 8
ANY = PERSON | GROUP | PLACE | OTHER
AGENT = ANY & ~OTHER
NO_PERSON = ANY & ~PERSON

Gender = Literal["male", "female"]


class Form(Enum):
    NAME = auto()
    TERM = auto()  # "pumps"
    SURNAME = auto()  # "Ms. Ortiz": a name that only its document can complete
    DESCRIPTION = auto()  # "the company", "his father"
    PRONOUN = auto()  # "she"
    REFLEXIVE = auto()
    SPEAKER = auto()  # "I"
    HEARER = auto()  # "you"
    VAGUE = auto()  # "we", "someone", and "it" in "it rains"


class Short(NamedTuple):
    """A shorter name that a thing goes by, if it is of this kind."""

    name: str
    kind: Kinds
    needs_proof: bool = False
    """Whether one of the two names must be known to be of the kind, not only able to be."""
    is_first_word: bool = False
    """A given name, or the maker in "Microsoft Azure": the long name must be known to be a person's."""


@dataclass(frozen=True, slots=True)
class Mention:
    name: str
    form: Form
    kind: Kinds = ANY
    gender: Gender | None = None
    plural: bool = False
    head: str = ""
    """The noun that says what it is: "company" for "the firm" and for "Norvik Ltd."."""
    written: str = ""
    """The name as it stands, where `name` leaves out a title or spells it otherwise."""
    bare: str = ""
    """What is left without the title or the modifiers that `name` keeps."""
    plainer: str = ""
    """A name that is as complete: without "Inc.", or without a middle name."""
    shorts: tuple[Short, ...] = ()
    is_place_name: bool = False
    points_back: bool = False
    """Whether a description is only a pointer and its head."""
    indefinite: bool = False
    """Whether it brings up one thing of a kind, as "a plant" does."""
    equative: bool = False
    """Whether a pronoun stands before "was a", where it may stand for a whole event."""
    owner: "Mention | None" = None
    """The pronoun in "his father"."""

    @property
    def may_be_name(self) -> bool:
        """Whether a term has the shape of a person's name, in a script without capitals."""
        return self.form is Form.TERM and bool(self.shorts)


class Setting(NamedTuple):
    """Where a phrase stands."""

    sentence: str
    start: int
    end: int
    kind: Kinds = ANY
    """What its verb or preposition allows."""

    @property
    def before(self) -> str:
        return self.sentence[max(self.start - 24, 0) : self.start]

    @property
    def after(self) -> str:
        return self.sentence[self.end : self.end + 120]


class Evidence:
    """What a predicate or marker tells of an argument. The first pattern that is found decides."""

    def __init__(self, *patterns: tuple[str, Kinds]) -> None:
        self.patterns = [(re.compile(pattern), kind) for pattern, kind in patterns]
        self.kind = lru_cache(maxsize=2**14)(self._kind)

    def _kind(self, words: str) -> Kinds:
        return next((kind for pattern, kind in self.patterns if pattern.search(words)), ANY)


class Reader(ABC):
    """Reads one document's phrases. Each language's `things` module has a subclass called `Things`."""

    of_subject: ClassVar[Evidence]
    of_object: ClassVar[Evidence]
    of_qualifier: ClassVar[Evidence]
    company: ClassVar[str]
    """The head of every word for a firm."""
    copula: ClassVar[re.Pattern[str]]
    naming: ClassVar[re.Pattern[str]]
    """A predicate whose object is another name of its subject."""
    saying: ClassVar[re.Pattern[str]]
    addressing: ClassVar[re.Pattern[str]]
    """The predicate or marker before a person who is spoken to."""
    kinship: ClassVar[re.Pattern[str]]
    stated_alias: ClassVar[re.Pattern[str]]
    """Matches what follows a name, if that may give another: its groups are `announcement` and `alias`."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:  # noqa: B027
        """A reader may learn from all of the document's sentences in its language."""

    @abstractmethod
    def read(self, words: str, setting: Setting) -> Mention:
        """`words` are in their plain spelling, and not in quotation marks."""

    @abstractmethod
    def is_alias(self, thing: Mention, alias: Mention, announcement: str) -> bool:
        """`announcement` is what stands between the two, such as "also known as". Brackets need none."""

    def names_in(self, text: str) -> Iterable[tuple[Span, Kinds]]:
        """The names that the script sets off, and personal pronouns, even where no statement has them."""
        return ()

    def is_a(self, words: str, head: str) -> bool:
        """Whether a phrase ends in the noun."""
        return words.endswith(head)

    def class_in(self, predicate: str) -> str:
        """The noun phrase within a predicate such as "is a town in"."""
        return ""

    def is_clause(self, statement: Statement, sentence: Sentence) -> bool:
        """An apposition or a title is none."""
        return not isinstance(statement.predicate.pieces[0], str)

    def continues_subject(self, statement: Statement, sentence: Sentence) -> bool:
        """Whether a statement without a subject leaves out the one that went before."""
        return False
