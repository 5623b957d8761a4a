"""Find nodes by name."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from pyoxigraph import Literal, NamedNode

from kgbuild.rdf import vocabulary as v
from kgbuild.stores.interface import NAMING, Target
from kgbuild.stores.iri_kinds import is_thing
from kgbuild.stores.spelling import fold

_LANGUAGES = ("en", "zh", "ko", None)
_SIMILAR = 0.6


@dataclass(frozen=True, slots=True)
class Node:
    iri: str
    label: str
    """The name by which it was found, which may be a skos:altLabel."""
    lang: str | None = None


def find_nodes(target: Target, name: str) -> list[Node]:
    """The nodes with this label or alternative label, whatever its case, width and quotation marks."""
    name = name.encode(errors="replace").decode()
    key = fold(name)
    usual = {name, key, key.title(), key.capitalize(), key.upper()}
    spellings = {Literal(text, language=lang) for text in usual for lang in _LANGUAGES}
    nodes = _nodes(target, spellings)
    if target.has_name_index or not nodes:
        nodes += _nodes(target, {label for label in target.labels(key, True) if fold(label.value) == key})
    return _once(sorted(nodes, key=lambda node: (node.label != name, node.iri, node.label, node.lang or "")))


def search(target: Target, text: str, limit: int = 20) -> list[Node]:
    """Nodes with a name that has `text` at the start of a word. The closest come first."""
    key = fold(text.encode(errors="replace").decode())
    found = {label: fold(label.value) for label in target.labels(key, False)} if key else {}
    ranked = sorted(
        (label for label, folded in found.items() if key in folded),
        key=lambda label: (not found[label].startswith(key), len(found[label]), str(label)),
    )
    nodes: list[Node] = []
    for start in range(0, len(ranked), limit or 1):
        batch = ranked[start : start + limit]
        order = {label.value: place for place, label in enumerate(batch)}
        named = sorted(_nodes(target, batch), key=lambda node: (order[node.label], len(node.iri), node.iri))
        nodes = _once(nodes + named)
        if len(nodes) >= limit:
            break
    return nodes[:limit]


def suggest(target: Target, name: str, limit: int = 5) -> list[str]:
    """Names that hold `name`, or are spelled nearly like it."""
    key = fold(name.encode(errors="replace").decode())
    # A slip at the start of one word leaves the others to go by.
    starts = {key} | {word[: (len(word) + 1) // 2][:4] for word in key.split()[:4]}
    scores = {}
    for label in {label for start in starts if start for label in target.labels(start, False)}:
        folded = fold(label.value)
        score = SequenceMatcher(None, key, folded).ratio() + (_SIMILAR if key in folded else 0)
        if score >= _SIMILAR:
            scores[label] = score
    best = sorted(scores, key=lambda label: (-scores[label], label.value))[: 4 * limit]
    present = {node.label for node in _nodes(target, best)}
    return list(dict.fromkeys(label.value for label in best if label.value in present))[:limit]


def _nodes(target: Target, labels: Iterable[Literal]) -> list[Node]:
    return [
        Node(node.value, label.value, label.language)
        for node, _, label in target.match(None, NAMING, list(labels))
        if isinstance(node, NamedNode) and node != v.ANONYMOUS and is_thing(node.value)
    ]


def _once(nodes: list[Node]) -> list[Node]:
    first: dict[str, Node] = {}
    for node in nodes:
        first.setdefault(node.iri, node)
    return list(first.values())
