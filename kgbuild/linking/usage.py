"""How a document uses each of its shared nodes: all that linking needs to know of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from kgbuild.core.statements import Phrase
from kgbuild.linking.sorts import Sort, sort_of_object, sort_of_subject, sorts_of
from kgbuild.linking.spelling import HAN, is_word, key, terms
from kgbuild.resolution.facts import Fact, ResolvedDocument, Scope, Thing

_MOST_SENTENCES = 5
_MOST_TERMS = 1000
_SHORT_DOCUMENT = 30  # terms; all of it is near

# Anything longer, or with a sentence's end in it, is no name, and must not be sent to an endpoint.
_NAME = re.compile(r"(?!.*[。；;])(?!(?:\S+ ){12})(?!.*[㐀-鿿]{25}).{2,120}")
_COPULA = ("be", "是", "为", "為", "이다")
_DESCRIBING = re.compile(
    r"(?:be|是|为|為|이다|位[于於]|(?:be|lie|be located) in)$|be (?:an? |the )?\w+(?<!ed)(?<!ing) (?:of|at)$"
)
_PREPOSITION = re.compile(r" (?:of|in|from|by|on|at|for|with|that|which|who)\b")
_PERSONAL = ("he", "she", "him", "他", "她", "그녀")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Miss|Dr|Prof|Professor|Sir|Judge|Senator|President|Coach)\.? $")
_FULL_NAME = re.compile(r"\b([A-Z]\w+) (?=(?:[A-Z]\. )?([A-Z]\w+)\b)")
_AFTER_DOT = re.compile("[·•‧]([㐀-鿿]{2,8})")
_WORD_BEFORE = re.compile(
    r"(?:\b(?:the|a|an|his|her|its|their) (?:\S+ )?[a-z]+ |[㐀-鿿가-힣]{2}(?= ?[《〈]))[\"“'‘ 《〈]*$"
)
_NAME_AFTER = re.compile(r"(?:, | \(| in )((?:[A-Z][\w.]* ?){1,3})(?!.{0,30}\b(?:and|or) [A-Z])")


@dataclass(slots=True)
class Usage:
    other_names: set[str] = field(default_factory=set)
    attached: set[str] = field(default_factory=set)
    """The terms that stand against it: "the film X", "X, Texas"."""
    near: set[str] = field(default_factory=set)
    """The terms of its first few sentences."""
    endings: set[str] = field(default_factory=set)
    """How its title might go on: " (film)", ", Texas"."""
    sorts: Sort = Sort.UNKNOWN
    surname: bool = False


@dataclass(frozen=True, slots=True)
class DocumentNames:
    usages: dict[str, Usage]
    topic: frozenset[str]
    """The document's commonest terms."""


def names_in(document: ResolvedDocument) -> DocumentNames:
    usages: dict[str, Usage] = defaultdict(Usage)
    sentences: Counter[str] = Counter()
    topic: Counter[str] = Counter()
    subjects = set()
    for sentence, facts in document.sentences:
        said, here = terms(sentence.text), set()
        topic.update(sorted(said))
        for fact in facts:
            for thing, phrase, sort in _arguments(fact):
                here.add(thing.name)
                usage = usages[thing.name]
                usage.sorts |= sort
                usage.other_names.update(filter(_NAME.fullmatch, thing.other_names))
                _read_around(usage, thing.name, phrase, sentence.text)
                if thing is fact.subject:
                    subjects.add(thing.name)
                    _read_kind(usage, fact)
        sentences.update(here)
        for name in here:
            if sentences[name] <= _MOST_SENTENCES:
                usages[name].near |= said
    if len(topic) <= _SHORT_DOCUMENT:
        for usage in usages.values():
            usage.near.update(topic)
    for name in _surnames(document.source.text, subjects):
        usages[name].surname |= Sort.PLACE not in usages[name].sorts
    return DocumentNames(dict(usages), frozenset(term for term, _ in topic.most_common(_MOST_TERMS)))


def _surnames(text: str, names: set[str]) -> set[str]:
    """Those that end a longer name somewhere in the text: Neah Evans, 拉希姆·斯特林."""
    found = {last for first, last in _FULL_NAME.findall(text) if last in names and not is_word(first)}
    return found | (names & {run[:end] for run in _AFTER_DOT.findall(text) for end in range(2, len(run) + 1)})


def lookups(name: str, usage: Usage) -> set[str]:
    """What else to look a node up by. An endpoint cannot find "Mercury (planet)" from "Mercury"."""
    return {*fuller_names(name, usage), *(name + ending for ending in usage.endings if not name.islower())}


def fuller_names(name: str, usage: Usage) -> list[str]:
    """The other names worth looking up: a surname or an acronym would only bring strangers."""
    return [other for other in usage.other_names if key(other) not in key(name) and not other.isupper()]


def _arguments(fact: Fact) -> Iterator[tuple[Thing, Phrase, Sort]]:
    said = fact.statement
    parts = (
        (fact.subject, said.subject, sort_of_subject(fact.relation)),
        (fact.object, said.object, sort_of_object(fact.relation)),
        (fact.speaker, said.speaker, Sort.UNKNOWN),
        *(
            (node, qualifier.value, sort_of_object(f"{fact.relation} {marker}"))
            for (marker, node), qualifier in zip(fact.qualifiers, said.qualifiers, strict=True)
        ),
    )
    for node, phrase, sort in parts:
        if isinstance(node, Thing) and node.scope is Scope.GRAPH and _NAME.fullmatch(node.name):
            yield node, phrase or Phrase("", ()), sort


def _read_around(usage: Usage, name: str, phrase: Phrase, sentence: str) -> None:
    if phrase.text.lower() in _PERSONAL:
        usage.sorts |= Sort.PERSON
    if not phrase.spans or (start := sentence.find(name, phrase.spans[0][0], phrase.spans[-1][1])) < 0:
        return
    before = sentence[max(start - 40, 0) : start]
    if _TITLE.search(before):
        usage.sorts |= Sort.PERSON
        usage.surname = " " not in name
    if (kind := _WORD_BEFORE.search(before)) and sorts_of(noun := kind[0].strip("\"“'‘ 《〈").split()[-1]):
        usage.attached |= terms(noun)
        usage.endings.add(f" ({noun})")
    if after := _NAME_AFTER.match(sentence, start + len(name)):
        usage.attached |= terms(after[1])
        usage.endings.add(f", {after[1].rstrip('. ')}")


def _read_kind(usage: Usage, fact: Fact) -> None:
    """What the subject is, and where: "is a city in Texas", "is a professor at", "lies in"."""
    said = fact.statement
    if said.negated or not said.object or not _DESCRIBING.match(fact.relation):
        return
    whole = " ".join(map(str, (said.predicate, said.object, *(f"in {q.value}" for q in said.qualifiers))))
    usage.attached |= terms(whole)
    usage.endings.update(f", {place.rstrip('. ')}" for place in _NAME_AFTER.findall(whole))
    kind = _PREPOSITION.split(said.object.text if fact.relation in _COPULA else fact.relation)[0]
    usage.sorts |= sorts_of(kind)
    if fact.relation in _COPULA:
        usage.endings.add(f" ({kind[-2:] if HAN.search(kind) else kind.split()[-1]})")
