"""The nodes that a document's statements use, each described once."""

from pyoxigraph import Literal, NamedNode

from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.iris import Iris
from kgbuild.resolution.facts import Scope, Thing, Value

Term = NamedNode | Literal
Triple = tuple[NamedNode, NamedNode, Term]
Described = set[str]


class Nodes:
    def __init__(self, iris: Iris, document: NamedNode, described: Described) -> None:
        """`described` holds what earlier documents of the same graph said of the nodes that they share."""
        self.iris, self.document = iris, document
        self.shared, self.local = described, Described()
        self.descriptions: list[Triple] = []
        """Held back until a statement is written, so that Turtle keeps the statement in one block."""

    def relation(self, status: list[str], name: str, lang: str) -> NamedNode:
        plain = self.iris.relation([], name)
        self._label(plain, name, lang)
        if not status:
            return plain
        relation = self.iris.relation(status, name)
        self._label(relation, " ".join([*status, name]), lang, (v.BASE_RELATION, plain))
        return relation

    def qualifier(self, marker: str | None, lang: str) -> NamedNode:
        if not marker or not (node := self.iris.qualifier(marker)):
            return v.CIRCUMSTANCE
        meaning = v.marker_meanings().get(Literal(marker, language=lang))
        meant = [(v.SUB_PROPERTY_OF, meaning)] if meaning else []
        self._label(node, marker, lang, (v.TYPE, v.QUALIFIER), *meant)
        return node

    def argument(self, argument: Thing | Value, sentence: NamedNode, lang: str) -> Term:
        return (
            self.thing(argument, sentence, lang) if isinstance(argument, Thing) else literal(argument, lang)
        )

    def thing(self, thing: Thing, sentence: NamedNode, lang: str) -> NamedNode:
        if thing.scope is Scope.GRAPH:
            node = self.iris.resource(thing.name)
        else:
            owner = self.document if thing.scope is Scope.DOCUMENT else sentence
            node = self.iris.local_resource(owner, thing.name)
        self._label(node, thing.name, lang)
        for name in thing.other_names:
            if self._is_new(node, f"{lang} {name}"):
                self.descriptions.append((node, v.ALT_LABEL, Literal(name, language=lang)))
        return node

    def unstated_subject(self, sentence: NamedNode, position: int) -> NamedNode:
        node = self.iris.unstated_subject(sentence, position)
        self._label(node, "(unstated)", "en", (v.TYPE, v.UNSTATED_SUBJECT))
        return node

    def classify(self, node: NamedNode, name: str, lang: str) -> None:
        kind = self.iris.kind(name)
        if self._is_new(node, f"a {name}"):
            self.descriptions.append((node, v.TYPE, kind))
        self._label(kind, name, lang, (v.TYPE, v.CLASS))

    def _label(self, node: NamedNode, label: str, lang: str, *more: tuple[NamedNode, NamedNode]) -> None:
        """Once in each language."""
        if self._is_new(node, lang):
            self.descriptions += [(node, *pair) for pair in more]
            self.descriptions.append((node, v.LABEL, Literal(label, language=lang)))

    def _is_new(self, node: NamedNode, aspect: str) -> bool:
        iri = node.value
        described = self.local if iri.startswith(self.document.value) else self.shared
        key = f"{iri[len(self.iris.base) :]} {aspect}"
        if key in described:
            return False
        described.add(key)
        return True


def literal(value: Value, lang: str) -> Literal:
    if value.datatype:
        return Literal(value.text, datatype=v.term(f"xsd:{value.datatype}"))
    return Literal(value.text, language=lang)
