"""Asserted statements as DBpedia and YAGO would have them."""

from collections.abc import Iterator

from kgbuild.core.statements import Sentence
from kgbuild.resolution.facts import Fact, Thing, Value

_BORN = ("be born in", "be born on", "出生于", "태어나")
_PROPERTIES = {"date": "birthDate", "gYear": "birthYear"}


def aligned(fact: Fact, sentence: Sentence) -> Iterator[tuple[Thing, str, Thing | Value]]:
    """Subject, property IRI and object."""
    if fact.subject and not fact.statement.flags and fact.relation in _BORN:
        for value in (fact.object, *(value for _, value in fact.qualifiers)):
            if isinstance(value, Value) and (name := _PROPERTIES.get(value.datatype or "")):
                yield fact.subject, f"http://dbpedia.org/ontology/{name}", value
