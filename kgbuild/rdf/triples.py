"""A document's statements as singleton properties."""

import hashlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pyoxigraph import Literal, NamedNode, Quad

from kgbuild.core.statements import Phrase, Sentence, Statement
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.iris import Iris, document_id
from kgbuild.rdf.nodes import Described, Nodes, Triple, literal
from kgbuild.resolution.alignment import aligned, things_by_name
from kgbuild.resolution.classes import classes
from kgbuild.resolution.facts import Fact, ResolvedDocument, Thing, Value

_DATE_TYPES = ("gYear", "gYearMonth", "date")


@dataclass(frozen=True, slots=True)
class Layout:
    """How a graph is written."""

    iris: Iris = field(default_factory=Iris)
    named_graphs: bool = False
    """Each document is a graph that is whole by itself."""
    direct: bool = False
    """Asserted statements are plain triples as well."""


def quads(documents: Iterable[ResolvedDocument], layout: Layout) -> Iterator[Quad]:
    described = Described()
    for document in documents:
        writer = _DocumentWriter(document, layout, Described() if layout.named_graphs else described)
        graph = writer.node if layout.named_graphs else None
        for triple in writer.triples():
            yield Quad(*triple, graph)


def link_quads(links: Iterable[tuple[str, str]], layout: Layout) -> Iterator[Quad]:
    graph = layout.iris.links() if layout.named_graphs else None
    for name, target in links:
        yield Quad(layout.iris.resource(name), v.SAME_AS, NamedNode(target), graph)


