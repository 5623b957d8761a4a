"""The class that an English noun phrase names."""

import re
from itertools import pairwise

from kgbuild.core.words import word_set
from kgbuild.resolution.facts import Fact
from kgbuild.resolution.languages.en.lexicon import lemmas

# "is a city in | Norway", but not "is a member of | the EU".
_NOUN_IN_RELATION = re.compile(r"be (an? .+?)(?: located| based)? (?:in|on|at|from|near|by)")
_KIND_OF = re.compile(r"^an? (?:kind|type|sort|form|species|breed|variety) of ")
_AFTER_HEAD = re.compile(
    r" (?:of|in|on|at|for|from|to|with|without|by|near|as|about|between|under|over|within|among|against|"
    r"across|along|around|behind|during|since|after|before|into|through|throughout|outside|like|than|per|"
    r"that|which|who|whom|whose|where|when|but|an?|the|I|we|you|he|she|it|they|native|able|capable|"
    r"responsible|available|similar|close|best known|well known|ever|today|here|there|now|worldwide|"
    r"called|named|titled)\b(?!-)|[;:(–—]"
)
_NOT_REALLY = re.compile(
    r"\b(?:former|formerly|ex|fake|false|alleged|suspected|supposed|would-be|so-called|self-\w+|future|"
    r"potential|possible|probable|likely|prospective|aspiring|fictional|fictitious|imaginary|mock|toy|"
    r"counterfeit|artificial|virtual|proposed|planned|failed|retired|one-?time|erstwhile|previous|past|"
    r"elect|no|non|not|or)\b",
    re.IGNORECASE,
)
# A vice president is no president, and a sea lion no lion.
_CHANGES_THE_HEAD = word_set("vice deputy assistant acting honorary shadow sea guinea think")
_PASSING = word_set(
    "very most more less first second third last only other another main same new great good bad fine "
    "famous well-known renowned prominent leading major important notable popular big small large "
    "little young old common key real true late current nearby different fellow incumbent "
    "one two three four five six seven eight nine ten"
)
_NO_KIND = word_set(
    "one thing part lot bit number member example result matter way case kind type sort form piece pair "
    "couple majority minority half total cause reason sign time day week month year problem issue question "
    "answer fact idea mistake success failure surprise shame pleasure must mix mixture combination lack "
    "source subject target victim focus factor step point chance reference response attempt effort term "
    "name word son daughter child brother sister father mother wife husband cousin friend fan native "
    "descendant ancestor relative successor predecessor favorite favourite first last same other "
    "best worst each dozen hundred thousand million billion "
    "north south east west walk drive end giant rival granddaughter grandson nephew niece uncle aunt"
)
_POINTS_AT_A_CLAUSE = word_set("it this that there what which here these those")
_ABSTRACT_SUBJECT = re.compile(
    r"^[\d$]|\b(?:example|result|reason|problem|answer|goal|aim|purpose|cause|exception|name|term"
    r"|word)s?(?: |$)"
)
_TITLES = word_set(
    "president minister secretary senator governor mayor chancellor ambassador king queen emperor empress "
    "prince princess pope bishop archbishop professor judge admiral colonel captain lieutenant sergeant"
)
_MOST_WORDS = 4


def class_names(subject: str, fact: Fact) -> tuple[str, ...]:
    phrase = _noun_phrase(fact)
    if not phrase or subject.lower() in _POINTS_AT_A_CLAUSE or _ABSTRACT_SUBJECT.search(subject):
        return ()
    article, _, rest = _KIND_OF.sub("a ", phrase).partition(" ")
    counted, named = article.lower() in ("a", "an", "the", "another"), subject[:1].isupper()
    if article.lower() == "the" and not named:  # "the surcharge is the stamp duty" names no kind
        return ()
    words = _up_to_head(rest if counted else phrase)
    if not words or _NOT_REALLY.search(" ".join(words)):
        return ()
    # An apposition needs no article ("comedian Chris Rock"); after a verb, a bare singular is no kind.
    counted = counted or (named and not fact.statement.predicate.spans and _is_surely_a_noun(words[-1]))
    if words[1:][-2:-1] == ["and"] and (first := _names(words[:-2], counted)):
        return (*first, *_names(words[-1:], counted))
    return _names(words, counted)


