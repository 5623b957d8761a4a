"""How names become IRIs."""

import hashlib
import re
from dataclasses import dataclass
from urllib.parse import quote

from pyoxigraph import NamedNode

from kgbuild.core.errors import KgbuildError
from kgbuild.resolution.facts import ResolvedDocument

DEFAULT_BASE = "http://example.org/kg/"

# With these two, every IRI stays within 500 characters.
_LONGEST_BASE = 140
_LONGEST_NAME = 280

# What DBpedia encodes, then what RFC 3987 forbids: private use, non-characters, and direction marks.
_ENCODED = re.compile(
    r'["#%<>?\[\\\]^`{|}\x00-\x1f\x7f-\x9f'
    r"\ue000-\uf8ff\ufdd0-\ufdef\ufff0-\uffff\U000e0000-\U0010ffff\u200e\u200f\u202a-\u202e"
    + "".join(rf"\U{plane:04x}fffe\U{plane:04x}ffff" for plane in range(1, 14))
    + r"]|(?<![^/])\.(?=\.?(?:/|$))"  # parsers would resolve a "." or ".." segment away
)
# A predicate must end in an XML name, or RDF/XML cannot hold it.
_NOT_IN_XML_NAME = re.compile("[^a-z0-9à-öø-ÿ一-龥가-힣]+")


def document_id(document: ResolvedDocument) -> str:
    """A hash of all that the document's IRIs stand for, so that none of them ever changes its meaning."""
    source = document.source
    known = filter(None, (source.title, source.url, source.date, source.page_starts))
    digest = hashlib.sha256("\0".join([source.name, source.text, *map(str, known)]).encode())
    for sentence, facts in document.sentences:
        for fact in facts:
            said = (sentence.start, sentence.end, sentence.lang, fact.statement, fact.relation, fact.speaker)
            parts = (*said, fact.subject, fact.object, *(part for pair in fact.qualifiers for part in pair))
            digest.update("".join(f"\0{part}" for part in parts).encode())
    return "d" + digest.hexdigest()[:16]


def spell(name: str) -> str:
    spelled = _ENCODED.sub(lambda found: quote(found[0]).replace(".", "%2E"), "_".join(name.split()))
    if len(spelled) <= _LONGEST_NAME:
        return spelled
    kept = re.sub(r"(?:%[0-9A-F]{0,2})+$", "", spelled[: _LONGEST_NAME - 17])
    return f"{kept}_{hashlib.sha256(name.encode()).hexdigest()[:16]}"


def _segment(name: str) -> str:
    return spell(name.replace("/", " "))


@dataclass(frozen=True, slots=True)
class Iris:
    base: str = DEFAULT_BASE
    hash_predicates: bool = False

    def __post_init__(self) -> None:
        try:
            NamedNode(self.base)
        except ValueError as fault:
            raise KgbuildError(
                f"The base {self.base!r} is no IRI: {fault}. Give one like {DEFAULT_BASE}"
            ) from None
        if re.search("[#?]", self.base) or len(self.base) > _LONGEST_BASE:
            raise KgbuildError(f"The base must have no # or ?, and at most {_LONGEST_BASE} characters.")
        if not self.base.endswith(("/", ":")):
            object.__setattr__(self, "base", self.base + "/")

    def resource(self, name: str) -> NamedNode:
        return NamedNode(f"{self.base}resource/{spell(name)}")

    def local_resource(self, owner: NamedNode, name: str) -> NamedNode:
        """A node that only one document or sentence can refer to."""
        return NamedNode(f"{owner.value}/resource/{spell(name)}")

    def unstated_subject(self, sentence: NamedNode, number: int) -> NamedNode:
        return NamedNode(f"{sentence.value}/unstated-{number}")

    def amount(self, sentence: NamedNode, statement: int, number: int) -> NamedNode:
        return NamedNode(f"{sentence.value}/amount-{statement}-{number}")

    def kind(self, name: str) -> NamedNode:
        return NamedNode(f"{self.base}class/{_segment(name)}")

    def links(self) -> NamedNode:
        """The named graph of the links to other data sets, which belong to no one document."""
        return NamedNode(f"{self.base}links")

    def relation(self, status: list[str], name: str) -> NamedNode:
        return NamedNode(f"{self.base}relation/{'/'.join([*status, _segment(name)])}")

    def singleton(self, relation: NamedNode, document: str, number: int) -> NamedNode:
        if self.hash_predicates:
            path = relation.value.removeprefix(f"{self.base}relation/")
            return NamedNode(f"{self.base}relation/{document}/{path}#{number}")
        return NamedNode(f"{relation.value}/{document}-{number}")

    def qualifier(self, marker: str) -> NamedNode | None:
        """None for a marker with no letter, such as a bracket."""
        name = _NOT_IN_XML_NAME.sub("_", marker.lower()).lstrip("_0123456789").rstrip("_")
        return NamedNode(f"{self.base}qualifier/{spell(name)}") if name else None

    def document(self, document: str) -> NamedNode:
        return NamedNode(f"{self.base}document/{document}")

    def sentence(self, document: NamedNode, start: int, end: int) -> NamedNode:
        return NamedNode(f"{document.value}/{start}-{end}")
