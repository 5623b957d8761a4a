"""A document's statements as singleton properties."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, NamedNode, Quad

from kgbuild.core.statements import Sentence
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.iris import Iris, document_id
from kgbuild.resolution.facts import Fact, ResolvedDocument, Scope, Thing, Value

Term = NamedNode | Literal
Triple = tuple[NamedNode, NamedNode, Term]


def quads(documents: Iterable[ResolvedDocument], iris: Iris, named_graphs: bool = False) -> Iterator[Quad]:
    """With `named_graphs`, each document is a graph that is whole by itself."""
    described: set[tuple[str, str]] = set()
    for document in documents:
        writer = _DocumentWriter(document, iris, set() if named_graphs else described)
        graph = writer.node if named_graphs else None
        for triple in writer.triples():
            yield Quad(*triple, graph)


class _DocumentWriter:
    def __init__(self, document: ResolvedDocument, iris: Iris, described: set[tuple[str, str]]) -> None:
        self.document, self.iris = document, iris
        self.id = document_id(document)
        self.node = iris.document(self.id)
        self.uses: Counter[NamedNode] = Counter()
        self.described, self.described_locally = described, set[tuple[str, str]]()
        # Held back until a statement is written, so that Turtle keeps the statement in one block.
        self.descriptions: list[Triple] = []

    def triples(self) -> Iterator[Triple]:
        yield self.node, v.TYPE, v.DOCUMENT
        yield self.node, v.SOURCE, Literal(self.document.source.name)
        for sentence, facts in self.document.sentences:
            node = self.iris.sentence(self.node, sentence.start, sentence.end)
            yield node, v.TYPE, v.OFFSET_BASED_STRING
            yield node, v.ANCHOR_OF, Literal(sentence.text, language=sentence.lang)
            yield node, v.BEGIN_INDEX, Literal(str(sentence.start), datatype=v.NON_NEGATIVE_INTEGER)
            yield node, v.END_INDEX, Literal(str(sentence.end), datatype=v.NON_NEGATIVE_INTEGER)
            yield node, v.REFERENCE_CONTEXT, self.node
            for position, fact in enumerate(facts, 1):
                yield from dict.fromkeys(self._statement(fact, position, sentence, node))
                yield from self.descriptions
                self.descriptions.clear()

    def _statement(
        self, fact: Fact, position: int, sentence: Sentence, source: NamedNode
    ) -> Iterator[Triple]:
        statement, lang = fact.statement, sentence.lang
        relation, name = self._relation(fact, lang)
        self.uses[relation] += 1
        singleton = self.iris.singleton(relation, self.id, self.uses[relation])
        if fact.subject:
            subject = self._thing(fact.subject, source, lang)
        else:
            subject = self.iris.unstated_subject(source, position)
            self._describe(subject, "(unstated)", "en", (v.TYPE, v.UNSTATED_SUBJECT), local=True)

        yield subject, singleton, self._argument(fact.object, source, lang) if fact.object else v.ANONYMOUS
        yield singleton, v.SINGLETON_PROPERTY_OF, relation
        yield singleton, v.LABEL, Literal(f"{name}#{self.uses[relation]}")
        yield singleton, v.PHRASE, Literal(statement.predicate.text, language=lang)
        for marker, value in fact.qualifiers:
            yield singleton, self._qualifier(marker, lang), self._argument(value, source, lang)
        if statement.negated:
            yield singleton, v.NEGATED, Literal(True)
        if statement.uncertain:
            yield singleton, v.UNCERTAIN, Literal(True)
        if fact.speaker:
            yield singleton, v.SPEAKER, self._thing(fact.speaker, source, lang)
        if statement.condition:
            yield singleton, v.CONDITION, Literal(statement.condition.text, language=lang)
        if statement.confidence is not None:
            yield singleton, v.CONFIDENCE, Literal(str(round(statement.confidence, 2)), datatype=v.DECIMAL)
        yield singleton, v.WAS_DERIVED_FROM, source

    def _relation(self, fact: Fact, lang: str) -> tuple[NamedNode, str]:
        """The generic property and its label. Only what the text asserts gets the plain one."""
        applies = {"reported": fact.speaker, "maybe": fact.statement.uncertain, "not": fact.statement.negated}
        status = [word for word, holds in applies.items() if holds]
        plain = self.iris.relation([], fact.relation)
        self._describe(plain, fact.relation, lang)
        if not status:
            return plain, fact.relation
        relation, name = self.iris.relation(status, fact.relation), " ".join([*status, fact.relation])
        self._describe(relation, name, lang, (v.BASE_RELATION, plain))
        return relation, name

    def _qualifier(self, marker: str | None, lang: str) -> NamedNode:
        if not marker or not (node := self.iris.qualifier(marker)):
            return v.CIRCUMSTANCE
        meaning = v.marker_meanings().get(Literal(marker, language=lang))
        self._describe(
            node, marker, lang, (v.TYPE, v.QUALIFIER), *([(v.SUB_PROPERTY_OF, meaning)] if meaning else [])
        )
        return node

    def _argument(self, argument: Thing | Value, sentence: NamedNode, lang: str) -> Term:
        if isinstance(argument, Thing):
            return self._thing(argument, sentence, lang)
        if argument.datatype:
            return Literal(argument.text, datatype=v.term(f"xsd:{argument.datatype}"))
        return Literal(argument.text, language=lang)

    def _thing(self, thing: Thing, sentence: NamedNode, lang: str) -> NamedNode:
        if thing.scope is Scope.GRAPH:
            node = self.iris.resource(thing.name)
        else:
            node = self.iris.local_resource(
                self.node if thing.scope is Scope.DOCUMENT else sentence, thing.name
            )
        self._describe(node, thing.name, lang, local=thing.scope is not Scope.GRAPH)
        return node

    def _describe(
        self, node: NamedNode, label: str, lang: str, *more: tuple[NamedNode, NamedNode], local: bool = False
    ) -> None:
        """Label a node, once in each language."""
        described = self.described_locally if local else self.described
        if (node.value, lang) not in described:
            described.add((node.value, lang))
            self.descriptions += [(node, *pair) for pair in more]
            self.descriptions.append((node, v.LABEL, Literal(label, language=lang)))
