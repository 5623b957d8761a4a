"""Sentences and the statements found in them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, final, get_args

Language = Literal["en", "zh", "ko"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

Span = tuple[int, int]
"""`[start, end)` in code points."""

Piece = Span | str
"""A stretch of the sentence, or a word that the sentence lacks."""

_CHINESE_WRAP = re.compile(r"(?<![A-Za-z\s])\s*\n\s*|(?<!\s)\s*\n\s*(?![A-Za-z\s])")


@final
@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    pieces: tuple[Piece, ...]

    def __str__(self) -> str:
        return self.text

    @property
    def spans(self) -> list[Span]:
        return [piece for piece in self.pieces if not isinstance(piece, str)]

    @classmethod
    def cut(cls, sentence: str, pieces: Iterable[Piece], lang: Language) -> "Phrase":
        """The phrase that these pieces of the sentence spell."""
        pieces = tuple(pieces)
        text, previous_end = "", None
        for piece in pieces:
            words = piece if isinstance(piece, str) else sentence[piece[0] : piece[1]]
            touching = not isinstance(piece, str) and piece[0] == previous_end
            if text and not touching and (lang != "zh" or (text[-1] + words[0]).isascii()):
                text += " "
            text += words
            previous_end = None if isinstance(piece, str) else piece[1]
        if lang == "zh":
            text = _CHINESE_WRAP.sub("", text)
        return cls(" ".join(text.split()), pieces)


@dataclass(frozen=True, slots=True)
class Qualifier:
    """A circumstance, such as "in 2009". The marker is its preposition or postposition."""

    marker: Phrase | None
    value: Phrase

    def __str__(self) -> str:
        return f"{self.marker} > {self.value}" if self.marker else f"> {self.value}"


@dataclass(frozen=True, slots=True)
class Statement:
    subject: Phrase | None
    predicate: Phrase
    object: Phrase | None
    qualifiers: tuple[Qualifier, ...] = ()
    negated: bool = False
    uncertain: bool = False
    speaker: Phrase | None = None
    condition: Phrase | None = None
    confidence: float | None = None

    def __str__(self) -> str:
        parts = (self.subject or "_", self.predicate, self.object or "_", *self.qualifiers, *self.flags)
        return " | ".join(map(str, parts))

    @property
    def roles(self) -> list[tuple[str, Phrase]]:
        parts = (
            ("subject", self.subject),
            ("predicate", self.predicate),
            ("object", self.object),
            *(("qualifier", part) for each in self.qualifiers for part in (each.marker, each.value)),
            ("speaker", self.speaker),
            ("condition", self.condition),
        )
        return [(role, part) for role, part in parts if part]

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for _, phrase in self.roles]

    def moved(self, move: Callable[[Span], Span]) -> "Statement":
        """The same statement, with its pieces at other offsets."""

        def at(phrase: Phrase) -> Phrase:
            return Phrase(phrase.text, tuple(p if isinstance(p, str) else move(p) for p in phrase.pieces))

        return replace(
            self,
            subject=self.subject and at(self.subject),
            predicate=at(self.predicate),
            object=self.object and at(self.object),
            qualifiers=tuple(Qualifier(q.marker and at(q.marker), at(q.value)) for q in self.qualifiers),
            speaker=self.speaker and at(self.speaker),
            condition=self.condition and at(self.condition),
        )

    @property
    def flags(self) -> list[str]:
        """Why this is not a plain fact; empty if it is one."""
        applies = {
            "@not": self.negated,
            "@maybe": self.uncertain and not self.condition,
            f"@by {self.speaker}": self.speaker,
            f"@if {self.condition}": self.condition,
        }
        return [flag for flag, holds in applies.items() if holds]


@dataclass(frozen=True, slots=True)
class Sentence:
    lang: str
    """One of `LANGUAGES`, or the code of a language that kgbuild does not extract from."""
    text: str
    statements: tuple[Statement, ...] = ()
    document: str | None = None
    start: int = 0
    """The sentence's offset in its document."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)
