import csv
import io
import json

import pytest

from kgbuild.rdf.vocabulary import PREFIXES

GRAPH = """
@base <https://data.example.com/> .
<document/d1> a kg:Document ; dcterms:source "news.pdf" ; dcterms:title "Deals" ;
    schema:url <https://example.com/deals> .
<document/d1/0-45> nif:anchorOf "=Norvik bought Telda in 2009 for $4.5 million."@en ; kg:page 3 ;
    nif:referenceContext <document/d1> .
<resource/Norvik> rdfs:label "Norvik"@en ; skos:altLabel "노르빅"@ko, "“Big” N"@en .
<resource/Telda> rdfs:label "Telda"@en .
<resource/Brill> rdfs:label "Brill"@en .
<relation/buy> rdfs:label "buy"@en .
<relation/grow> rdfs:label "grow"@en .
<relation/reported/not/buy> rdfs:label "reported not buy"@en ; kg:baseRelation <relation/buy> .
<qualifier/in> rdfs:label "in"@en .
<qualifier/for> rdfs:label "for"@en .
kg:ANONYMOUS rdfs:label "nothing"@en .

<resource/Norvik> <relation/buy/d1-1> <resource/Telda> ; <relation/buy> <resource/Telda> .
<relation/buy/d1-1> rdf:singletonPropertyOf <relation/buy> ; kg:phrase "bought"@en ; kg:confidence 0.90 ;
    <qualifier/in> "2009"^^xsd:gYear ; <qualifier/for> 4500000 ; kg:amount <document/d1/0-45/amount-1-1> ;
    kg:parts "subject 1-7, object 15-20" ; prov:wasDerivedFrom <document/d1/0-45> .
<document/d1/0-45/amount-1-1> rdf:value 4500000 ; kg:unit "USD" ; rdfs:label "$4.5 million"@en .

<resource/Telda> <relation/reported/not/buy/d1-1> <resource/Brill> .
<relation/reported/not/buy/d1-1> rdf:singletonPropertyOf <relation/reported/not/buy> ; kg:phrase "buy"@en ;
    kg:negated true ; kg:speaker <resource/Norvik> .

<resource/Brill> <relation/grow/d1-1> kg:ANONYMOUS .
<relation/grow/d1-1> rdf:singletonPropertyOf <relation/grow> ; kg:phrase "grew"@en ;
    kg:circumstance <resource/Norvik> .
"""
BOUGHT = "Norvik | buy | Telda | in 2009 | for $4.5 million"
DENIED = "Telda | reportedly not buy | Brill"
GREW = "Brill | grow | Norvik"


@pytest.fixture
def facts(run, write):
    write("g.ttl", "".join(f"@prefix {name}: <{iri}> ." for name, iri in PREFIXES.items()) + GRAPH)
    return lambda *args: run("facts", "g.ttl", *args)


def headlines(result):
    assert result.exit_code == 0
    return [line for line in result.stdout.splitlines() if line and not line.startswith(" ")]


@pytest.mark.parametrize(
    "name",
    ["Norvik", " NORVIK", "ｎｏｒｖｉｋ", "「노르빅」", 'big "N"', "<resource/Norvik>", "resource:Norvik"],
)
def test_every_role_once_by_any_name(facts, name):
    assert headlines(facts(name)) == [BOUGHT, GREW, DENIED]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["Norvik", "--relation", "buy"], [BOUGHT, DENIED]),
        (["Norvik", "--relation", "Bought"], [BOUGHT]),
        (["Norvik", "--relation", "gr"], [GREW]),
        (["Norvik", "--relation", "row"], []),
        (["Norvik", "--object", "brill"], [DENIED]),
        (["--object", "Telda"], [BOUGHT]),
        (["2009"], [BOUGHT]),
        (["Norvik", "--offset", "1", "--limit", "1"], [GREW]),
    ],
)
def test_filters(facts, arguments, expected):
    assert headlines(facts(*arguments)) == expected


def test_text(facts):
    result = facts("Norvik", "--limit", "1")
    assert result.stdout.splitlines()[1:] == [
        "    asserted, confidence 0.90, news.pdf, page 3",
        "    =Norvik bought Telda in 2009 for $4.5 million.",
    ]
    assert result.stderr.startswith("1 of 3 statements")
    assert "reported, negated, speaker: Norvik" in facts("Norvik").stdout


def test_json_and_csv(facts):
    first, _, last = json.loads(facts("Norvik", "--format", "json").stdout)
    assert (first["title"], first["url"], first["page"]) == ("Deals", "https://example.com/deals", 3)
    assert first["parts"][1] == {"role": "object", "start": 15, "end": 20}
    assert [first["qualifiers"][1]["value"][key] for key in ("number", "unit")] == ["4500000", "USD"]
    assert (last["relation"], last["negated"], last["speaker"]["text"]) == ("buy", True, "Norvik")
    row = next(csv.DictReader(io.StringIO(facts("Norvik", "--format", "csv").stdout)))
    assert (row["object"], row["qualifiers"]) == ("Telda", "in 2009; for $4.5 million")
    assert row["sentence"].startswith("'=Norvik")


@pytest.mark.parametrize("name", ["Norvick", "norv"])
def test_a_near_miss_gets_a_suggestion(facts, name):
    result = facts(name)
    assert (result.exit_code, 'Did you mean "Norvik"?' in result.stderr) == (1, True)


@pytest.mark.parametrize("name", ["nothing", "kg:ANONYMOUS", "buy", "", '" } #', "a\udcff"])
def test_what_is_no_thing(facts, name):
    result = facts(name)
    assert (result.exit_code, result.stdout) == (1, "")


@pytest.mark.parametrize(
    ("name", "typed", "relation"),
    [
        ("Marie Curie", "discovers", "discover"),
        ("Marie Curie", "has discovered", "discover"),
        ("屠呦呦", "獲得過", "获得"),
        ("세종", "창제하다", "창제하"),
        ("세종", "창제했다", "창제하"),
    ],
)
def test_a_relation_is_found_in_another_form(run, examples_graph, name, typed, relation):
    found = json.loads(run("facts", examples_graph, name, "--relation", typed, "--format", "json").stdout)
    assert {fact["relation"] for fact in found} == {relation}


def test_a_relation_that_is_not_there_shows_those_that_are(run, examples_graph):
    result = run("facts", examples_graph, "Marie Curie", "--relation", "juggle")
    assert (result.stdout, "discover" in result.stderr) == ("", True)
