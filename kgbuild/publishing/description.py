"""What a data set says of itself, in VoID, DCAT and schema.org."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from pyoxigraph import RdfFormat, parse, serialize

from kgbuild.publishing.dumps import Dump
from kgbuild.publishing.table import OWN, Table, below, language_of
from kgbuild.rdf.vocabulary import PREFIXES
from kgbuild.stores.statements import WITHHELD

_PREFIXES = PREFIXES | {
    "void": "http://rdfs.org/ns/void#",
    "dcat": "http://www.w3.org/ns/dcat#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "spdx": "http://spdx.org/rdf/terms#",
}
_MEDIA_TYPES = "https://www.iana.org/assignments/media-types/"
# A name may hold slashes, as in dbpedia.org/resource/AC/DC.
_NAMESPACE = re.compile(r".*?/(?:resource|entity|wiki)/|[^/]*//[^/]*/|[^:]*:")


@dataclass(frozen=True, slots=True)
class Counts:
    triples: int
    subjects: int
    properties: int
    statements: int
    things: int
    """Those that all documents share."""
    relations: int
    documents: int
    languages: list[str]
    links: dict[str, int]
    """By the namespace that they point into."""

    @classmethod
    def of(cls, table: Table) -> "Counts":
        triples, subjects, documents = table.sql.execute(
            "SELECT sum(said), count(*), sum(is_document) FROM (SELECT count(*) AS said,"
            " max(p = 'rdf:type' AND o = 'kg:Document') AS is_document FROM triples GROUP BY s)"
        ).fetchone()
        links = table.sql.execute(
            f"SELECT o FROM triples WHERE p = 'owl:sameAs' AND o GLOB '<*' AND o NOT GLOB '{OWN}*'"
        )
        phrases = table.sql.execute(
            f"SELECT o FROM triples WHERE p = 'kg:phrase' AND o NOT GLOB '\"{WITHHELD}*'"
        )
        return cls(
            triples,
            subjects,
            properties=table.count("SELECT DISTINCT p FROM triples"),
            statements=table.count("SELECT 1 FROM statements"),
            things=table.count("SELECT DISTINCT s FROM triples WHERE s BETWEEN ? AND ?", *below("resource/")),
            relations=table.count(
                "SELECT s FROM triples WHERE s BETWEEN ? AND ? GROUP BY s"
                " HAVING NOT max(p IN ('rdf:singletonPropertyOf', 'kg:baseRelation'))",
                *below("relation/"),
            ),
            documents=documents,
            languages=sorted({language_of(phrase) for (phrase,) in phrases} - {""}),
            links=dict(Counter(_NAMESPACE.findall(iri[1:-1])[0] for (iri,) in links).most_common()),
        )


@dataclass(frozen=True, slots=True)
class Dataset:
    base: str
    title: str
    description: str
    license: str | None
    creator: str | None
    counts: Counts
    dumps: list[Dump]

    @property
    def iri(self) -> str:
        return f"{self.base}void.ttl#dataset"

    def void(self) -> bytes:
        """As Turtle. Every node has an IRI, like those of the graph."""
        counts, own = self.counts, f"{self.base}void.ttl#"
        license = self.license and _iri(self.license)
        dataset = {
            "@context": _PREFIXES,
            "@id": self.iri,
            "@type": ["void:Dataset", "dcat:Dataset"],
            "dcterms:title": self.title,
            "dcterms:description": self.description,
            "dcterms:license": license,
            "dcterms:creator": self.creator and {"@id": f"{own}creator", "foaf:name": self.creator},
            "dcterms:language": [
                _iri(f"http://id.loc.gov/vocabulary/iso639-1/{each}") for each in counts.languages
            ],
            "dcat:landingPage": _iri(self.base),
            "void:triples": counts.triples,
            "void:distinctSubjects": counts.subjects,
            "void:properties": counts.properties,
            "void:entities": counts.things,
            "void:uriSpace": f"{self.base}resource/",
            "void:vocabulary": [_iri(PREFIXES[prefix]) for prefix in ("kg", "nif", "prov", "dcterms")],
            "rdfs:seeAlso": _iri(f"{self.base}ontology.ttl"),
            "void:dataDump": [_iri(self.base + dump.path) for dump in self.dumps],
            "void:subset": [
                {
                    "@id": f"{own}links-{number}",
                    "@type": "void:Linkset",
                    "void:linkPredicate": _iri("owl:sameAs"),
                    "void:subjectsTarget": _iri(self.iri),
                    "void:objectsTarget": {"@id": f"{own}target-{number}", "void:uriSpace": namespace},
                    "void:triples": count,
                }
                for number, (namespace, count) in enumerate(counts.links.items(), 1)
            ],
            "dcat:distribution": [
                {
                    "@id": own + dump.format.file_extension,
                    "@type": "dcat:Distribution",
                    "dcterms:license": license,
                    "dcat:downloadURL": _iri(self.base + dump.path),
                    "dcat:mediaType": _iri(_MEDIA_TYPES + dump.format.media_type),
                    "dcat:compressFormat": _iri(f"{_MEDIA_TYPES}application/gzip"),
                    "dcat:byteSize": {"@value": str(dump.size), "@type": "xsd:nonNegativeInteger"},
                    "spdx:checksum": {
                        "@id": f"{own}{dump.format.file_extension}-checksum",
                        "@type": "spdx:Checksum",
                        "spdx:algorithm": _iri("spdx:checksumAlgorithm_sha256"),
                        "spdx:checksumValue": {"@value": dump.sha256, "@type": "xsd:hexBinary"},
                    },
                }
                for dump in self.dumps
            ],
        }
        quads = sorted(parse(json.dumps(dataset), RdfFormat.JSON_LD), key=str)
        return serialize(quads, None, RdfFormat.TURTLE, prefixes=_PREFIXES) or b""

    def markup(self) -> dict[str, Any]:
        """What search engines read."""
        markup = {
            "@context": "https://schema.org/",
            "@type": "Dataset",
            "@id": self.iri,
            "name": self.title,
            "description": self.description,
            "url": self.base,
            "license": self.license,
            "creator": self.creator and {"@type": "Organization", "name": self.creator},
            "inLanguage": self.counts.languages,
            "distribution": [
                {
                    "@type": "DataDownload",
                    "contentUrl": self.base + dump.path,
                    "encodingFormat": dump.format.media_type,
                    "contentSize": f"{dump.size} B",
                    "sha256": dump.sha256,
                }
                for dump in self.dumps
            ],
        }
        return {name: value for name, value in markup.items() if value}


def _iri(iri: str) -> dict[str, str]:
    return {"@id": iri}
