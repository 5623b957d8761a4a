"""A graph's nodes and their names, as the table that `--aliases` reads."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import NamedNode

from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.formats import read_graph
from kgbuild.resolution.things.aliases import NO_ALIASES, Aliases
from kgbuild.stores.iri_kinds import base_of, is_statement


class Row(NamedTuple):
    name: str
    node: str
    document: str
    """Set for a node that belongs to one document."""
    mentions: str
    """Of the node, on the row of its label."""
    was: str


def entity_rows(graph: Path, aliases: Aliases = NO_ALIASES) -> Iterator[Row]:
    """The rules given, then a row for each name of each node, the most mentioned first."""
    labels: dict[str, str] = {}
    sources: dict[str, str] = {}
    other_names: dict[str, set[str]] = defaultdict(set)
    mentions: Counter[str] = Counter()
    for subject, predicate, term, _ in read_graph(graph):
        node, value = str(getattr(subject, "value", "")), str(getattr(term, "value", ""))
        if predicate == v.SOURCE:
            sources[node] = value
        elif predicate == v.LABEL and not is_statement(node):
            labels[node] = min(value, labels.get(node, value))
        elif predicate == v.ALT_LABEL:
            other_names[node].add(value)
        elif is_statement(predicate.value):
            mentions.update((node, value) if isinstance(term, NamedNode) else (node,))
        elif isinstance(term, NamedNode) and "resource/" in value and is_statement(node):
            mentions[value] += 1

    for rule in aliases.rules.values():
        yield Row(rule.name, rule.node, rule.document, "", rule.was)
    bases = set(map(base_of, sources))
    nodes = []
    for node in mentions.keys() & labels.keys():
        document = _document(node, bases, sources)
        if document is not None:
            nodes.append((-mentions[node], labels[node], document, node))
    for _, label, document, node in sorted(nodes):
        yield Row(label, label, document, str(mentions[node]), label)
        yield from (Row(name, label, document, "", label) for name in sorted(other_names[node] - {label}))


def _document(node: str, bases: set[str], sources: dict[str, str]) -> str | None:
    """Empty for a shared node. None for a node of one sentence, such as a pronoun, which has no name."""
    for base in bases:
        if node.startswith(f"{base}resource/"):
            return ""
        if node.startswith(f"{base}document/"):
            return sources.get(base + node.removeprefix(base).partition("/resource/")[0])
    return None
