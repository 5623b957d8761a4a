"""Read statements back from a graph, as plain data."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

from pyoxigraph import Literal, NamedNode

from kgbuild.rdf import vocabulary as v
from kgbuild.stores.interface import Matching
from kgbuild.stores.iri_kinds import is_qualifier

WITHHELD = "(withheld)"
"""Stands for text that `publish --without-text` took out."""

_NUMBERS = {v.term(f"xsd:{name}") for name in ("integer", "decimal", "double")}


@dataclass(frozen=True, slots=True)
class Value:
    """A node or a literal."""

    text: str
    """A node's label, an amount's words, or else the literal."""
    iri: str | None = None
    lang: str | None = None
    datatype: str | None = None
    """Of a date or a number, as an IRI."""
    unit: str | None = None
    number: str | None = None
    """Of an amount."""


@dataclass(frozen=True, slots=True)
class Qualifier:
    marker: str | None
    value: Value


@dataclass(frozen=True, slots=True)
class Part:
    role: str
    start: int
    end: int
    """Offsets in the sentence."""


@dataclass(frozen=True, slots=True)
class Fact:
    iri: str
    subject: Value
    relation: str
    """The plain relation's label, such as "acquire", whatever the status."""
    relation_iri: str
    phrase: str
    object: Value | None
    qualifiers: tuple[Qualifier, ...]
    status: str
    """"asserted", or those of "reported", "conditional", "uncertain" and "negated" that apply."""
    negated: bool
    uncertain: bool
    speaker: Value | None
    condition: str | None
    confidence: float | None
    sentence: str | None
    """None in a graph that was published without its text."""
    sentence_iri: str | None
    lang: str | None
    parts: tuple[Part, ...]
    page: int | None
    document_iri: str | None
    file: str | None
    title: str | None
    url: str | None


def read_facts(target: Matching, statements: Sequence[str]) -> list[Fact]:
    """The statements with these IRIs, in the same order. Any other IRI is left out."""
    nodes = [NamedNode(iri) for iri in statements]
    ends = {statement: (subject, value) for subject, statement, value in target.match(None, nodes, None)}
    graph = _Excerpt(target)
    graph.describe(ends)
    graph.describe(graph.objects("prov:wasDerivedFrom", "kg:amount", "rdf:singletonPropertyOf"))
    graph.describe(graph.objects("nif:referenceContext", "kg:baseRelation"))
    pairs = [*ends.values(), *(pair for node in ends for pair in graph.qualifiers(node))]
    graph.describe([*(node for pair in pairs for node in pair), *graph.objects("kg:speaker")], [v.LABEL])
    return [
        graph.fact(node, *ends[node])
        for node in nodes
        if node in ends and graph.one(node, "rdf:singletonPropertyOf")
    ]


