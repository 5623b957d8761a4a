"""What a graph says of a thing, with no SPARQL. Every step is a look-up in an index."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pyoxigraph import Literal, NamedNode

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import LANGUAGES, Phrase, Statement
from kgbuild.rdf import vocabulary as v
from kgbuild.stores.interface import Target
from kgbuild.stores.iri_kinds import is_qualifier, is_statement, is_thing
from kgbuild.stores.searching import find_nodes, suggest
from kgbuild.stores.spelling import fold
from kgbuild.stores.statements import Fact, read_facts
from kgbuild.stores.targets import Location, as_target

ROLES = ("subject", "object", "qualifier", "speaker")
_FORMS = {
    "gYear": "[0-9]{4}",
    "gYearMonth": "[0-9]{4}-(0[1-9]|1[0-2])",
    "date": "[0-9]{4}-(0[1-9]|1[0-2])-[0-3][0-9]",
    "integer": "-?[0-9]{1,18}",
    "decimal": r"-?[0-9]{1,18}\.[0-9]{1,18}",
}


@dataclass(frozen=True, slots=True)
class Facts:
    facts: list[Fact]
    total: int
    """How many there are without `limit` and `offset`."""

    def __iter__(self) -> Iterator[Fact]:
        return iter(self.facts)

    def __len__(self) -> int:
        return len(self.facts)


def facts(
    target: Location | Target,
    name: str | None = None,
    *,
    relation: str | None = None,
    object: str | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Facts:
    """The statements that name a thing, given its name or IRI. With only `object`, those with that object."""
    graph = as_target(target)
    wanted = name if name is not None else object
    if wanted is None:
        raise KgbuildError("Give a name, or an object.")
    wanted = wanted.encode(errors="replace").decode()
    nodes: Sequence[str | Literal] = _named(graph, wanted)
    if not nodes and not (nodes := _values(graph, wanted)):
        similar = ", ".join(f'"{each}"' for each in suggest(graph, wanted))
        remedy = f"Did you mean {similar}?" if similar else "Check the spelling, or try one word of the name."
        raise KgbuildError(f'Nothing in the graph is called "{wanted}". {remedy}')
    roles = ROLES if name is not None else ["object"]
    return facts_of(graph, nodes, roles=roles, relation=relation, object=object, limit=limit, offset=offset)


def facts_of(
    target: Target,
    nodes: str | Iterable[str | Literal],
    *,
    roles: Collection[str] = ROLES,
    relation: str | None = None,
    object: str | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Facts:
    """The statements in which the nodes with these IRIs have one of `roles`, by role and then by IRI."""
    given = [nodes] if isinstance(nodes, str) else nodes
    terms = {NamedNode(node) if isinstance(node, str) else node for node in given} - {v.ANONYMOUS}
    found: dict[str, dict[str, Any]] = {role: {} for role in ROLES}
    if "subject" in roles:
        subjects = [term for term in terms if isinstance(term, NamedNode)]
        found["subject"] = {predicate.value: value for _, predicate, value in target.match(subjects)}
    if set(roles) - {"subject"}:
        for subject, predicate, value in target.match(None, None, terms):
            if is_statement(predicate.value):
                found["object"][predicate.value] = value
            elif predicate == v.SPEAKER or is_qualifier(predicate.value):
                found["speaker" if predicate == v.SPEAKER else "qualifier"][subject.value] = None
    ordered = (iri for role in ROLES if role in roles for iri in sorted(found[role]))
    statements = [iri for iri in dict.fromkeys(ordered) if is_statement(iri)]
    if object is not None:
        statements = _with_object(target, statements, found["subject"] | found["object"], object)
    if relation is not None:
        statements = _with_relation(target, statements, relation)
    page = statements[offset : None if limit is None else offset + limit]
    return Facts(read_facts(target, page), len(statements))


def _named(target: Target, name: str) -> list[str]:
    if nodes := find_nodes(target, name):
        return [node.iri for node in nodes]
    # An IRI, as `kgbuild query` shows it or as a query would spell it.
    iri = name.removeprefix("<").removesuffix(">")
    prefix, colon, local = iri.partition(":")
    iri = target.base + iri if not colon else target.prefixes.get(prefix, f"{prefix}:") + local
    try:
        is_node = is_thing(iri) and iri != v.ANONYMOUS.value
        return [iri] if is_node and any(target.match([NamedNode(iri)], [v.LABEL])) else []
    except ValueError:
        return []


def _values(target: Target, text: str) -> list[Literal]:
    """The date or the number that `text` spells, if the graph has it."""
    spelled = [
        Literal(text, datatype=v.term(f"xsd:{kind}"))
        for kind, form in _FORMS.items()
        if re.fullmatch(form, text)
    ]
    return [value for value in spelled if any(target.match(None, None, [value]))]


def _with_object(target: Target, statements: list[str], objects: dict[str, Any], name: str) -> list[str]:
    unknown = [NamedNode(iri) for iri in statements if iri not in objects]
    objects = objects | {statement.value: value for _, statement, value in target.match(None, unknown)}
    nodes, key = set(_named(target, name)), fold(name)

    def is_wanted(value: Any) -> bool:
        return (
            fold(value.value) == key if isinstance(value, Literal) else bool(value) and value.value in nodes
        )

    # An amount's words, such as "$4.5 million".
    valued = [NamedNode(iri) for iri in statements if isinstance(objects.get(iri), Literal)]
    worded = {
        statement.value for statement, _, words in target.match(valued, [v.OBJECT_PHRASE]) if is_wanted(words)
    }
    return [iri for iri in statements if iri in worded or is_wanted(objects.get(iri))]


def _with_relation(target: Target, statements: list[str], name: str) -> list[str]:
    """By the relation's label or the sentence's words, else by the start of a word there, else by lemma."""
    uses: defaultdict[Any, set[str]] = defaultdict(set)
    nodes = [NamedNode(iri) for iri in statements]
    for statement, _, said in target.match(nodes, [v.SINGLETON_PROPERTY_OF, v.PHRASE]):
        uses[said].add(statement.value)
    for link in (v.BASE_RELATION, v.LABEL):
        for relation, _, other in target.match([key for key in uses if isinstance(key, NamedNode)], [link]):
            uses[other] |= uses[relation]
    key = fold(name)
    wordings = [(fold(said.value), using) for said, using in uses.items() if isinstance(said, Literal)]
    start = re.compile(f"(?<![a-z]){re.escape(key)}")
    exact = [using for wording, using in wordings if wording == key]
    near = exact or [using for wording, using in wordings if start.search(wording)]
    if key and not near:
        lemmas = _lemmas(key)
        near = [using for wording, using in wordings if wording in lemmas]
    kept = set[str]().union(*near)
    return [iri for iri in statements if iri in kept]


def _lemmas(words: str) -> set[str]:
    """The label that a relation in these words would get, in each language."""
    from kgbuild.resolution.wording import wording  # slow to import

    stem = re.sub("(?:[았었였는]|습니)?다$", "", re.sub("(?:했|한|합니|했습니)다$", "하", words))
    said = Statement(None, Phrase(stem or words, ()), None)
    return {wording(lang).relation(said) for lang in LANGUAGES}
