"""English wording."""

import re
from collections.abc import Callable
from functools import lru_cache

from kgbuild.core.statements import Phrase, Sentence, Statement
from kgbuild.core.words import word_set
from kgbuild.resolution.clauses import inner_statements, is_reported_clause
from kgbuild.resolution.languages.en.lexicon import lemmas, verb_lemma
from kgbuild.resolution.languages.en.things import POINTERS, PRONOUNS

_CONTRACTIONS = [
    (re.compile(short), full)
    for short, full in (
        (r"\bwon't", "will not"),
        (r"\bcan(?:'t|not)", "can not"),
        (r"\bshan't", "shall not"),
        (r"\bain't", "is not"),
        (r" ?n't", " not"),
        (r"'ll\b", " will"),
        (r"'ve\b", " have"),
        (r"'(?:re|m)\b", " are"),
        (r"^'s(?= been\b)", "has"),
        (r"^'s\b", "is"),
        (r"^'d(?=(?: \w+)? (?:been|\w+ed)\b)", "had"),
        (r"^'d\b", "would"),
        (r'["“”]', ""),
    )
]
_DENIAL = re.compile(
    r"^(?:can|could) (?:no longer|not|never|hardly)\b"
    r"|\b(?:no longer|not yet|not|never|neither|nor|no|hardly)\b"
    r"|\b(?:fail|refus|declin)(?:e?s|e|ed|ing)? to\b|\b(?:is|are|was|were|been|be) unable to\b"
    r"|\b(?:has|have) yet to\b"
)
_DOUBT = re.compile(
    r"^(?:will|would|shall|should|may|might|could|can|must)\b|^(?:is|are|was|were) going to\b(?= \w)"
    r"|\b(?:probably|possibly|perhaps|reportedly|allegedly)\b"
)
_FILLERS = word_set(
    "also already then still just now currently presently later since eventually subsequently soon recently "
    "finally ultimately thereafter thus therefore"
)
_BE = word_set("be am is are was were been being")
_HAVE = word_set("have has had having")
_DO = word_set("do does did")
_BARE_PARTICIPLES = word_set("become come run set put cut hit let read spread shut hurt quit split overcome")
# Without "be", these are still passive: "born in", "written by".
_PASSIVE = re.compile(
    r"(?!been|shone|gone|fallen|risen|grown)(?:\w+(?:en|wn|rn)|based|located|situated) \w+|founded by"
)
_ADJECTIVES_IN_ING = word_set("willing interesting missing lacking")
_TAKES_BASE_FORM = re.compile(r"(?:do|does|did|will|would|shall|should|may|might|could|can|must) ")
_BE_OR_HAVE = re.compile(r"\b(?:be|have)\b")
_ADVERBS = word_set("not never always often first once long again ever only even soon well further")

_CONJUNCTIONS = word_set(
    "when whenever while whilst because although though if unless whether once "
    "where whereas who which so that than"
)
_CLAUSE_OPENERS = _CONJUNCTIONS - {"that", "than"} | word_set("how why what to i he she we they")
_AMOUNT = re.compile(
    r"(?:US)?[-$£€¥]?\d[\d.,:/–-]* ?(?:%|percent|per cent|[mb]illion|trillion|[ap]\.?m\.?|"
    r"(?:second|minute|hour|day|week|month|year)s?(?: old|-old| ago| later| earlier)?|times|-year-old)?",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"^(?:(?:about|around|over|under|nearly|almost|approximately|roughly|some|only|just|an estimated|up to|"
    r"at (?:least|most)|(?:no )?(?:more|less|fewer) than|as (?:many|much) as|"
    r"between|from|circa|c\.|early|late) )+"
    r"|^[~<>≈]| or (?:so|more|less)$|\+$"
)
_RANGE = re.compile(r"^[$£€¥]?\d[\d.,]*(?:%| [mb]illion)?(?: (?:to|and|or) | ?[-–~] ?)(?=[$£€¥]?\d)")
_TIME = re.compile(
    r"(?:the (?=.*\d0s))?(?:(?:last|next|this|that|early|late|mid)[ -])?(?:\d\d? )?"
    r"(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|"
    r"January|February|March|April|May|June|July|August|September|October|November|December|\d{4}s?)"
    r"(?: \d\d?| morning| afternoon| evening| night)?"
    r"|(?i:(?:last|next|this|that) (?:day|night|week|month|year)"
    r"|today|yesterday|tomorrow|now|then|later|again|often|soon|once|still|first)"
)
_TAKES_A_TITLE = re.compile("write|read|publish|direct|adapt|translate|review|ban|be (?:the )?author of")
_LONGEST_NAME = 16


