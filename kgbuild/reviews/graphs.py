"""A graph's statements, as the extractors gave them but with resolved names."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from kgbuild.core.statements import Phrase, Qualifier, Sentence, Statement
from kgbuild.rdf import vocabulary as v
from kgbuild.rdf.formats import FORMATS, SHARDS
from kgbuild.stores.folders import current
from kgbuild.stores.statements import WITHHELD, Fact, Value, read_facts
from kgbuild.stores.targets import is_url, open_target

_BATCH = 500


def is_graph(location: str) -> bool:
    path = Path(location)
    if path.is_dir():
        return bool(current(path)) or any(path.glob(SHARDS))
    return not is_url(location) and Path(path.name.lower().removesuffix(".gz")).suffix in FORMATS


def graph_sentences(location: str, min_confidence: float = 0) -> Iterator[Sentence]:
    target = open_target(location)
    sources = sorted({(o.value, s.value) for s, _, o in target.match(None, [v.WAS_DERIVED_FROM])})
    batches = ([iri for _, iri in sources[at : at + _BATCH]] for at in range(0, len(sources), _BATCH))
    facts = (fact for batch in batches for fact in read_facts(target, batch))
    confident = (fact for fact in facts if fact.confidence is None or fact.confidence >= min_confidence)
    for _, run in groupby(confident, lambda fact: fact.sentence_iri):
        first, *others = run
        statements = tuple(map(_statement, (first, *others)))
        yield Sentence(first.lang or "en", first.sentence or "", statements, first.file)


def _statement(fact: Fact) -> Statement:
    def phrase(value: Value | None) -> Phrase | None:
        return Phrase(value.text, ()) if value and value.text not in ("(unstated)", WITHHELD) else None

    return Statement(
        phrase(fact.subject),
        Phrase(fact.phrase, ()),
        phrase(fact.object),
        tuple(
            Qualifier(Phrase(each.marker, ()) if each.marker else None, Phrase(each.value.text, ()))
            for each in fact.qualifiers
        ),
        fact.negated,
        fact.uncertain,
        phrase(fact.speaker),
        confidence=fact.confidence,
    )