class _DocumentWriter:
    def __init__(self, document: ResolvedDocument, layout: Layout, described: Described) -> None:
        self.document, self.iris, self.direct = document, layout.iris, layout.direct
        self.id = document_id(document)
        self.node = self.iris.document(self.id)
        self.nodes = Nodes(self.iris, self.node, described)
        self.known = things_by_name(document) if self.direct else {}
        self.uses: Counter[NamedNode] = Counter()

    def triples(self) -> Iterator[Triple]:
        yield from self._header()
        for sentence, facts in self.document.sentences:
            node = self.iris.sentence(self.node, sentence.start, sentence.end)
            yield from self._sentence(sentence, node)
            for position, fact in enumerate(facts, 1):
                yield from dict.fromkeys(self._statement(fact, position, sentence, node))
                yield from self.nodes.descriptions
                self.nodes.descriptions.clear()

    def _header(self) -> Iterator[Triple]:
        source = self.document.source
        yield self.node, v.TYPE, v.DOCUMENT
        yield self.node, v.SOURCE, Literal(source.name)
        yield self.node, v.DIGEST, Literal(self._digest())
        if source.title:
            yield self.node, v.TITLE, Literal(source.title)
        if source.url:
            yield self.node, v.URL, NamedNode(source.url)
        if source.date:
            datatype = v.term(f"xsd:{_DATE_TYPES[source.date.count('-')]}")
            yield self.node, v.DATE, Literal(source.date, datatype=datatype)

    def _digest(self) -> str:
        """Of what can change while the document keeps its IRI, so that a load can tell the builds apart."""
        digest = hashlib.sha256(bytes([self.iris.hash_predicates]))
        for _, facts in self.document.sentences:
            digest.update(str([(_confidence(f.statement), _parts(f.statement)) for f in facts]).encode())
        return digest.hexdigest()[:16]

    def _sentence(self, sentence: Sentence, node: NamedNode) -> Iterator[Triple]:
        yield node, v.TYPE, v.OFFSET_BASED_STRING
        yield node, v.ANCHOR_OF, Literal(sentence.text, language=sentence.lang)
        yield node, v.BEGIN_INDEX, Literal(str(sentence.start), datatype=v.NON_NEGATIVE_INTEGER)
        yield node, v.END_INDEX, Literal(str(sentence.end), datatype=v.NON_NEGATIVE_INTEGER)
        if page := bisect_right(self.document.source.page_starts, sentence.start):
            yield node, v.PAGE, Literal(page)
        yield node, v.REFERENCE_CONTEXT, self.node

    def _statement(
        self, fact: Fact, position: int, sentence: Sentence, source: NamedNode
    ) -> Iterator[Triple]:
        statement, lang, nodes = fact.statement, sentence.lang, self.nodes
        # Only what the text asserts gets the plain relation.
        applies = {"reported": fact.speaker, "maybe": statement.uncertain, "not": statement.negated}
        status = [word for word, holds in applies.items() if holds]
        relation = nodes.relation(status, fact.relation, lang)
        self.uses[relation] += 1
        singleton = self.iris.singleton(relation, self.id, self.uses[relation])
        if fact.subject:
            subject = nodes.thing(fact.subject, source, lang)
        else:
            subject = nodes.unstated_subject(source, position)

        yield subject, singleton, nodes.argument(fact.object, source, lang) if fact.object else v.ANONYMOUS
        yield singleton, v.SINGLETON_PROPERTY_OF, relation
        yield singleton, v.LABEL, Literal(f"{' '.join([*status, fact.relation])}#{self.uses[relation]}")
        yield from _words(fact, singleton, lang)
        for marker, value in fact.qualifiers:
            yield singleton, nodes.qualifier(marker, lang), nodes.argument(value, source, lang)
        if statement.negated:
            yield singleton, v.NEGATED, Literal(True)
        if statement.uncertain:
            yield singleton, v.UNCERTAIN, Literal(True)
        if fact.speaker:
            yield singleton, v.SPEAKER, nodes.thing(fact.speaker, source, lang)
        if statement.condition:
            yield singleton, v.CONDITION, Literal(statement.condition.text, language=lang)
        if confidence := _confidence(statement):
            yield singleton, v.CONFIDENCE, Literal(confidence, datatype=v.DECIMAL)
        yield singleton, v.WAS_DERIVED_FROM, source
        for number, (words, amount, unit) in enumerate(_amounts(fact), 1):
            node = self.iris.amount(source, position, number)
            yield singleton, v.AMOUNT, node
            yield node, v.VALUE, literal(amount, lang)
            yield node, v.UNIT, Literal(unit)
            yield node, v.LABEL, Literal(words.text, language=lang)
        if fact.subject and not status:
            yield from self._entailed(fact, subject, relation, sentence, source)

    def _entailed(
        self, fact: Fact, subject: NamedNode, relation: NamedNode, sentence: Sentence, source: NamedNode
    ) -> Iterator[Triple]:
        """What an asserted statement says in plain triples."""
        lang, nodes = sentence.lang, self.nodes
        for name in classes(fact, sentence):
            nodes.classify(subject, name, lang)
        if self.direct:
            if fact.object:
                yield subject, relation, nodes.argument(fact.object, source, lang)
            for thing, iri, value in aligned(fact, sentence, self.known):
                yield nodes.thing(thing, source, lang), NamedNode(iri), nodes.argument(value, source, lang)


def _words(fact: Fact, singleton: NamedNode, lang: str) -> Iterator[Triple]:
    statement = fact.statement
    yield singleton, v.PHRASE, Literal(statement.predicate.text, language=lang)
    for term, words, meant in (
        (v.SUBJECT_PHRASE, statement.subject, fact.subject),
        (v.OBJECT_PHRASE, statement.object, fact.object),
    ):
        if words and meant and words.text != (meant.name if isinstance(meant, Thing) else meant.text):
            yield singleton, term, Literal(words.text, language=lang)
    if parts := _parts(statement):
        yield singleton, v.PARTS, Literal(parts)


def _parts(statement: Statement) -> str:
    return ", ".join(f"{role} {start}-{end}" for role, words in statement.roles for start, end in words.spans)


def _confidence(statement: Statement) -> str | None:
    return None if statement.confidence is None else str(round(statement.confidence, 2))


def _amounts(fact: Fact) -> Iterator[tuple[Phrase, Value, str]]:
    phrases = (fact.statement.object, *(qualifier.value for qualifier in fact.statement.qualifiers))
    for words, value in zip(phrases, (fact.object, *(value for _, value in fact.qualifiers)), strict=True):
        if words and isinstance(value, Value) and value.unit:
            yield words, value, value.unit