def _noun_phrase(fact: Fact) -> str | None:
    if fact.relation in ("be", "be one of"):
        return str(fact.statement.object)
    if fact.relation in ("be a kind of", "be a type of", "be a species of"):
        return f"a {fact.statement.object}"
    found = _NOUN_IN_RELATION.fullmatch(fact.relation)
    written = found and re.search(re.escape(found[1]), fact.statement.predicate.text, re.IGNORECASE)
    return written[0] if written else None


def _up_to_head(phrase: str) -> list[str]:
    """Nothing where the head cannot be told: "a company making pumps", "a container shipping company"."""
    words = _AFTER_HEAD.split(phrase, maxsplit=1)[0].split()
    while len(words) > 1 and _trails(words[-1]):
        words.pop()
    for before, word in pairwise(words[:-1]):
        if _is_participle(word) and lemmas(before, "noun") and not lemmas(before, "adj") and before.islower():
            return []
    return words


def _is_participle(word: str) -> bool:
    return word not in lemmas(word, "verb") and bool(lemmas(word, "verb")) and not word.endswith("s")


def _trails(word: str) -> bool:
    if word.endswith("ing"):
        return _is_participle(word) and word not in ("building", "painting", "drawing", "meeting")
    return _is_participle(word) or (bool(lemmas(word, "adv")) and not lemmas(word, "noun"))


def _names(words: list[str], counted: bool) -> tuple[str, ...]:
    *modifiers, last = words
    head = last.lower() if last.lower() in _TITLES and _is_a_title(modifiers) else _singular(last)
    if not head or head in _NO_KIND or not (counted or head != last):
        return ()
    if last.lower() in _TITLES and last.istitle() and modifiers:
        kept = [word.lower() for word in modifiers[-1:] if word.lower() in _CHANGES_THE_HEAD | {"prime"}]
        return (" ".join([*kept, head]),)
    passing = (i + 1 + (word == "most") for i, word in enumerate(modifiers) if not _classifies(word))
    start = max(passing, default=0)
    kept = [] if "and" in modifiers or len(words) - start > _MOST_WORDS else modifiers[start:]
    specific = " ".join([*kept, head])
    if modifiers and modifiers[-1] in _CHANGES_THE_HEAD:
        return specific if kept else f"{modifiers[-1]} {head}", f"{modifiers[-1]} {head}"
    return specific, head


def _is_a_title(modifiers: list[str]) -> bool:
    """ "Israeli Prime Minister" is; "Stephen King" is not."""
    return not modifiers or modifiers[-1].islower() or modifiers[-1].isupper() or _is_common(modifiers[-1])


def _is_common(word: str) -> bool:
    return bool(lemmas(word, "adj") or lemmas(word.lower(), "adj") or word.lower() in _CHANGES_THE_HEAD)


def _is_surely_a_noun(word: str) -> bool:
    if lemmas(word, "adj") or "-" in word:
        return word.endswith(("er", "ist", "ian", "man", "ive"))
    return bool(lemmas(word, "noun")) or word.endswith(("er", "ist", "ian", "man"))


def _singular(word: str) -> str | None:
    """None for a name or an adjective."""
    if not re.fullmatch(r"[a-z]+(?:-[a-z]+)*", word):
        return None
    prefix, hyphen, stem = word.rpartition("-")
    if nouns := lemmas(stem, "noun"):
        return None if lemmas(stem, "adj") and stem in _PASSING else prefix + hyphen + nouns[0]
    known = lemmas(stem, "adj") or lemmas(stem, "adv") or lemmas(stem, "verb")
    return None if known or re.search(r"(?:s|ed|ing|ic|al|ble|ive|ly|ful)$", stem) else word


def _classifies(word: str) -> bool:
    """Whether a modifier narrows the kind, and does not only describe this one."""
    if (
        word in _PASSING
        or (word.endswith("ed") and _is_participle(word))
        or not re.fullmatch(r"[^\W\d]+(?:[-.][^\W\d]+)*\.?", word)
    ):
        return False
    graded = lemmas(word, "adj") and word not in lemmas(word, "adj")
    return not (graded or word in ("his", "her", "its", "their", "our", "my", "your") or word.endswith("ly"))
