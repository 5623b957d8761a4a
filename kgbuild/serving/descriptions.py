"""A resource as RDF."""

from pyoxigraph import NamedNode, Triple

from kgbuild.rdf import vocabulary as v
from kgbuild.serving.mentions import Mention
from kgbuild.stores.interface import Target
from kgbuild.stores.results import Triples

_FOLLOWED = (v.SINGLETON_PROPERTY_OF, v.WAS_DERIVED_FROM, v.REFERENCE_CONTEXT, v.AMOUNT)


def describe(target: Target, node: NamedNode, mentions: list[Mention]) -> Triples:
    """With each statement whole: its bare triple would not tell a fact from a denial."""
    statements = [mention.statement for mention in mentions]
    triples = set(target.match(None, statements))
    wanted, seen = {node, *statements}, set[NamedNode]()
    while wanted:
        found = set(target.match(wanted))
        triples |= found
        seen |= wanted
        wanted = {value for _, predicate, value in found if predicate in _FOLLOWED} - seen
    unnamed = {term for triple in triples for term in triple if isinstance(term, NamedNode)} - seen
    triples.update(target.match(unnamed, [v.LABEL]))
    return Triples("".join(sorted(f"{Triple(*triple)} .\n" for triple in triples)).encode())
