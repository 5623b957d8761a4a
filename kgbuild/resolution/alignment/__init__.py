"""Asserted facts as DBpedia and YAGO would have them. A wrong triple is worse than none."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from types import MappingProxyType

from kgbuild.core.statements import Sentence
from kgbuild.resolution.alignment import literals
from kgbuild.resolution.alignment.kinds import is_a, mention
from kgbuild.resolution.alignment.readings import Filler, fillers, language
from kgbuild.resolution.alignment.table import Rule, rules_by_wording
from kgbuild.resolution.facts import Fact, ResolvedDocument, Scope, Thing, Value
from kgbuild.resolution.things.mentions import Form
from kgbuild.resolution.values import parse_value

Triple = tuple[Thing, str, Thing | Value]
_TO_A_NUMBER = re.compile(r" ?[-–—~－] ?\d")
_LONGEST_PHRASE = 120
# A plain triple carries no confidence to filter by, and below this a third of them are wrong.
_LEAST_CONFIDENCE = 0.4


def things_by_name(document: ResolvedDocument) -> dict[str, Thing]:
    """For `aligned`, which must give "Ortiz's husband" the node that Ortiz has in the document."""
    facts = (fact for _, stated in document.sentences for fact in stated)
    things = (f.meaning for fact in facts for f in fillers(fact) if isinstance(f.meaning, Thing))
    return {name: thing for thing in things for name in (thing.name, *thing.other_names)}


def aligned(
    fact: Fact, sentence: Sentence, known: Mapping[str, Thing] = MappingProxyType({})
) -> Iterator[Triple]:
    """Subject, property IRI and object."""
    if not fact.subject or fact.statement.flags or _is_doubtful(fact):
        return
    words, table, found = language(sentence.lang), rules_by_wording(sentence.lang), list[Triple]()
    for verb, filled in words.readings(fact.relation, fillers(fact)):
        for rule in table.get(verb, ()):
            if not (rule.row.tense == "now" and words.is_over(fact, sentence)):
                found += _triples(rule, filled, sentence, known)
    yield from dict.fromkeys(found)


def _is_doubtful(fact: Fact) -> bool:
    return fact.statement.confidence is not None and fact.statement.confidence < _LEAST_CONFIDENCE


def _triples(
    rule: Rule, filled: list[Filler], sentence: Sentence, known: Mapping[str, Thing]
) -> Iterator[Triple]:
    # "Norvik opened a plant in 1990" does not say when Norvik opened.
    if "object" not in rule.subject_slots + rule.object_slots and any(f.slot == "object" for f in filled):
        return

    row = rule.row
    if row.tense == "end":
        filled = [each for each in filled if not _opens_a_range(each.words, sentence.text)]

    def fitting(slots: tuple[str, ...], kind: str) -> list[Thing | Value]:
        meanings = (_meaning(each, kind, sentence, known) for each in filled if each.slot in slots)
        return [meaning for meaning in meanings if meaning]

    subjects = fitting(rule.subject_slots, row.subject_kind)
    objects = fitting(rule.object_slots, row.object_kind)
    for subject, to, (iri, datatype) in product(subjects, objects, row.targets):
        value = to if isinstance(to, Thing) else literals.converted(to, row.object_kind, datatype)
        if value and isinstance(subject, Thing) and value not in (subject, Value(subject.name)):
            yield subject, iri, value


def _opens_a_range(words: str, sentence: str) -> bool:
    """In "(1883–1950)", the first year is no death."""
    return bool(_TO_A_NUMBER.match(sentence.partition(words)[2])) if words else False


def _meaning(
    filler: Filler, kind: str, sentence: Sentence, known: Mapping[str, Thing]
) -> Thing | Value | None:
    """What fills a slot, if that can be of the kind."""
    words, meaning, lang = filler.words, filler.meaning, sentence.lang
    if len(words) > _LONGEST_PHRASE:
        return None
    if kind == "words":
        named = not language(lang).NO_NAME.search(words) and not parse_value(words, "", lang)
        return Value(words) if named else None
    if kind in literals.KINDS:
        meaning = meaning or parse_value(words, "total", lang, sentence.text)
        return meaning if isinstance(meaning, Value) else None
    if meaning is None and words:
        read = mention(words, lang)
        meaning = known.get(read.name) or (Thing(read.name, Scope.GRAPH) if read.form is Form.NAME else None)
    return meaning if isinstance(meaning, Thing) and is_a(meaning, kind, lang, sentence.text) else None
