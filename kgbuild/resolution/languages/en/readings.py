"""How an English fact is looked up in the alignment table."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kgbuild.core.statements import Sentence
from kgbuild.core.words import word_set
from kgbuild.resolution.alignment.readings import Filler, Reading, role
from kgbuild.resolution.facts import Fact
from kgbuild.resolution.languages.en.lexicon import verb_lemma

WHEN, WHERE = ("in", "on", ""), ("in", "at")
_TEAM = r"\b(?:F\.?C\.?|Club|United|Rovers|Athletic)\b"
ENDINGS = {
    kind: re.compile(pattern)
    for kind, pattern in {
        "award": r"^(?=[A-Z\d]).*\b(?:Prize|Award|Medal|Oscar|Grammy|Emmy|Globe"
        r"|Victoria Cross)\b(?! [a-z]+$)",
        "battle": r"^(?:Battle|Siege) of [A-Z]|^[A-Z].*\bWar(?: I+)?$",
        "bridge": r"^[A-Z].* (?:Bridge|Viaduct)$",
        "building": r"^[A-Z].* (?:Bridge|Tower|Building|Hall|Castle|Palace|Church|Cathedral|Stadium|Dam"
        r"|House)$",
        "club": rf"{_TEAM}|^[A-Z]\w+(?: [A-Z]\w+)*$",
        "disease": r"^[\w' ]{0,24}(?:cancer|disease|[a-z]itis|emia|oma|stroke|heart attack|failure"
        r"|tuberculosis|"
        r"pneumonia|cholera|malaria|smallpox|plague|influenza|fever|AIDS|COVID-19|diabetes)$",
        "employer": r"^[A-Z].*\b(?:Inc|Ltd|Corp|Corporation|Company|Bank|Group|Laboratories|Labs|Hospital)\b"
        r"|^(?=[A-Z]).*\b(?:University|College|Institute)\b",
        "instrument": r"^(?:the )?(?:piano|guitar|violin|viola|cello|flute|trumpet|saxophone|clarinet"
        r"|drums|organ)$",
        "language": r"^[A-Z][a-z]+(?: [A-Z][a-z]+)?$",
        "league": r"^(?=[A-Z]).*(?:League|[Ll]iga)$|^(?:NBA|NFL|NHL|MLB|Serie A)$",
        "party": r"^[A-Z].* Party(?: of [A-Z].*)?$",
        "profession": r"^(?!the )[a-z ]{0,24}(?:er|or|ist|ian|nurse|clerk|chef|architect|consultant)$",
        "publisher": r"^[A-Z].*\b(?:Press|Books|Publishing|Publishers|House|Sons|Verlag)\b",
        "religion": r"^(?:Islam|Christianity|(?:Roman )?Catholicism|Protestantism|Judaism|Buddhism"
        r"|Hinduism)$",
        "school": r"^(?=[A-Z]).*\b(?:University|College|School|Academy|Institute|Polytechnic)\b(?! [a-z]+$)"
        r"|^(?:Harvard|Yale|Stanford|MIT|Caltech|UCLA)$",
        "stadium": r"^[A-Z].* (?:Stadium|Arena|Park|Field)$",
        "team": _TEAM,
        "water": r"^(?:River|Lake|Gulf of|Bay of|Sea of) [A-Z]|^[A-Z].* (?:River|Sea|Ocean|Bay|Lake|Creek)$",
    }.items()
}
LANDMARK = re.compile(r"^(?:Mount|Lake|River) [A-Z]|^[A-Z].* (?:Bridge|River|County|Island|Abbey)$")
NO_NAME = re.compile(
    r"^[^A-Z]|^(?:Dozen|Hundred|Thousand|Million)s\b|"
    r"['’]s? [a-z]| (?!of\b|the\b|d[aeiu]\b|v[ao]n\b|for\b|upon\b|on\b|in\b|la\b)[a-z]"
)
NO_PLACE = re.compile(
    r"\b(?:War|Battle|Siege|Revolution|Holocaust|Hurricane|Massacre|Age|Ages|Era|Period|Dynasty|Renaissance|"
    r"Depression|Day|Christmas|Easter|Spring|Summer|Autumn|Winter|Olympics|Cup|Act|Article|Chapter|Section|"
    r"Table|Figure|Appendix|Group|Division|League|English|French|German|Spanish|Latin|Chinese|Korean)\b"
)

_PREPOSITIONS = word_set("in on at by from to for as of with after into under aged")
_IDLE = word_set(
    "its his her their officially formally jointly successfully first best better well widely commonly"
)
_ROLE = re.compile(
    r"(?:be|serve as)(?: (?:the|an?))?(?: current| new| eldest| youngest| only)?"
    r" (.+) (?:of|at)"
)
_HAS = re.compile(r"have an? (.+) of")
_OF = re.compile(
    r"(?:(?:[Tt]he|[Aa]n?) )?(?:current |new |eldest |youngest |only )?"
    r"([\w -]+?) of (?:the )?(.+)"
)
_OWNED = re.compile(r"(?:[Tt]he )?(.+)['’]s? ([\w -]+)")
_EXTENT = re.compile(r" (long|tall|high|wide|deep)$")
_OBJECT_IN_VERB = re.compile(r"(?:its|his|her|their) (headquarters|debut|home games)")
_OVER = re.compile(r"^(?:was|were|had|did)\b|\b(?:formerly|previously|once|originally|then)\b")

plain = str


def readings(relation: str, fillers: list[Filler]) -> Iterator[Reading]:
    fillers = [Filler("aged", f.words[11:]) if f.words.startswith("the age of ") else f for f in fillers]
    subject, *rest = fillers
    verb, preposition, noun = _parts(relation)
    if not rest or rest[0].slot != "object":
        yield f"{verb} {preposition}".strip(), fillers
        return
    object_, *qualifiers = rest
    yield verb, [subject, object_._replace(slot=preposition or "object"), *qualifiers]
    if noun and verb.startswith("have"):
        yield f"the {noun}", fillers
    elif noun:
        yield f"the {noun}", [object_._replace(slot="subject"), subject._replace(slot="object")]
    elif preposition:
        yield f"{verb} {preposition}", fillers
    elif idiom := _OBJECT_IN_VERB.fullmatch(object_.words):
        yield f"{verb} {idiom[1]}", [subject, *qualifiers]
    elif verb in ("have", "cover") and (found := _OF.fullmatch(object_.words)):
        yield f"the {found[1]}", [subject, Filler("object", found[2])]
    elif verb in ("be", "stand"):
        if extent := _EXTENT.search(object_.words):
            yield f"{verb} {extent[1]}", fillers
        yield from _roles(subject, object_)
        yield from _roles(object_, subject)


@lru_cache(maxsize=2**14)
def _parts(relation: str) -> tuple[str, str, str]:
    """The verb, its preposition, and the noun if it is one like "be the capital of"."""
    words = [word for word in relation.split() if word not in _IDLE] or [relation]
    noun = _ROLE.fullmatch(" ".join(words)) or _HAS.fullmatch(" ".join(words))
    preposition = words.pop() if len(words) > 1 and words[-1] in _PREPOSITIONS else ""
    return " ".join(words), preposition, noun[1] if noun else ""


def _roles(described: Filler, holder: Filler) -> Iterator[Reading]:
    if len(described.words) > 120:
        return
    if found := _OF.fullmatch(described.words):
        yield role(f"the {found[1].lower()}", found[2], holder)
    elif found := _OWNED.fullmatch(described.words):
        yield role(f"the {found[2].lower()}", found[1], holder)


def is_over(fact: Fact, sentence: Sentence) -> bool:
    predicate = fact.statement.predicate.text.lower()
    first = predicate.partition(" ")[0]
    past = (
        verb_lemma(first) != first
        and not first.endswith(("s", "ing"))
        and first not in ("are", "am", "based")
    )
    dated = any(marker in ("until", "from", "between", "during") for marker, _ in fact.qualifiers)
    return past or dated or bool(_OVER.search(predicate))
