"""What a thing's picture shows: its closest neighbours, however many it has."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from pyoxigraph import NamedNode

from kgbuild.serving.mentions import Mention
from kgbuild.stores.interface import Target
from kgbuild.stores.statements import Fact, Qualifier, Value, read_facts

_DRAWN = 14


@dataclass(frozen=True, slots=True)
class Edge:
    neighbour: Value
    outgoing: bool
    marker: str | None
    """The preposition that joins the two, if the object does not."""
    fact: Fact


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    left: list[Edge]
    right: list[Edge]
    hidden: int


def neighbourhood(
    target: Target, node: NamedNode, mentions: list[Mention], fame: Mapping[str, int]
) -> Neighbourhood:
    """Those that share most statements with the thing, and then those that lead furthest."""
    shared = Counter(other for mention in mentions for other in mention.others)
    closest = set(sorted(shared, key=lambda other: (-shared[other], -fame.get(other.value, 0)))[:_DRAWN])
    shown: dict[NamedNode, Mention] = {}
    for mention in sorted(mentions, key=lambda mention: (not mention.asserted, mention.outgoing)):
        for other in mention.others:
            if other in closest:
                shown.setdefault(other, mention)
    facts = read_facts(target, [mention.statement.value for mention in shown.values()])
    pairs = zip(shown, facts, strict=True)
    edges = [edge for other, fact in pairs for edge in _edge(node.value, other.value, fact)]
    edges.sort(key=lambda edge: edge.outgoing)
    # What points at the thing is on the left, as far as the sides stay even.
    half = len(edges) // 2
    half += len(edges) % 2 and not edges[half].outgoing
    return Neighbourhood(edges[:half], edges[half:], len(shared) - len(edges))


def _edge(node: str, other: str, fact: Fact) -> list[Edge]:
    """Empty if an edited graph uses the statement for two triples, and the fact is the other one."""
    outgoing = fact.subject.iri == node
    arguments = [*([Qualifier(None, fact.object)] if fact.object else []), *fact.qualifiers]
    ends = [each for each in arguments if each.value.iri == (other if outgoing else node)]
    return [Edge(end.value if outgoing else fact.subject, outgoing, end.marker, fact) for end in ends[:1]]
