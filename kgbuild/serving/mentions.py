"""The statements around a node, in outline: enough to count, sort and draw them without reading them all."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from pyoxigraph import NamedNode

from kgbuild.rdf import vocabulary as v
from kgbuild.stores.interface import Target
from kgbuild.stores.iri_kinds import is_qualifier, is_statement


@dataclass(frozen=True, slots=True)
class Mention:
    statement: NamedNode
    relation: NamedNode
    """The plain relation, whatever the status."""
    asserted: bool
    outgoing: bool
    """Whether the node is the subject."""
    others: tuple[NamedNode, ...]
    """The nodes that the statement joins it to."""


def mentions_of(target: Target, node: NamedNode) -> list[Mention]:
    """Those about it come first. Then they are by document, the one that says most first, and as written."""
    statements = _statements(target, node)
    said: defaultdict[NamedNode, Any] = defaultdict(dict)
    qualifiers = defaultdict(set)
    for statement, predicate, value in target.match(statements):
        said[statement][predicate] = value
        if is_qualifier(predicate.value):
            qualifiers[statement].add(value)
    generics = {said[each].get(v.SINGLETON_PROPERTY_OF, each) for each in statements}
    plain = {generic: base for generic, _, base in target.match(generics, [v.BASE_RELATION])}

    mentions, places = [], {}
    for subject, statement, value in set(target.match(None, statements)):
        if generic := said[statement].get(v.SINGLETON_PROPERTY_OF):
            arguments = [value, *sorted(qualifiers[statement], key=str)]
            joined = arguments if subject == node else [subject] if node in arguments else []
            others = tuple(n for n in joined if isinstance(n, NamedNode) and n not in (node, v.ANONYMOUS))
            relation = plain.get(generic, generic)
            mentions.append(Mention(statement, relation, relation == generic, subject == node, others))
            places[statement] = said[statement].get(v.WAS_DERIVED_FROM, statement).value.rpartition("/")
    sizes = Counter(document for document, _, _ in places.values())

    def order(mention: Mention) -> tuple[Any, ...]:
        document, _, offsets = places[mention.statement]
        start = offsets.partition("-")[0].zfill(12)
        return not mention.outgoing, -sizes[document], document, start, mention.statement.value

    return sorted(mentions, key=order)


def _statements(target: Target, node: NamedNode) -> set[NamedNode]:
    """A document's come through its sentences, and a relation's through its denied and other forms too."""
    if node == v.ANONYMOUS:
        return set()
    parts = {part for part, _, _ in target.match(None, [v.REFERENCE_CONTEXT, v.BASE_RELATION], [node])}
    found = {node, *(predicate for _, predicate, _ in target.match([node]))}
    for subject, predicate, _ in target.match(None, None, [node, *parts]):
        found |= {subject, predicate}
    return {each for each in found if is_statement(each.value)}
