"""How a document uses each of its shared nodes: all that linking needs to know of it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from kgbuild.linking.spelling import terms
from kgbuild.resolution.facts import Fact, ResolvedDocument, Scope, Thing

_MOST_SENTENCES = 5
_MOST_TERMS = 1000
_LONGEST_NAME = 120


@dataclass(slots=True)
class Usage:
    other_names: set[str] = field(default_factory=set)
    near: set[str] = field(default_factory=set)
    """The terms of its first few sentences."""


@dataclass(frozen=True, slots=True)
class DocumentNames:
    usages: dict[str, Usage]
    topic: frozenset[str]
    """The document's commonest terms."""


def names_in(document: ResolvedDocument) -> DocumentNames:
    usages: dict[str, Usage] = defaultdict(Usage)
    sentences: Counter[str] = Counter()
    topic: Counter[str] = Counter()
    for sentence, facts in document.sentences:
        said = terms(sentence.text)
        topic.update(sorted(said))
        things = [thing for fact in facts for thing in _things(fact)]
        sentences.update({thing.name for thing in things})
        for thing in things:
            usages[thing.name].other_names.update(thing.other_names)
            if sentences[thing.name] <= _MOST_SENTENCES:
                usages[thing.name].near |= said
    return DocumentNames(dict(usages), frozenset(term for term, _ in topic.most_common(_MOST_TERMS)))


def _things(fact: Fact) -> list[Thing]:
    parts = (fact.subject, fact.object, *(value for _, value in fact.qualifiers), fact.speaker)
    return [
        p for p in parts if isinstance(p, Thing) and p.scope is Scope.GRAPH and len(p.name) <= _LONGEST_NAME
    ]