class _Excerpt:
    """The triples around some statements, fetched in a few rounds however many the statements are."""

    def __init__(self, target: Matching) -> None:
        self.target = target
        self.about: defaultdict[Any, dict[NamedNode, set[Any]]] = defaultdict(dict)

    def describe(self, nodes: Iterable[Any], predicates: list[NamedNode] | None = None) -> None:
        wanted = {node for node in nodes if isinstance(node, NamedNode)}
        for node, predicate, value in self.target.match(wanted, predicates, None):
            self.about[node].setdefault(predicate, set()).add(value)

    def objects(self, *names: str) -> list[Any]:
        predicates = [v.term(name) for name in names]
        return [value for said in self.about.values() for each in predicates for value in said.get(each, ())]

    def one(self, node: Any, name: str) -> Any:
        return min(self.about[node].get(v.term(name), ()), key=str, default=None)

    def text(self, node: Any, name: str) -> str | None:
        found = self.one(node, name)
        return None if found is None else str(found.value)

    def label(self, node: NamedNode, lang: str | None) -> Literal:
        labels = self.about[node].get(v.LABEL) or [Literal(node.value)]
        return min(labels, key=lambda label: (label.language != lang, str(label)))

    def qualifiers(self, statement: NamedNode) -> list[tuple[NamedNode, Any]]:
        return [
            (predicate, value)
            for predicate, found in self.about[statement].items()
            if is_qualifier(predicate.value)
            for value in found
        ]

    def fact(self, node: NamedNode, subject: Any, value: Any) -> Fact:
        phrase, sentence = self.one(node, "kg:phrase"), self.one(node, "prov:wasDerivedFrom")
        lang = phrase.language if phrase else None
        generic = self.one(node, "rdf:singletonPropertyOf")
        relation = self.one(generic, "kg:baseRelation") or generic
        document, speaker = self.one(sentence, "nif:referenceContext"), self.one(node, "kg:speaker")
        confidence, page = self.text(node, "kg:confidence"), self.text(sentence, "kg:page")
        negated, uncertain = (
            self.text(node, flag) in ("true", "1") for flag in ("kg:negated", "kg:uncertain")
        )
        condition = self.text(node, "kg:condition")
        status = {"reported": speaker, "conditional": condition, "uncertain": uncertain, "negated": negated}
        amounts = sorted(self.about[node].get(v.AMOUNT, ()), key=str)
        text = self.text(sentence, "nif:anchorOf")

        def read(term: Any) -> Value:
            return self.value(term, lang, amounts)

        whole = read(subject), None if value == v.ANONYMOUS else read(value)
        qualifiers = [
            Qualifier(None if marker == v.CIRCUMSTANCE else self.label(marker, lang).value, read(term))
            for marker, term in sorted(self.qualifiers(node), key=str)
        ]
        qualifiers.sort(key=lambda qualifier: (text or "").find(qualifier.value.text))
        return Fact(
            iri=node.value,
            subject=whole[0],
            relation=self.label(relation, lang).value,
            relation_iri=relation.value,
            phrase=(phrase or self.label(relation, lang)).value,
            object=whole[1],
            qualifiers=tuple(qualifiers),
            status=", ".join(word for word, applies in status.items() if applies) or "asserted",
            negated=negated,
            uncertain=uncertain,
            speaker=read(speaker) if speaker else None,
            condition=condition,
            confidence=float(confidence) if confidence else None,
            sentence=None if text == WITHHELD else text,
            sentence_iri=sentence.value if sentence else None,
            lang=lang,
            parts=_parts(self.text(node, "kg:parts") or ""),
            page=int(page) if page else None,
            document_iri=document.value if document else None,
            file=self.text(document, "dcterms:source"),
            title=self.text(document, "dcterms:title"),
            url=self.text(document, "schema:url"),
        )

    def value(self, term: Any, lang: str | None, amounts: list[NamedNode]) -> Value:
        """An amount is taken off `amounts`, since two may have the same number."""
        if not isinstance(term, Literal):
            label = self.label(term, lang)
            return Value(label.value, term.value, label.language)
        if term.language or term.datatype == v.term("xsd:string"):
            return Value(term.value, lang=term.language)
        text, datatype = _canonical(term), term.datatype.value
        for amount in amounts:
            if (number := self.one(amount, "rdf:value")) and _canonical(number) == text:
                amounts.remove(amount)
                words = self.text(amount, "rdfs:label") or text
                return Value(words, None, lang, datatype, self.text(amount, "kg:unit"), text)
        return Value(text, datatype=datatype)


def _canonical(literal: Literal) -> str:
    """Stores respell numbers, each in its own way."""
    try:
        return f"{Decimal(literal.value).normalize():f}" if literal.datatype in _NUMBERS else literal.value
    except InvalidOperation:
        return literal.value


def _parts(text: str) -> tuple[Part, ...]:
    pieces = (piece.replace("-", " ").split() for piece in text.split(",") if piece)
    return tuple(Part(role, int(start), int(end)) for role, start, end in pieces)
