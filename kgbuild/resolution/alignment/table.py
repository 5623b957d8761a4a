"""The rows of `ontologies/alignment.tsv`, by their wordings."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import cast

from kgbuild.resolution.alignment.readings import language
from kgbuild.resolution.facts import Datatype
from kgbuild.resolution.tables import read_table

NAMESPACES = {
    "dbo": "http://dbpedia.org/ontology/",
    "schema": "http://schema.org/",
    "yago": "http://yago-knowledge.org/resource/",
}
_WORDING = re.compile(r"(?P<verbs>[^(]+?)(?: \((?:(?P<first>[^,]+), )?(?P<second>[^,]+)\))?")


@dataclass(frozen=True, slots=True)
class Row:
    targets: tuple[tuple[str, Datatype | None], ...]
    """Each property's IRI, and its datatype if it needs a certain one."""
    subject_kind: str
    object_kind: str
    tense: str
    """ "now" for a state that must still hold, "end" for the time when something ended, or neither."""


@dataclass(frozen=True, slots=True)
class Rule:
    """The slots that give a row's subject and object."""

    row: Row
    subject_slots: tuple[str, ...]
    object_slots: tuple[str, ...]


@cache
def rules_by_wording(lang: str) -> dict[str, list[Rule]]:
    slots = {"when": language(lang).WHEN, "where": language(lang).WHERE}
    rules = defaultdict(list)
    for cells in read_table("alignment.tsv"):
        targets = tuple(map(_target, f"{cells['dbpedia']} {cells['yago']}".split()))
        row = Row(targets, cells["subject"], cells["object"], cells["tense"])
        for wording in cells[lang].split("; "):
            found = _WORDING.fullmatch(wording)
            assert found, wording
            ends = (found["first"] or "subject", found["second"] or "object")
            rule = Rule(row, *(slots.get(end, (end,)) for end in ends))
            for verb in found["verbs"].split("/"):
                rules[verb].append(rule)
    return dict(rules)


def _target(cell: str) -> tuple[str, Datatype | None]:
    name, _, datatype = cell.partition("^^")
    prefix, _, local = name.partition(":")
    return NAMESPACES[prefix] + local, cast(Datatype, datatype) or None
