"""Write a synthetic graph in kgbuild's shape: python benchmarks/large_graph.py OUT.nt.gz [TRIPLES]

Its words are made up, in three scripts. Things and relations recur with a long tail, as in news text.
The same size gives the same graph.
"""

import random
import sys
from collections import Counter
from functools import cache
from itertools import count
from pathlib import Path

from pyoxigraph import Literal, Quad

from kgbuild.rdf.formats import GraphFile
from kgbuild.rdf.iris import Iris
from kgbuild.rdf.vocabulary import term

SYLLABLES = {
    "en": [start + vowel for start in "bdfgklmnprstvz" for vowel in ("a", "e", "i", "o", "an", "er")],
    "zh": [chr(0x4E00 + 37 * step) for step in range(400)],
    "ko": [chr(0xAC00 + 28 * step) for step in range(390)],
}
MARKERS = {"en": ["in", "on", "for", "with"], "zh": ["在", "于", "从"], "ko": ["에", "에서", "로"]}
IRIS = Iris()
term = cache(term)


def word(lang, rank):
    rank, syllables = rank + len(SYLLABLES[lang]), []
    while rank:
        rank, place = divmod(rank, len(SYLLABLES[lang]))
        syllables.append(SYLLABLES[lang][place])
    return "".join(syllables)


def name(lang, rank):
    """Rank 1 is the busiest thing of a language."""
    return f"{word(lang, rank * 7 % 5000)}{' ' * (lang != 'zh')}{word(lang, rank)}".title()


class Generator:
    def __init__(self):
        self.random, self.labelled = random.Random(0), set()

    def rank(self, most):
        return int(most ** self.random.random() ** 0.7)

    def label(self, node, text, lang):
        if node not in self.labelled:
            self.labelled.add(node)
            yield node, term("rdfs:label"), Literal(text, language=lang)

    def document(self, number):
        lang, key = self.random.choice(list(SYLLABLES)), f"d{self.random.getrandbits(64):016x}"
        document, uses, start = IRIS.document(key), Counter(), 0
        yield document, term("rdf:type"), term("kg:Document")
        yield document, term("dcterms:source"), Literal(f"{lang}/{number}.txt")
        for _ in range(self.random.randint(5, 50)):
            said = [
                (name(lang, self.rank(10**6)), word(lang, self.rank(5000)), name(lang, self.rank(10**6)))
                for _ in range(self.random.randint(1, 4))
            ]
            filler = " ".join(word(lang, self.rank(20000)) for _ in range(8))
            text = ", ".join(map(" ".join, said)) + f" {filler}."
            sentence = IRIS.sentence(document, start, start + len(text))
            yield sentence, term("rdf:type"), term("nif:OffsetBasedString")
            yield sentence, term("nif:anchorOf"), Literal(text, language=lang)
            for edge, offset in (("nif:beginIndex", start), ("nif:endIndex", start + len(text))):
                yield sentence, term(edge), Literal(str(offset), datatype=term("xsd:nonNegativeInteger"))
            yield sentence, term("nif:referenceContext"), document
            start += len(text) + 1
            for words in said:
                yield from self.statement(words, lang, text, sentence, key, uses)

    def statement(self, words, lang, text, sentence, key, uses):
        subject, verb, target = words
        negated = self.random.random() < 0.05
        plain, relation = IRIS.relation([], verb), IRIS.relation(["not"] * negated, verb)
        uses[relation] += 1
        statement = IRIS.singleton(relation, key, uses[relation])
        spans = zip(("subject", "predicate", "object"), words, map(text.index, words), strict=True)
        parts = ", ".join(f"{role} {at}-{at + len(part)}" for role, part, at in spans)
        confidence = Literal(f"0.{self.random.randint(31, 99)}", datatype=term("xsd:decimal"))
        yield IRIS.resource(subject), statement, IRIS.resource(target)
        yield statement, term("rdf:singletonPropertyOf"), relation
        yield statement, term("rdfs:label"), Literal(f"{'not ' * negated}{verb}#{uses[relation]}")
        yield statement, term("kg:phrase"), Literal(verb, language=lang)
        yield statement, term("kg:parts"), Literal(parts)
        yield statement, term("kg:confidence"), confidence
        yield statement, term("prov:wasDerivedFrom"), sentence
        if self.random.random() < 0.5:
            marker, place = self.random.choice(MARKERS[lang]), name(lang, self.rank(10**4))
            qualifier, dated = IRIS.qualifier(marker), self.random.random() < 0.3
            year = Literal(str(self.random.randint(1900, 2025)), datatype=term("xsd:gYear"))
            yield statement, qualifier, year if dated else IRIS.resource(place)
            yield from self.label(qualifier, marker, lang)
            if not dated:
                yield from self.label(IRIS.resource(place), place, lang)
        if negated:
            yield statement, term("kg:negated"), Literal(True)
            if relation not in self.labelled:
                yield relation, term("kg:baseRelation"), plain
            yield from self.label(relation, f"not {verb}", lang)
        yield from self.label(plain, verb, lang)
        for thing in (subject, target):
            yield from self.label(IRIS.resource(thing), thing, lang)


def quads(triples):
    """Whole documents, until there are at least so many triples."""
    generator, written = Generator(), 0
    for number in count():
        for triple in generator.document(number):
            written += 1
            yield Quad(*triple)
        if written >= triples:
            return


def write(path, triples=5_000_000):
    GraphFile.at(Path(path)).write(quads(triples))


if __name__ == "__main__":
    write(sys.argv[1], *map(int, sys.argv[2:]))
