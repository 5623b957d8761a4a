"""Decide what one document means by a name.

Each candidate scores for how well it is named, and for what the document says. The best one is chosen if it
scores enough and leads clearly.
"""

from collections import Counter
from enum import Enum, auto
from math import fsum, inf, sqrt

from kgbuild.core.words import word_set
from kgbuild.linking.candidates import Candidate, Match
from kgbuild.linking.sorts import Sort
from kgbuild.linking.spelling import CASELESS, is_function_word, is_word, key, terms
from kgbuild.linking.usage import Usage, fuller_names

_ENOUGH = 1.5
_LEAD = 1.0

_NAMED = {Match.LISTED: 0.0, Match.QUALIFIED: 0.0, Match.ALIAS: 1.5, Match.NAME: 2.0, Match.REDIRECT: 3.0}
_PRIMARY = 3.0  # the page that has the bare name for its title
_DOMINANT = 2.0  # four in five of the name's counted uses
_SPELLED_OUT = 5.0  # the document gives the title, or attaches its qualifier to the name

# Dictionary words whose capitalised form is, in ordinary text, the thing that has their Wikipedia page.
_WORDS_THAT_NAME = word_set(
    "china turkey japan chad guinea wales panama morocco jersey berlin boston oxford geneva manila "
    "earth moon sun mars internet bible god google twitter"
)


class Verdict(Enum):
    UNDECIDED = auto()
    ANOTHER = auto()  # the document means something that the source lacks


def choose(name: str, usage: Usage, topic: frozenset[str], offered: list[Candidate]) -> Candidate | Verdict:
    offered = [c for c in offered if _same_case(name, c)]
    if not offered:
        return Verdict.UNDECIDED
    if name.islower() and name.replace("-", "").replace(" ", "").replace("'", "").isalpha():
        return _general_term(name, usage, offered)
    fitting = [c for c in offered if not (usage.sorts and c.sorts) or usage.sorts & c.sorts]
    if not fitting:
        return Verdict.ANOTHER
    holders = Counter(term for c in fitting for term in c.terms)
    telling = {term: 1 / count for term, count in holders.items() if count < max(len(fitting), 2)}
    for term in (named := terms(name)):
        telling.pop(term, None)
    counts = [c.uses for c in fitting if c.match >= Match.ALIAS]
    uses = sum(c.uses for c in fitting) if all(counts) else inf
    scores = [
        (
            _named(name, usage, c, uses)
            + _titled(name, named, usage, topic, c)
            + _described(usage, topic, c, telling)
        )
        for c in fitting
    ]
    best, second, *_ = sorted([*scores, 0.0], reverse=True)
    if best < _ENOUGH or best - second < _LEAD:
        return Verdict.ANOTHER if usage.surname else Verdict.UNDECIDED
    chosen = fitting[scores.index(best)]
    return Verdict.ANOTHER if _namesake(name, usage, chosen) else chosen


def _same_case(name: str, candidate: Candidate) -> bool:
    """US is not Us, and the white house is not the White House."""
    label = candidate.name
    if key(label) != key(name):
        return True
    if CASELESS.search(name):  # 佛罗里达 is Florida, and 佛罗·里达 a rapper
        return len(name) > 4 or name.isalnum() == label.replace(" ", "").isalnum() or " " in name
    if name.islower():
        return label[1:] == label[1:].lower()
    return name.isupper() == label.isupper() or (len(name) > 4 and not is_word(name))


def _general_term(name: str, usage: Usage, offered: list[Candidate]) -> Candidate | Verdict:
    """A word has many senses, so it takes a source that has it as a word, and a context that agrees."""
    plain = [c for c in offered if c.match >= Match.NAME and not c.qualifier and not c.individual]
    if len(plain) != 1 or is_function_word(name.split()[0]):
        return Verdict.UNDECIDED
    (concept,) = plain
    if " " in name or "-" in name:
        return concept
    agrees = not concept.descriptions or (concept.terms & usage.near) - terms(name)
    return concept if concept.common and agrees else Verdict.UNDECIDED


def _named(name: str, usage: Usage, candidate: Candidate, uses: float) -> float:
    if usage.surname or is_function_word(name):
        return 0
    primary = candidate.match >= Match.ALIAS and key(candidate.title) == key(name)
    score = _PRIMARY if primary else _NAMED[candidate.match]
    if candidate.match is Match.LISTED and key(candidate.name) != key(name):
        score = -0.5  # Paris Hilton, for Paris
    elif score == 0 and candidate.qualifier == "company":
        score = 1
    # Every title has a capital, so Apple's page may be the fruit's. And any short word is some song's name.
    ordinary = is_word(name) and not name.isupper() and name.lower() not in _WORDS_THAT_NAME
    if ordinary and (candidate.common or (primary and candidate.from_wikipedia and not candidate.individual)):
        score = 0
    if candidate.sorts is Sort.WORK and (ordinary or (len(name) < 4 and CASELESS.search(name))):
        score = 0
    return score + (_DOMINANT if candidate.uses > 0.8 * uses else 0)


def _titled(name: str, named: set[str], usage: Usage, topic: frozenset[str], candidate: Candidate) -> float:
    if any(key(other) in candidate.keys for other in fuller_names(name, usage)):
        return _SPELLED_OUT
    if not (wanted := candidate.qualifier_terms - named):
        return 0
    weights = ((usage.attached, _SPELLED_OUT), (usage.near, 2.5), (topic, 1.0 if is_word(name) else 1.5))
    return max(weight * len(wanted & said) / len(wanted) for said, weight in weights)


def _described(usage: Usage, topic: frozenset[str], candidate: Candidate, telling: dict[str, float]) -> float:
    described = candidate.terms - candidate.qualifier_terms

    # A long description shares words with any text by chance.
    weight = 1.5 * sqrt(10 / max(len(described), 10))

    def shared(said: set[str] | frozenset[str]) -> float:
        return weight * fsum(telling.get(term, 0) for term in described & said)

    agreeing = bool(usage.sorts & candidate.sorts)
    return min(shared(usage.attached) + shared(usage.near), 5) + min(shared(topic) / 4, 1) + agreeing


def _namesake(name: str, usage: Usage, candidate: Candidate) -> bool:
    """The document gives this person another calling, and says nothing that is in the description."""
    said, known = usage.sorts & Sort.CALLINGS, candidate.sorts & Sort.CALLINGS
    return bool(said and known) and not said & known and not (candidate.terms & usage.near) - terms(name)