def relation(statement: Statement) -> str:
    return _relation(statement.predicate.text, statement.negated, statement.uncertain)


@lru_cache(maxsize=2**16)
def _relation(predicate: str, negated: bool, uncertain: bool) -> str:
    text = predicate.lower().replace("’", "'")
    for short, full in _CONTRACTIONS:
        text = short.sub(full, text).strip()
    if _TAKES_BASE_FORM.match(text) and not _BE_OR_HAVE.search(text):
        lemma: Callable[[str], str] = str  # "will found" is not about finding
    else:
        lemma = verb_lemma
    # Only words that a flag stands for may go: a denial that the extractor missed must stay in the name.
    if negated:
        text = _DENIAL.sub("", text, count=1).strip()
    if uncertain:
        text = _DOUBT.sub("", text)
    if _PASSIVE.fullmatch(text) and verb_lemma(text.split()[0]) != text.split()[0]:
        text = f"be {text}"
    if text == "lay" or text.startswith("used to "):  # neither lying nor using
        lemma = str
    words = _without_tense([word for word in text.split() if word not in _FILLERS], lemma)
    return " ".join(words) or predicate.lower()


def _without_tense(words: list[str], lemma: Callable[[str], str]) -> list[str]:
    """From "has been building" to "build", and from "was built" to "be built"."""
    if not words:
        return []
    first, *rest = words
    if rest and _is_adverb(first):
        return [first, *_without_tense(rest, lemma)]
    if first == "there":
        return [first, *_without_tense(rest, lemma)]
    if _only_gives_tense(first, next((word for word in rest if not _is_adverb(word)), "")):
        return _without_tense(rest, lemma)
    return ["be" if first in _BE else "do" if first in _DO else lemma(first), *rest]


def _only_gives_tense(word: str, verb: str) -> bool:
    if word in _HAVE:
        return verb in _BARE_PARTICIPLES or (verb_lemma(verb) != verb and not verb.endswith(("s", "ing")))
    if word in _BE:
        return verb.endswith("ing") and verb_lemma(verb) != verb and verb not in _ADJECTIVES_IN_ING
    return (word in _DO or word == "would") and verb in lemmas(verb, "verb")


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and not lemmas(word, "verb") and not lemmas(word, "noun"))


def marker(marker: str) -> str:
    return marker.lower()


def without_hedges(words: str) -> str:
    return _RANGE.sub("", _HEDGE.sub("", words))


def is_text(phrase: Phrase, link: str, sentence: Sentence) -> bool:
    first, *rest = phrase.text.split()
    if _TAKES_A_TITLE.fullmatch(link) and phrase.text.isdecimal():
        return False
    if len(rest) >= _LONGEST_NAME or _TIME.fullmatch(phrase.text):
        return True
    if _AMOUNT.fullmatch(phrase.text) and not (rest and rest[0].istitle()):  # 60 Minutes is a name
        return True
    if not rest:
        return not link and _is_adverb(first.lower())
    if first in _CLAUSE_OPENERS or first == "I" or link.rpartition(" ")[2] in _CONJUNCTIONS - {"than"}:
        return True
    if link == "say" or is_reported_clause(phrase, sentence):
        return True
    if first.islower() and (verbs := lemmas(first, "verb")):
        takes_object = rest[0] in POINTERS | PRONOUNS | {"the", "a", "an", "to", "with", "by"}
        infinitive = link in ("to", "in order to", "not to") and first in verbs
        if infinitive or (takes_object and first.endswith("ing")):
            return True
    return any(
        _heads_clause(inner, span, phrase, sentence) for inner, span in inner_statements(phrase, sentence)
    )


def _heads_clause(inner: Statement, span: tuple[int, int], phrase: Phrase, sentence: Sentence) -> bool:
    """ "the dam broke" is a clause; "the dam that broke" and "the dam built in 1950" are things."""
    start = phrase.spans[0][0]
    if span[0] == start:
        return inner.object is not None
    before = sentence.text[start : span[0]].lower().split()
    finite = not isinstance(inner.predicate.pieces[0], str) and not inner.predicate.text.split()[0].endswith(
        "ing"
    )
    opens = inner.subject is not None and [span[0] for span in inner.subject.spans[:1]] == [start]
    return opens and finite and not {"that", "which", "who", "whose", "where", "to"}.intersection(before)
