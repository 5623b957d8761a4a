"""Gather what a name may mean: follow redirects, open disambiguation pages, and drop what is no thing."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

from kgbuild.linking.entries import LEADING, Entry, Kind, Source
from kgbuild.linking.sorts import Sort, sorts_of
from kgbuild.linking.spelling import is_iri, key, split_title, terms, title_of

_MOST_HOPS = 12
_PAGE = re.compile(
    r"^(?:Category|Template|File|Portal|Wikipedia|分类|分類|분류|틀):\S|^Lists? of |列表$| 목록$"
    r"|\((?:disambiguation|消歧义|消歧義|동음이의|surname|(?:given )?name)\)$"
)
_PAGE_TYPE = re.compile(
    r"(?:Object |Datatype |Annotation )?Property|Ontology|Node Shape|Q ?(?:4167410|4167836)"
)
_PAGE_DESCRIPTION = re.compile(
    r"(?:may|can)(?: also)? refer to|disambiguation page|Wikimedia (?:category|list)"
    r"|^(?:family|(?:fe)?male given) name$| is an? (?:\w+ )?(?:surname|given name)|消歧[义義]|可以指|동음이의"
)
_DEFINITION = re.compile(r" (?:is|was|are|were) |是")
_VOCABULARY = re.compile(r"dbpedia\.org/(?:ontology|property|datatype|class)/|wikidata\.org/entity/[PL]")
_HOST = re.compile(r"(?:\w+://(?:www\.)?([^/]*))?")
_KNOWN_HOSTS = ("dbpedia.org", "yago-knowledge.org", "wikidata.org", "wikipedia.org")


class Match(IntEnum):
    LISTED = 0  # on the name's disambiguation page
    QUALIFIED = 1  # Mercury (planet)
    ALIAS = 2
    NAME = 3
    REDIRECT = 4


@dataclass(eq=False)
class Candidate:
    iri: str
    base: str
    """Its knowledge base. A node gets at most one link to each."""
    match: Match
    label: str
    """The source's spelling of the name."""
    uses: float
    descriptions: list[str] = field(default_factory=list)
    types: list[str] = field(default_factory=list)

    @cached_property
    def title(self) -> str:
        return title_of(self.iri)

    @cached_property
    def keys(self) -> set[str]:
        return {key(self.title), key(self.label)}

    @cached_property
    def qualifier(self) -> str:
        return split_title(self.label)[1] or split_title(self.title)[1]

    @cached_property
    def name(self) -> str:
        return self.label if self.match > Match.ALIAS else split_title(self.label)[0]

    @cached_property
    def sorts(self) -> Sort:
        kind = self.qualifier if ")" in self.label + self.title or self.qualifier.islower() else ""
        said = (_DEFINITION.split(text, 1)[-1][:100] for text in self.descriptions)
        return sorts_of("; ".join((kind, *self.types))) or sorts_of("; ".join(said))

    @cached_property
    def common(self) -> bool:
        """Whether the source writes the name as a common noun."""
        word = re.compile(rf"\b{re.escape(self.name.lower())}s?\b")
        return self.name.islower() or any(word.search(text) for text in self.descriptions)

    @property
    def from_wikipedia(self) -> bool:
        return self.base.endswith(_KNOWN_HOSTS)

    @property
    def individual(self) -> bool:
        return bool(self.sorts) and not self.common

    @cached_property
    def terms(self) -> set[str]:
        return terms(" ".join((self.title, self.label, *self.descriptions, *self.types)))

    @cached_property
    def qualifier_terms(self) -> set[str]:
        return terms(self.qualifier)


def candidates(names: Collection[str], sources: Sequence[Source]) -> dict[str, list[Candidate]]:
    """All the sources work together: one may hold the labels, and another the redirects."""
    named: dict[str, list[tuple[Entry, str]]] = defaultdict(list)
    for source in sources:
        for name, entries in source.named(names).items():
            named[name] += zip(entries, _bases(entries), strict=True)
    pages = _Pages({entry.iri for pairs in named.values() for entry, _ in pairs}, sources)
    found = {}
    for name, pairs in named.items():
        offered = (c for entry, base in pairs for c in pages.meant(name, entry, base))
        # The best match for each IRI comes last, and stays.
        best = {c.iri: c for c in sorted(offered, key=lambda c: (c.match, c.uses, c.label == name, c.label))}
        found[name] = [best[iri] for iri in sorted(best)]
    return found


def widened(own: list[Candidate], by_other_names: Iterable[list[Candidate]]) -> list[Candidate]:
    """Add what a node's other names mean. These have no standing until a document backs them."""
    others = (replace(c, match=Match.LISTED, uses=0) for found in by_other_names for c in found)
    return list({candidate.iri: candidate for candidate in (*others, *own)}.values())


def _bases(entries: list[Entry]) -> list[str]:
    """Each well-known host is a knowledge base, and so is all the rest of one source."""
    hosts = [found[1] or "" for entry in entries if (found := _HOST.match(entry.iri))]
    home = min((host for host in hosts if not host.endswith(_KNOWN_HOSTS)), default="")
    return [host if host.endswith(_KNOWN_HOSTS) else home for host in hosts]


class _Pages:
    """What the sources say about some IRIs, and about all that those lead to."""

    def __init__(self, iris: set[str], sources: Sequence[Source]) -> None:
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        asked: set[str] = set()
        for _ in range(_MOST_HOPS):
            for source in sources:
                for iri, entries in source.about(iris).items():
                    self._entries[iri] += entries
            asked |= iris
            iris = {to for iri in iris for to in self._values(iri, *LEADING)} - asked
        self._asked = asked

    def meant(self, name: str, entry: Entry, base: str) -> Iterator[Candidate]:
        if not (page := self._followed(entry.iri)):
            return
        if meanings := self._values(page, Kind.MEANING):
            for iri in filter(None, map(self._followed, meanings)):
                yield from self._thing(Candidate(iri, base, Match.LISTED, title_of(iri), 0))
            return
        if key(entry.value) != key(name):
            match = Match.QUALIFIED if split_title(entry.value)[1] else Match.ALIAS
        elif entry.kind is Kind.ALIAS:
            match = Match.ALIAS
        else:
            match = Match.NAME if page == entry.iri else Match.REDIRECT
        if not _PAGE.search(entry.value):
            yield from self._thing(Candidate(page, base, match, entry.value, entry.uses))

    def _followed(self, iri: str) -> str | None:
        """None for a loop."""
        for _ in range(_MOST_HOPS):
            if not (targets := [to for to in self._values(iri, Kind.REDIRECT) if to != iri]):
                return iri if iri in self._asked else None
            iri = targets[0]
        return None

    def _thing(self, candidate: Candidate) -> Iterator[Candidate]:
        candidate.descriptions = self._values(candidate.iri, Kind.DESCRIPTION)
        candidate.types = self._values(candidate.iri, Kind.TYPE)
        if is_iri(candidate.iri) and not (
            _PAGE.search(candidate.title)
            or _VOCABULARY.search(candidate.iri)
            or self._values(candidate.iri, Kind.MEANING)
            or any(map(_PAGE_TYPE.fullmatch, candidate.types))
            or any(_PAGE_DESCRIPTION.search(text[:100]) for text in candidate.descriptions)
        ):
            yield candidate

    def _values(self, iri: str, *kinds: Kind) -> list[str]:
        return sorted({entry.value for entry in self._entries[iri] if entry.kind in kinds})
