"""The words of many sentences as columns of numbers, so that features come from array arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from operator import attrgetter

import numpy as np
import numpy.typing as npt

from kgbuild.extraction.srdf.forest import Bytes
from kgbuild.extraction.srdf.words import Kind, Word

Indices = npt.NDArray[np.intp]
Flags = npt.NDArray[np.bool_]

CATEGORIES = (
    "tag",
    "first_tag",
    "marker",
    "particle_tag",
    "ending",
    "ending_tag",
    "after",
    "noun",
    "verb",
    "syllable",
)
PROFILE = ("object", "에", "로", "와", "quote", "subject")
"""How often raw text has each of these just before a verb, or as a noun's own particle."""
UNSEEN = 254


def categories(word: Word) -> tuple[str, ...]:
    noun, verb = ("", word.lemma) if word.kind == Kind.VERB else (word.lemma, "")
    tags = (word.tag, word.first_tag, word.marker, word.particle_tag, word.ending, word.ending_tag)
    return (*tags, word.after, noun, verb, noun[-1:])


def profile_key(word: Word) -> str:
    return word.lemma + "다" if word.kind == Kind.VERB else word.lemma


@dataclass(frozen=True)
class Lexicon:
    values: dict[str, list[str]]
    """Per category: its common values. Code 0 is any other."""
    profiles: dict[str, list[int]]

    @cached_property
    def codes(self) -> dict[str, dict[str, int]]:
        return {name: {value: code for code, value in enumerate(self.values[name], 1)} for name in CATEGORIES}


class Table:
    """The words of many sentences, end to end, as columns."""

    def __init__(self, sentences: Sequence[Sequence[Word]], lexicon: Lexicon) -> None:
        self.words = words = [word for sentence in sentences for word in sentence]
        lengths = np.array([len(sentence) for sentence in sentences], dtype=np.intp)
        self.offsets = np.cumsum(lengths) - lengths
        self.index = index = np.arange(len(words))
        self.sentence = np.repeat(np.arange(len(sentences)), lengths)
        self.begin = self.offsets[self.sentence]
        self.end = self.begin + lengths[self.sentence]

        self._codes = lexicon.codes
        self.column = {
            name: np.fromiter(map(self._codes[name].get, values, repeat(0)), np.uint8)
            for name, values in zip(CATEGORIES, zip(*map(categories, words), strict=True), strict=True)
        }
        numbers = attrgetter(
            "kind", "first", "last", "quoted", "negated", "uncertain", "start", "content_end"
        )
        self.kind, first, last, self.quoted, self.negated, self.uncertain, start, end = np.array(
            [numbers(w) for w in words]
        ).T
        self.size = end - start
        self.is_marker = first < 0
        self.first = np.where(self.is_marker, index, first + self.begin)
        self.last = np.where(self.is_marker, index, last + self.begin)
        self.opens_quote, self.has_aside, self.past, self.comma = np.array(
            [(bool(w.before), bool(w.aside), "었" in w.helpers, bool(w.after.strip('".'))) for w in words]
        ).T
        unseen = [UNSEEN] * len(PROFILE)
        self.profile = np.array([lexicon.profiles.get(profile_key(word), unseen) for word in words]).T
        self.previous, self.next = np.maximum(index - 1, self.begin), np.minimum(index + 1, self.end - 1)

        self.opens_chunk = (self.first == index) & ~self.is_marker
        self.is_verb = ((self.kind == Kind.VERB) | (self.kind == Kind.COPULA)) & self.opens_chunk
        self.is_noun = (self.kind == Kind.NOUN) & self.opens_chunk
        self.is_bare = self.is_noun & self.has("marker", "") & ~self.comma
        self.is_conjunct = self.is_noun & (
            self.has("marker", "와", "과", "나", "이나", "랑", "하고")
            | (self.has("marker", "") & (self.comma | self.has("noun", "및", "또는", "그리고")[self.next]))
        )
        self.adnominal = self.is_verb & self.has("ending_tag", "ETM")[self.last]
        self.quotative = (
            self.is_verb
            & (
                self.has("ending", "다고", "라고", "ᆫ다고", "는다고", "다며", "라며")
                | self.has("particle_tag", "JKQ")
            )[self.last]
        )
        self.nominative = self.is_noun & self.has("marker", "이", "가", "께서")
        self.topic = self.is_noun & self.has("marker", "은", "는", "도")
        self.accusative = self.is_noun & self.has("marker", "을", "를")
        self.oblique = (
            self.is_noun & ~self.has("marker", "", "의") & ~(self.nominative | self.topic | self.accusative)
        )
        self.proper = self.has("tag", "NNP", "SL")
        self.next_verb = self.following(self.is_verb, index + 1)
        self.main_verb = self.following(self.is_verb & ~self.adnominal, index + 1)
        # Where a noun's compound, and then its whole phrase, ends: the particle there gives its role.
        self.compound_end = self.following(~self.is_bare & (self.kind != Kind.DETERMINER), index)
        open_noun = self.is_bare | self.is_conjunct | self.has("marker", "의") | self.has("tag", "MM", "MAJ")
        self.phrase_end = self.following(~open_noun, index)

    def has(self, category: str, *values: str) -> Flags:
        wanted = np.zeros(256, dtype=np.bool_)
        wanted[[self._codes[category].get(value, 255) for value in values]] = True
        return wanted[self.column[category]]

    def following(self, flags: Flags, start: Indices) -> Indices:
        """The first flagged word from each start on, or else the sentence's last word."""
        flagged = np.append(np.flatnonzero(flags), len(flags))
        return np.asarray(np.minimum(flagged[np.searchsorted(flagged, start)], self.end - 1))

    def at(self, rows: Indices, *names: str) -> list[Bytes]:
        return [self.column[name][rows] for name in names]

    def between(self, left: Indices, right: Indices, *flags: Flags) -> list[Indices]:
        """How many words strictly between each pair have each flag."""
        counts = np.zeros((len(flags), len(self.words) + 1), dtype=np.intp)
        np.cumsum(flags, axis=1, out=counts[:, 1:])
        return list(counts.take(right, axis=1) - counts.take(np.minimum(left + 1, right), axis=1))
