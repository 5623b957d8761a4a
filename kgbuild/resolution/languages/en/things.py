"""Which thing a phrase names in English."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from kgbuild.core.statements import Sentence, Span
from kgbuild.core.words import word_set
from kgbuild.resolution.languages.en.casing import Casing
from kgbuild.resolution.languages.en.names import CAPITAL, COURTESIES, PARTICLES, initials, read_name, titled
from kgbuild.resolution.languages.en.nouns import (
    SMALL_WORDS,
    WORDS,
    gender_of,
    head_word,
    is_proper,
    is_word,
    kind_of,
    singular,
)
from kgbuild.resolution.languages.word_lists import any_of
from kgbuild.resolution.things.mentions import (
    AGENT,
    ANY,
    GROUP,
    NO_PERSON,
    OTHER,
    PERSON,
    Evidence,
    Form,
    Kinds,
    Mention,
    Reader,
    Setting,
)
from kgbuild.resolution.things.spelling import abbreviates

PRONOUNS = word_set(
    "i me you he him she her it we us they them this that these those who which what there here one ones "
    "some others many most all both each either another none someone something anyone everyone nobody "
    "nothing myself yourself himself herself itself ourselves themselves his hers theirs ours yours whom "
    "somebody anybody everybody anything everything neither no-one"
)
POINTERS = word_set("this that these those his her its their my our your such another")
_VAGUE = Mention("", Form.VAGUE)
_REFERRING = {
    word: mention
    for words, mention in (
        ("he him his", Mention("", Form.PRONOUN, PERSON, "male")),
        ("she her", Mention("", Form.PRONOUN, PERSON, "female")),
        ("it its", Mention("", Form.PRONOUN, NO_PERSON)),
        ("they them their", Mention("", Form.PRONOUN, plural=True)),
        ("myself yourself himself herself itself", Mention("", Form.REFLEXIVE)),
        ("themselves", Mention("", Form.REFLEXIVE, plural=True)),
        ("i me my", Mention("", Form.SPEAKER, PERSON)),
        ("you your", Mention("", Form.HEARER, PERSON)),
        ("our", _VAGUE),
    )
    for word in words.split()
}
# After "it": "is hard to say", "was raining", "seems".
_EMPTY_IT = re.compile(
    r"(?:['’]s| (?:\w+ ){0,2}?(?:is|was|be|been|became|becomes|remains|remained)(?:n['’]t)?)\b"
    r"(?:(?: [\w-]+){1,4}?,? (?:to|that|whether|if|how|why|when|who|what|until|time)\b(?<!ed to)"
    r"| (?:raining|snowing|late|early|cold|hot|dark)\b)"
    r"| (?:\w+ )?(?:seem|appear|rain|snow|take|took|turn\w* out|happen|matter|follow|mean|depend|c[ao]me)"
)
# Before "it", where that is an idiom or a whole event.
_EMPTY_OBJECT = re.compile(
    r"\b(?:ma[kd]|f(?:i|ou)nd|d(?:o|id)\b|den[iy]|regret|admit|confirm|kn[oe]w|believ|doubt|said|put)"
    r"\w* $"
)
_IS_A = re.compile(r"(?:['’]s| was| will be| has been) (?:not |also |only )?(?:an?|the|his|her|their)\b")
_AFTER_HEAD = re.compile(
    r" (?:\w+ed )?(?:of|in|on|at|for|from|with|by|to|that|who|which|between|over|about|into) |,"
)
_ANYWHERE = word_set("area place region thing part name one case time way")
_JOINING = PARTICLES | word_set("of the for and on in upon plc")
_TOKEN = rf"{CAPITAL}[\w&-]*(?:['’][A-Z]\w+)?"
_NAME = re.compile(
    rf"(?<![\w-])(?:{any_of(COURTESIES)}\.\s)?{_TOKEN}"
    rf"(?:\s(?:[A-Z]\.\s|{any_of(PARTICLES)}[\s-]){{0,2}}{_TOKEN}){{0,5}}"
)
# "a struggling Tiger Woods"
_MODIFIED_NAME = re.compile(
    rf"(?:[a-z]{{3,}}(?:ing|ed)|\d+-year-old|young|late) ({_TOKEN}(?: {_TOKEN}){{0,2}})"
)
_PERSONAL_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b")
_DATE = re.compile(r"(?:April|May|June|August)(?:,? \d|(?<=\d .{3})|(?<=\d .{4})|(?<=\d .{5})|(?<=\d .{6}))")
_CLASS = re.compile(r"(?:is|was) ((?:an?|the) .+?) (?:\w+ed )?(?:of|in|on|at|for|from|with|by|near|to)")
_OPENED = re.compile('["“]')
_CLOSED = re.compile(r'(?<=\S)["”]')
_MODIFIES = re.compile(r"['’]|\s[a-z]")
_COURTESY_BEFORE = re.compile(rf"\b{any_of(COURTESIES)}\.?\s$")
_SAYING = (
    r"\b(?:sa(?:ys?|id)|tells?|told|writes|wrote|repl(?:ies|ied)|admit(?:s|ted)|"
    r"(?:add|ask|claim|explain|insist|warn|recall|tweet|vow|shout|whisper)(?:s|ed)|"
    r"(?:declare|state|argue|announce)[sd]|(?:continue|note)[sd]$)\b"
)
_OTHER_NAME = (
    r"(?:(?:also|better|commonly|formerly|otherwise|officially) (?:known as|called)|known as|"
    r"a\.?k\.?a\.?|abbreviated(?: as| to)?|short for|n[ée]e)"
)


class Things(Reader):
    company = "company"
    of_subject = Evidence(
        (
            r"\b(?:born|married|divorced|graduated|studied|retired|resigned|grew up)\b|^died(?: \w\w)?$",
            PERSON,
        ),
        (r"^(?:manufactures|employs|makes|sells|acquired)$|headquartered", GROUP),
        (r"(?:was|is|were) (?:founded|acquired|incorporated)", GROUP),
        (r"\b(?:borders|exports|imports|is located|lies)\b", NO_PERSON),
        (_SAYING + r"|^(?:founded|joined|believes?|visited|hired|lives in|works|leads|owns)\b", AGENT),
        (
            r"^(?:(?:will|shall|must|may|has|had|also) )*"
            r"(?:pa(?:ys?|id)|meets?|met|bought|buys?|sell|plans?|agreed?|expects?|decided?|signed?|intends?)\b",
            AGENT,
        ),
    )
    of_object = Evidence(
        (r"\b(?:married|divorced)$|(?:founded|written|directed|painted) by$", PERSON),
        (r"^(?:co-?)?founded$|\b(?:acquired?|work(?:s|ed) at|(?:ceo|executive|chairman|founder) of)$", GROUP),
        (r"\b(?:in|near|(?:moved?|travell?ed|flew|sailed) to|capital of|invaded|joined)$", NO_PERSON),
        (r"^(?:hired|appointed|sued|met|thanked|succeeded|interviewed)$", AGENT),
    )
    of_qualifier = Evidence((r"^(?:in|near|throughout|across)$", NO_PERSON))
    copula = re.compile(r"(?:is|was|are|were|(?:has|had) been|became|remains)\b")
    naming = re.compile(rf"(?:(?:is|was|are|were) )?{_OTHER_NAME}")
    saying = re.compile(_SAYING)
    addressing = re.compile(r"told|tells|asked|asks|said to|to")
    kinship = re.compile(
        r"\b(?:wife|husband|(?:grand)?(?:father|mother|son|daughter)|brother|sister|uncle|aunt|cousin|nephew|"
        r"niece|parent|widow|married|family)s?\b"
    )
    stated_alias = re.compile(
        rf"[\"”]?\s?\((?P<announcement>(?:{_OTHER_NAME}|hereinafter(?: referred to as)?|or),?\s(?:the\s)?|"
        r"(?:the\s)(?=[\"“]))?[\"“]?(?P<alias>[^\W\d][^()\"“”,;:]{1,80})[\"”]?\)"
    )

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.casing = Casing(sentence.text for sentence in sentences)

    def read(self, words: str, setting: Setting) -> Mention:
        lower = words.lower()
        acronym = words == "US" or (words in ("IT", "WHO") and not setting.sentence.isupper())
        if lower in PRONOUNS and not acronym:
            if lower == "it" and (_EMPTY_IT.match(setting.after) or _EMPTY_OBJECT.search(setting.before)):
                return Mention(words, Form.VAGUE)
            return replace(
                _REFERRING.get(lower, _VAGUE), name=words, equative=bool(_IS_A.match(setting.after))
            )
        if " " not in words and words[0].isupper():
            if title := _COURTESY_BEFORE.search(setting.before):
                return _read(f"{title[0].strip()} {words}")
            if setting.before.endswith(('the "', "the “")):
                return _read(f"the {words}")
        if words[0].isupper() and _is_title(setting) and not setting.sentence.isupper():
            mention = _read(words)
            as_usual = mention.form in (Form.NAME, Form.SURNAME) and not (
                mention.kind == PERSON and " " in words
            )
            return mention if as_usual else Mention(words, Form.NAME, NO_PERSON)
        return _read(self.casing.true_case(words, setting))

    def is_alias(self, thing: Mention, alias: Mention, announcement: str) -> bool:
        announcement = announcement.strip()
        if re.search(r"(?<!also )known as$|^or\b", announcement):
            return thing.form is alias.form is Form.NAME
        if announcement:
            return not (alias.form is Form.TERM and alias.kind & PERSON)
        short, full = sorted((alias.name, thing.name), key=len)
        letters = short.removesuffix("s")
        if (
            " " in short
            or thing.kind == PERSON
            or sum(map(str.isupper, letters)) <= max(1, len(letters) // 2)
        ):
            return False
        spelled = (
            short[0] == full[0].upper() and full.count(" ") < len(letters) and abbreviates(letters, full)
        )
        return spelled or letters in initials(full)

    def is_a(self, words: str, head: str) -> bool:
        return words == head or (words.endswith(f" {head}") and not _AFTER_HEAD.search(words))

    def class_in(self, predicate: str) -> str:
        found = _CLASS.fullmatch(predicate)
        return found[1] if found else ""

    def names_in(self, text: str) -> Iterator[tuple[Span, Kinds]]:
        yield from ((found.span(), ANY) for found in _PERSONAL_PRONOUN.finditer(text))
        for found in _NAME.finditer(text) if not text.isupper() else ():
            start, end = found.span()
            first, _, rest = found[0].partition(" ")
            if first.lower() in SMALL_WORDS or first.lower() in PRONOUNS:
                start += len(first) + 1
            elif not (start or rest) and is_word(first):
                continue
            if start < end and not _DATE.match(text, start):
                place = text.endswith((" in ", "In ", " near "), 0, start) and not _MODIFIES.match(text, end)
                yield (start, end), NO_PERSON if place else AGENT if text.endswith(" by ", 0, start) else ANY


def _is_title(setting: Setting) -> bool:
    """Whether quotation marks enclose just this phrase."""
    text, start, end = setting.sentence, setting.start, setting.end
    return bool(_OPENED.search(text, max(start - 1, 0), start + 1) and _CLOSED.search(text, end - 1, end + 2))


@lru_cache(maxsize=2**15)
def _read(words: str) -> Mention:
    first, _, rest = words.partition(" ")
    if words.lower() == "the hague":
        return read_name("The Hague")
    if rest and first in POINTERS:
        points_back = first == "this" and " " not in rest
        return replace(_noun(words, Form.DESCRIPTION), owner=_REFERRING.get(first), points_back=points_back)
    if rest and first == "The":
        return replace(_definite(rest), written=words)
    if rest and first in ("the", "a", "an"):
        return _definite(rest) if first == "the" else replace(_noun(rest, Form.TERM), indefinite=True)
    return _bare(words)


def _bare(words: str) -> Mention:
    if _is_name(words):
        return read_name(words)
    return (words[-1].isalpha() and titled(words)) or _noun(words, Form.TERM)


def _definite(words: str) -> Mention:
    # "The Company" and "the President" are no more names than "the company" is.
    role = words.istitle() and (words.lower() in WORDS["group"] or words.lower() in WORDS["person"])
    if words.islower() or (role and not is_proper(words)):
        mention = _noun(f"the {words}", Form.DESCRIPTION)
        return replace(
            mention, points_back=" " not in words and not mention.plural and words not in _ANYWHERE
        )
    mention = _bare(words)
    if mention.written and words.startswith(("King ", "Queen ", "Prince ", "Princess ")):
        return Mention(words, Form.NAME, NO_PERSON)  # a king has no article, but the King James Bible has
    if mention.plural and words.replace(" and ", " ").istitle() and not words.endswith("s"):
        return Mention(words, Form.NAME, NO_PERSON)  # "the Tyne and Wear Metro"
    if " " not in words and mention.form is not Form.TERM and mention.kind & PERSON:
        return Mention(words, Form.NAME, NO_PERSON, plural=bool(singular(words.lower())))
    if mention.form is Form.NAME and mention.kind & PERSON and mention.kind != PERSON:
        return replace(mention, kind=NO_PERSON)
    return mention


def _is_name(words: str) -> bool:
    """Whether it has capitals throughout, but for the small words that join a name."""
    parts = words.split()
    if (
        parts[0].islower()
        or words == words.lower()
        or not _JOINING.issuperset(p for p in parts if p.islower())
    ):
        return False
    return "and" not in parts or "of" in parts or "for" in parts or words in WORDS["place"]


def _noun(words: str, form: Form) -> Mention:
    core = _AFTER_HEAD.split(words, maxsplit=1)[0]
    last = core.rpartition(" ")[2].lower()
    one = singular(last)
    noun, plural = one or last, bool(one) or " and " in core
    if form is Form.TERM and (named := _MODIFIED_NAME.fullmatch(words)):
        return Mention(words, form, PERSON | OTHER, bare=named[1])
    return Mention(words, form, kind_of(noun), gender_of(noun), plural, "" if plural else head_word(noun))
