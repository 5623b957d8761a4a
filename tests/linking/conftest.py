import re

import pytest

from kgbuild.documents.document import Document
from kgbuild.evaluation.labels import to_sentence
from kgbuild.linking.linker import Linker, names_in
from kgbuild.resolution.resolver import resolve

DBR = "http://dbpedia.org/resource/"

# In the shape of DBpedia's files. The descriptions are made up.
PAGES = {
    "Paris": ("City", "Paris is the capital and largest city of France, on the Seine."),
    "Paris,_Texas": ("City", "Paris is a city in Lamar County, Texas."),
    "Paris_(film)": ("Film", "Paris is a drama film with Juliette Binoche."),
    "Mercury_(planet)": ("Planet", "Mercury is the smallest planet, and orbits closest to the Sun."),
    "Mercury_(element)": (None, "Mercury is a chemical element, a toxic metal used in thermometers."),
    "Jordan": ("Country", "Jordan is a country in Western Asia whose capital is Amman."),
    "Jordan_River": ("River", "The Jordan is a river that flows through Galilee into the Dead Sea."),
    "Michael_Jordan": ("BasketballPlayer", "Michael Jordan is a basketball player of the Chicago Bulls."),
    "Barack_Obama": ("Person", "Barack Obama is a politician who was president of the United States."),
    "Apple": (None, "An apple is the edible fruit of a tree grown in orchards."),
    "Apple_Inc.": ("Company", "Apple Inc. is a technology company in Cupertino that makes the iPhone."),
    "Turkey": ("Country", "Turkey is a country in Anatolia."),
    "Evans": ("Town", "Evans is a town in Colorado."),
    "It": ("Book", "It is a horror novel."),
    "Gold_medal": (None, "A gold medal is the highest award."),
    "White_House": ("Place", "The White House is the residence of the president."),
    "Beijing": ("City", "Beijing is the capital of China."),
    "Seoul": ("City", "Seoul is the capital of South Korea."),
}
REDIRECTS = {"Obama": "President_Obama", "President_Obama": "Barack_Obama", "Ping": "Pong", "Pong": "Ping"}
MEANINGS = {
    "Mercury": ["Mercury_(planet)", "Mercury_(element)"],
    "Jordan_(disambiguation)": ["Jordan", "Jordan_River", "Michael_Jordan"],
    "Springfield": ["Springfield_(disambiguation)"],
    "Springfield_(disambiguation)": ["Springfield"],
}


@pytest.fixture(scope="session")
def dbpedia():
    """Each file's name, and its N-Triples."""
    rdfs, dbo = "http://www.w3.org/2000/01/rdf-schema#", "http://dbpedia.org/ontology/"
    labels = [(page, page.replace("_", " "), "en") for page in (*PAGES, *REDIRECTS, *MEANINGS)]
    labels += [("Category:Bees", "Bees", "en"), ("Beijing", "北京", "zh"), ("Seoul", "서울", "ko")]
    labels += [("Barack_Obama", "巴拉克·歐巴馬", "zh"), ("Poison", "Giftig", "de")]
    rdf_type = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
    files = {
        "labels": [(page, f"{rdfs}label", f'"{label}"@{tag}') for page, label, tag in labels],
        "short-abstracts": [(page, f"{rdfs}comment", f'"{text}"@en') for page, (_, text) in PAGES.items()],
        "instance-types": [(page, rdf_type, f"<{dbo}{kind}>") for page, (kind, _) in PAGES.items() if kind],
        "redirects": [(page, f"{dbo}wikiPageRedirects", f"<{DBR}{to}>") for page, to in REDIRECTS.items()],
        "disambiguations": [
            (page, f"{dbo}wikiPageDisambiguates", f"<{DBR}{to}>")
            for page in MEANINGS
            for to in MEANINGS[page]
        ],
    }
    return {name: "".join(f"<{DBR}{s}> <{p}> {o} .\n" for s, p, o in rows) for name, rows in files.items()}


@pytest.fixture(scope="session")
def summary():
    """A document's names. Each line is a sentence, as "subject | predicate | object | the rest"."""

    def summary(text):
        sentences, start = [], 0
        lang = "zh" if re.search("[一-鿿]", text) else "ko" if re.search("[가-힣]", text) else "en"
        for line in text.split("\n"):
            subject, predicate, object_, *_ = parts = line.split(" | ")
            statement = {"subject": subject, "predicate": predicate, "object": object_}
            words = ("" if lang == "zh" else " ").join(parts).replace(" ,", ",") + "."
            sentence = to_sentence({"text": words, "statements": [statement]}, lang)
            sentences.append(type(sentence)(lang, words, sentence.statements, "a.txt", start))
            start += len(words) + 1
        return names_in(resolve(Document.of("a.txt", "\n".join(s.text for s in sentences)), sentences))

    return summary


@pytest.fixture(scope="session")
def link(summary):
    def link(sources, *documents, cache=None):
        with Linker(list(map(str, sources)), cache) as linker:
            for text in documents:
                linker.see(summary(text))
            return [(name, iri.removeprefix(DBR)) for name, iri in linker.links()]

    return link


@pytest.fixture(scope="session")
def cases():
    """A document, one of its names, and the page that it means. Dumps and endpoints must agree on them."""
    return [
        ("Ann | visited | Paris", "Paris", "Paris"),
        ("Ann | lives in | Paris | , Texas", "Paris", "Paris,_Texas"),
        ("Paris | is | a city in Texas", "Paris", "Paris,_Texas"),
        ("Paris | is | a film", "Paris", "Paris_(film)"),
        ("Mercury | is | a planet", "Mercury", "Mercury_(planet)"),
        ("Mercury | orbits | the Sun", "Mercury", "Mercury_(planet)"),
        ("Mercury | fills | old thermometers | and is toxic", "Mercury", "Mercury_(element)"),
        ("Ann | likes | Mercury", "Mercury", None),
        ("Ann | visited | Jordan", "Jordan", "Jordan"),
        ("Jordan | flows into | the Dead Sea | from Galilee", "Jordan", "Jordan_River"),
        ("Obama | visited | Kenya", "Obama", "Barack_Obama"),
        ("Ann | met | Ping", "Ping", None),
        ("Ann | visited | Springfield", "Springfield", None),
        ("Ann | read | Bees", "Bees", None),
        ("Ann | met | Giftig", "Giftig", None),
        ("Michael Jordan | is | a basketball legend", "Michael Jordan", "Michael_Jordan"),
        ("Michael Jordan | is | a plumber in Leeds", "Michael Jordan", None),
        ("Evans | was born in | Leeds", "Evans", None),
        ("Ann | sued | Apple | over the iPhone in Cupertino", "Apple", "Apple_Inc."),
        ("Ann | sued | Apple", "Apple", None),
        ("Ann | picked | an apple | in the orchard", "apple", "Apple"),
        ("Ann | roasted | turkey", "turkey", None),
        ("Ann | visited | Turkey", "Turkey", "Turkey"),
        ("Ann | shouted | “It”", "It", None),
        ("Ann | won | a gold medal", "gold medal", "Gold_medal"),
        ("Ann | bought | a white house", "white house", None),
        ("王芳 | 访问 | 北京", "北京", "Beijing"),
        ("王芳 | 会见 | 巴拉克·欧巴马", "巴拉克·欧巴马", "Barack_Obama"),
        ("한빛전자 | 방문했다 | 서울", "서울", "Seoul"),
    ]
