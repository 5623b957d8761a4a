"""The figures of docs/linking.md.

python benchmarks/linking.py accuracy FOLDER   with wiki-fair.jsonl.gz and the lists of DBpedia and YAGO names
python benchmarks/linking.py scale 10000000    the time and memory to index so many made-up names
"""

import gzip
import json
import random
import re
import resource
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import kgbuild
from kgbuild.documents.document import Document
from kgbuild.linking.index import Index
from kgbuild.linking.linker import Linker, names_in
from kgbuild.linking.spelling import title_of
from kgbuild.rdf.iris import spell
from kgbuild.resolution.facts import Scope, Thing
from kgbuild.resolution.resolver import resolve

LISTS = ("dbpedia-iris-en.tsv.gz", "dbpedia-iris-zh.tsv.gz", "yago-names.tsv.gz")
DETERMINER = re.compile(r"(?:the|an?) ", re.IGNORECASE)


def lines(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [line.rstrip("\n") for line in file]


def iri(title):
    """All in one namespace, so that every name competes with every other."""
    return "http://dbpedia.org/resource/" + spell(title[:1].upper() + title[1:])


def is_entity(label):
    return re.fullmatch(r"Q\d+", label["entity_id"])


def name_table(folder, articles):
    """The table's rows, and the IRIs that are right for each gold entity.

    A row is an entity's own name or a page's title, and never the words of a mention. Which page is which
    entity is known only to the scorer, from hyperlinks and labels that cover the same words.
    """
    cells = (line.split("\t")[1] for name in LISTS for line in lines(folder / name))
    titles = {title_of(cell if "/resource/" in cell else f"/resource/{cell}") for cell in cells}
    right, namesakes = defaultdict(set), defaultdict(set)
    for article in articles:
        targets = {tuple(span): title.partition("#")[0] for span, title in article.get("hyperlinks", ())}
        titles.update(filter(None, targets.values()))
        for label in filter(is_entity, article["labels"]):
            namesakes[label["name"]].add(label["entity_id"])
            if title := targets.get(tuple(label["span"])):
                right[label["entity_id"]].add(iri(title))
    rows = {(title, iri(title)) for title in titles}
    for name, entities in namesakes.items():
        for entity in entities:
            own = iri(name) if len(entities) == 1 else f"http://dbpedia.org/resource/{entity}"
            rows.add((name, own))
            right[entity].add(own)
    return sorted(rows), right


def arguments(document):
    """Each distinct argument's span in the document, with what it was resolved to."""
    found = {}
    for sentence, facts in document.sentences:
        for fact in facts:
            said = fact.statement
            phrases = (said.subject, said.object, said.speaker, *(q.value for q in said.qualifiers))
            nodes = (fact.subject, fact.object, fact.speaker, *(value for _, value in fact.qualifiers))
            for phrase, node in zip(phrases, nodes, strict=True):
                if phrase and phrase.spans:
                    found[sentence.start + phrase.spans[0][0], sentence.start + phrase.spans[-1][1]] = node
    return found


def outcomes(article, document, links, right):
    """What became of each argument in the labelled part of an article."""
    text, (first, last) = article["text"], article["evaluation_span"]

    def bare(start, end):
        determiner = DETERMINER.match(text, start, end)
        return determiner.end() if determiner else start, start + len(text[start:end].rstrip("."))

    labels = defaultdict(list)
    for label in article["labels"]:
        if is_entity(label) or label["entity_id"].startswith("<NIL>"):
            labels[bare(*label["span"])].append(label)
    for (start, end), node in arguments(document).items():
        link = links.get(node.name) if isinstance(node, Thing) and node.scope is Scope.GRAPH else None
        gold = labels.get(bare(start, end), [])
        known = list(filter(is_entity, gold))
        if not link:
            outcome = "missed" if known else None
        elif known:
            outcome = "right" if any(link in right[label["entity_id"]] for label in known) else "wrong"
        else:
            outcome = "wrong, no entity" if gold else "unlabelled"
        if outcome and first <= start < last:
            yield outcome, text[start:end], node, link, gold


def linked(documents, rows):
    with TemporaryDirectory() as folder:
        table = Path(folder, "names.tsv")
        table.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
        with Linker([str(table)], None) as linker:
            for document in documents:
                linker.see(names_in(document))
            return dict(linker.links())


def report(articles, documents, rows, right):
    tables = {"names and IRIs": rows, "IRIs alone": sorted({row[1:] for row in rows})}
    print("| table | articles | arguments | linked | precision | recall | links on unlabelled arguments |")
    for table, content in tables.items():
        links = linked(documents, content)
        for part, remainders in {"tuning": {0}, "held out": {1}, "all": {0, 1}}.items():
            pairs = [(a, d) for a, d in zip(articles, documents, strict=True) if a["id"] % 2 in remainders]
            n = Counter(outcome for pair in pairs for outcome, *_ in outcomes(*pair, links, right))
            gold, made = (
                n["right"] + n["wrong"] + n["missed"],
                n["right"] + n["wrong"] + n["wrong, no entity"],
            )
            figures = (
                f"{gold} | {made} | {n['right'] / made:.1%} | {n['right'] / gold:.1%} | {n['unlabelled']}"
            )
            print(f"| {table}, {len(content):,} rows | {part}, {len(pairs)} | {figures} |")


def accuracy(folder):
    articles = list(map(json.loads, lines(Path(folder, "wiki-fair.jsonl.gz"))))
    texts = [Document.of(str(article["id"]), article["text"]) for article in articles]
    documents = [resolve(text, kgbuild.extract_sentences(text.text, lang="en")) for text in texts]
    report(articles, documents, *name_table(Path(folder), articles))


def scale(count):
    random.seed(0)
    syllables = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]
    words = ["".join(random.choices(syllables, k=3)).title() for _ in range(100_000)]
    forms = ["{} {}"] * 7 + ["{} {} (film)", "{}, {}", "{} {}é"]
    with TemporaryDirectory() as folder:
        dump, asked = Path(folder, "labels.ttl.gz"), []
        with gzip.open(dump, "wt", encoding="utf-8", compresslevel=1) as file:
            for i in range(int(count)):
                name = forms[i % 10].format(random.choice(words), random.choice(words))
                label = f'<http://www.w3.org/2000/01/rdf-schema#label> "{name}"@en'
                file.write(f"<http://dbpedia.org/resource/{name.replace(' ', '_')}> {label} .\n")
                if i % 1000 == 0:
                    asked.append(name)
        times = [time.process_time()]
        for _ in ("build", "reopen"):
            index = Index(dump, Path(folder))
            times.append(time.process_time())
        assert all(index.named(asked).values())
        print(
            f"CPU seconds: {times[1] - times[0]:.1f} to build, {times[2] - times[1]:.2f} to reopen,", end=" "
        )
        print(f"{time.process_time() - times[2]:.2f} to look up {len(asked):,} names")
        print(f"index: {next(Path(folder).glob('*.sqlite')).stat().st_size / 1e6:,.0f} MB")
        print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:,.0f} MB")


if __name__ == "__main__":
    {"accuracy": accuracy, "scale": scale}[sys.argv[1]](sys.argv[2])
