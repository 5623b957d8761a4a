"""The terms that kgbuild writes. `ontologies/kgbuild.ttl` defines those in `kg:`."""

from functools import cache

from pyoxigraph import Literal, NamedNode, parse

from kgbuild.resolution.tables import ONTOLOGIES

PREFIXES = {
    "kg": "https://w3id.org/kgbuild/ontology#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "prov": "http://www.w3.org/ns/prov#",
    "dcterms": "http://purl.org/dc/terms/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "schema": "http://schema.org/",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
}


@cache
def term(name: str) -> NamedNode:
    prefix, local = name.split(":")
    return NamedNode(PREFIXES[prefix] + local)


TYPE = term("rdf:type")
LABEL = term("rdfs:label")
SUB_PROPERTY_OF = term("rdfs:subPropertyOf")
CLASS = term("rdfs:Class")
VALUE = term("rdf:value")
ALT_LABEL = term("skos:altLabel")
SAME_AS = term("owl:sameAs")
SINGLETON_PROPERTY_OF = term("rdf:singletonPropertyOf")
WAS_DERIVED_FROM = term("prov:wasDerivedFrom")
SOURCE = term("dcterms:source")
TITLE = term("dcterms:title")
DATE = term("dcterms:date")
URL = term("schema:url")
DECIMAL = term("xsd:decimal")
NON_NEGATIVE_INTEGER = term("xsd:nonNegativeInteger")

OFFSET_BASED_STRING = term("nif:OffsetBasedString")
ANCHOR_OF = term("nif:anchorOf")
BEGIN_INDEX = term("nif:beginIndex")
END_INDEX = term("nif:endIndex")
REFERENCE_CONTEXT = term("nif:referenceContext")

DOCUMENT = term("kg:Document")
QUALIFIER = term("kg:Qualifier")
UNSTATED_SUBJECT = term("kg:UnstatedSubject")
ANONYMOUS = term("kg:ANONYMOUS")
AMOUNT = term("kg:amount")
BASE_RELATION = term("kg:baseRelation")
CIRCUMSTANCE = term("kg:circumstance")
CONDITION = term("kg:condition")
CONFIDENCE = term("kg:confidence")
DIGEST = term("kg:digest")
NEGATED = term("kg:negated")
OBJECT_PHRASE = term("kg:objectPhrase")
PAGE = term("kg:page")
PARTS = term("kg:parts")
PHRASE = term("kg:phrase")
SPEAKER = term("kg:speaker")
SUBJECT_PHRASE = term("kg:subjectPhrase")
UNCERTAIN = term("kg:uncertain")
UNIT = term("kg:unit")


@cache
def marker_meanings() -> dict[Literal, NamedNode]:
    """The ontology's term for each marker that it explains."""
    return {
        quad.object: quad.subject
        for quad in parse(path=ONTOLOGIES / "kgbuild.ttl")
        if quad.predicate == term("kg:marker")
        and isinstance(quad.object, Literal)
        and isinstance(quad.subject, NamedNode)
    }
