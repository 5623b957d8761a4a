"""What English words tell of things: number, gender, and whether they are names."""

from functools import lru_cache

from kgbuild.core.words import word_set
from kgbuild.resolution.languages.word_lists import word_lists
from kgbuild.resolution.things.mentions import GROUP, NO_PERSON, OTHER, PERSON, PLACE, Gender, Kinds

WORDS = word_lists("en")
GIVEN_NAMES = WORDS["male"] | WORDS["female"] | WORDS["given"]
SMALL_WORDS = word_set(
    "a an the this that these those his her its their my our your such another some many most all both each "
    "every either neither no any few several other more less one two three four five six seven eight nine "
    "ten of in on at to for from by with about over under after before between and or but if as what which "
    "who how when where why whether is are was were not it he she we they you s"
)
_IRREGULAR = {
    **{"people": "person", "children": "child", "feet": "foot", "teeth": "tooth", "mice": "mouse"},
    **{"geese": "goose", "police": "police", "bacteria": "bacterium", "criteria": "criterion"},
    **{"cattle": "cow", "larvae": "larva", "fungi": "fungus", "algae": "alga", "phenomena": "phenomenon"},
}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"), ("ves", "fe"))
_MALE = word_set(
    "mr sir lord king prince duke emperor pope father brother son husband uncle nephew grandfather grandson "
    "man boy boyfriend widower monk spokesman businessman congressman sultan tsar"
)
_FEMALE = word_set(
    "ms mrs miss madam dame lady queen princess duchess empress mother sister daughter wife aunt niece "
    "grandmother granddaughter woman girl lass girlfriend widow nun actress spokeswoman businesswoman "
    "chairwoman congresswoman"
)
_PLACES = word_set(
    "city town village country nation state province region island capital river lake mountain county"
)
_PERSON_OR_GROUP = word_set(
    "owner leader member partner rival customer client supplier provider operator developer producer "
    "publisher builder contractor winner champion employer tenant landlord buyer seller"
)
_SYNONYMS = {
    **dict.fromkeys(
        word_set("firm corporation business startup manufacturer maker automaker carmaker"), "company"
    ),
    **{"centre": "center", "organisation": "organization", "laboratory": "lab", "nation": "country"},
}


def _is_noun(word: str) -> bool:
    return any(word in WORDS[kind] for kind in ("count", "mass", "person", "group"))


@lru_cache(maxsize=2**14)
def singular(word: str) -> str | None:
    """Of a plural noun in lower case."""
    science = word.endswith("ics") and word[:-1] not in WORDS["person"] and word not in ("clinics", "topics")
    if word in _IRREGULAR or science or word.endswith(("ss", "us", "is", "news", "series")):
        return _IRREGULAR.get(word)
    stems = (word.removesuffix(plural) + ending for plural, ending in _PLURALS if word.endswith(plural))
    return next(filter(_is_noun, stems), None)


@lru_cache(maxsize=2**14)
def is_word(word: str) -> bool:
    """Whether the dictionary has it in lower case."""
    word = word.lower()
    return word in SMALL_WORDS or word in WORDS["other"] or _is_noun(word) or bool(singular(word))


def is_proper(word: str) -> bool:
    return word in GIVEN_NAMES or any(word in WORDS[kind] for kind in ("place", "proper", "surname"))


def head_word(noun: str) -> str:
    return _SYNONYMS.get(noun, noun)


def gender_of(noun: str) -> Gender | None:
    return "male" if noun in _MALE else "female" if noun in _FEMALE else None


def kind_of(noun: str) -> Kinds:
    if noun in _PERSON_OR_GROUP:
        return PERSON | GROUP
    if head_word(noun) == "company" or noun in WORDS["group"]:
        return PLACE | GROUP if noun in _PLACES else GROUP
    if noun in WORDS["person"] or noun.endswith("-year-old"):
        return PERSON
    if noun in _PLACES:
        return PLACE
    # A star or a threat may be a person. A magazine is none.
    return PERSON | OTHER if noun in WORDS["figurative"] else OTHER if noun in WORDS["count"] else NO_PERSON
