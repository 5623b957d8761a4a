"""Which thing a phrase names in Korean."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from kgbuild.core.statements import Sentence, Span, Statement
from kgbuild.core.words import word_set
from kgbuild.resolution.languages.latin_names import is_gloss, latin_name
from kgbuild.resolution.languages.word_lists import any_of, ending, word_lists
from kgbuild.resolution.things.mentions import (
    AGENT,
    ANY,
    GROUP,
    NO_PERSON,
    OTHER,
    PERSON,
    PLACE,
    Evidence,
    Form,
    Gender,
    Kinds,
    Mention,
    Reader,
    Setting,
    Short,
)

_WORDS = word_lists("ko")
_TITLES = _WORDS["honorific"] | _WORDS["ruler"] | _WORDS["office"]
_PEOPLE = _TITLES | _WORDS["person"] | _WORDS["male"] | _WORDS["female"]
_PRONOUNS = [
    (re.compile(pattern), mention)
    for pattern, mention in (
        ("그", Mention("", Form.PRONOUN, PERSON)),  # newspapers use it for women too
        ("그녀", Mention("", Form.PRONOUN, PERSON, "female")),
        ("그것", Mention("", Form.PRONOUN, NO_PERSON, equative=True)),
        ("(?:그|그녀|이)들", Mention("", Form.PRONOUN, AGENT, plural=True)),
        ("(?:그 |그녀 |자기 )?자신|자기", Mention("", Form.REFLEXIVE)),
        ("나|내|저|제", Mention("", Form.SPEAKER, PERSON)),
        ("너|네|당신", Mention("", Form.HEARER, PERSON)),
        ("(?:우리|저희|너희|당신|자신|여러분|누군가|모두)들?", Mention("", Form.VAGUE)),
        ("이|[이그저][것곳거]들?|[여거]기", Mention("", Form.VAGUE)),
    )
]
_OWNED = re.compile(r"(?:(그|그녀|그들|자신|나|저|우리)의|(내|제(?! ?\d)|우리)) .+")
_POINTER = re.compile(r"(?:이|그|해당) (?P<noun>.+)")
_LOCAL = re.compile(
    r"(?:저|이번|이런|그런|이러한|그러한|이들) .+|회사(?: 측)?|사측|당사|본사|본 .+|[갑을]"
    r"|위원회|정부|경찰|검찰|당국|학교|법원"
    r"|관계자|소식통|아버지|어머니|아내|남편|아들|딸|[A-Z] ?모? ?[씨군양]|[가-힣] ?모 ?[씨군양]"
)
_FIRMS = word_set("회사 기업 업체 제조사")
_SYNONYMS = {
    **dict.fromkeys(_FIRMS | _WORDS["trade"], "회사"),
    **{"대학교": "대학", "국가": "나라", "구단": "팀", "클럽": "팀"},
    **dict.fromkeys(word_set("책 소설 영화 드라마 앨범 노래 곡"), "작품"),
}
_KOREAN_NAME = re.compile(rf"({any_of(_WORDS['surname'])})[{''.join(sorted(_WORDS['given']))}]{{2}}")
_NAME_SHAPED = re.compile(rf"({any_of(_WORDS['surname'])})(?:(?<=..).|.?{any_of(_WORDS['given'])}.?)")
_OF_AN_OFFICE = re.compile(r".*[부청시군구도당사원국회단팀인계과실처소직]")
# One syllable that only loanwords have, or two that they often have.
_FOREIGN = re.compile(f"{any_of(_WORDS['foreign'])}|{any_of(_WORDS['mixed'])}\\w*?{any_of(_WORDS['mixed'])}")
# A digit, or a word that ends in a particle or as a modifier does.
_NOT_IN_NAME = re.compile(r"\d|(?:.[의은는을를에한된할될와과]|적인?|에서|모든|어느|오늘|어제) |[들적]$")
_AGE = re.compile(r"\d\d?[세살][의인]? (.+)")
_MODIFIED = re.compile(r".+[는던한된인끈온간난] (\S+(?: \S+)?)")
_GLOSS = re.compile(r"(?<=[가-힣])\((?:[A-Z][A-Za-z .'-]+|\d\d?)\)")
_TITLED = re.compile(
    rf"(?P<name>.+?)(?: (?:전|전임|신임|[가-힣]{{2}}(?= ?장관)))?"
    rf"(?P<space> ?)(?P<title>부?{any_of(_TITLES)})님?"
)
_TITLE_BEFORE = re.compile(rf"^.*\b{any_of(_TITLES - _WORDS['surname'])} ")
_LEGAL_FORM = re.compile(r"^(?:주식회사 |\(주\) ?|㈜ ?)| ?(?:주식회사|\(주\)|㈜)$")
_TRADE = re.compile(rf"(?<=..){any_of(_WORDS['trade'])}$")
_MANY = re.compile(r"(?<!아)들$|[\d두세네여] ?명|[와과] \S+$")
_SAYING = r"^(?:(?:말|전|주장|설명|강조|언급|지적|경고|답|대답|이야기|얘기|회상)하|밝히|덧붙이|묻|외치)$"
# Passives, and verbs that need no subject.
_IMPERSONAL = re.compile(
    r"(?:되|[어아여워러라해겨려혀쳐]지|당하|열리|보이|불리|쓰이|들리|팔리|잡히)$"
    r"|^(?:있|없|이|아니|같|좋|그렇|보|하|따르|일어나|앞서|(?:필요|대|위|의|인|통|포함|비롯)하)$"
)
_STATEMENT_END = re.compile(r"(?<!시)다\.?$")
_CLAUSE_END = re.compile(r"\S*(?:[다고며서]|지만)(?:[ ,.]|$)")
_SUBJECT_PARTICLE = re.compile(
    r"(?:\([^()]*\)|[’”'\"]|(?: [가-힣]{1,6}(?<![은는이가을를의]))? ?[가-힣]{1,4}(?=[은는] ))?"
    r"(?:[은는이가도]|께서는?)[ ,]"
)
_SOMEONE = re.compile(r"\b(?:그|그녀|그들|나|저|우리)[은는] ")
_PERSONAL_PRONOUN = re.compile(r"\b그녀?(?=[는가의] )")
_ANY_SUBJECT = re.compile(r"(?<![에서로])[은는이가] ")


class Things(Reader):
    company = "회사"
    of_subject = Evidence(
        (
            r"^(?:태어나|(?:결혼|졸업|사망|별세|취임|은퇴|사임|입학|입사|입단|데뷔)하|(?:선임|임명|선출|당선|선발)되)$",
            PERSON,
        ),
        (r"^(?:(?:생산|판매|인수|출시|준공|채용)하|설립되|창립되)$", GROUP),
        (r"^(?:위치|관할|인접)하$", NO_PERSON),
        (_SAYING + r"|^(?:(?:설립|창업|발표|생각)하|믿|살)$", AGENT),
    )
    of_object = Evidence((r"^(?:설립|창업|인수)하$", GROUP))
    of_qualifier = Evidence((r"^에서$", NO_PERSON), (r"^에게$", AGENT))
    copula = re.compile("이$")
    naming = re.compile("(?!)")  # the extractor gives "…라고도 불린다" no object
    saying = re.compile(_SAYING)
    addressing = re.compile("에게")
    kinship = re.compile(r"아내|남편|부인|아버지|어머니|아들|딸|동생|누나|언니|오빠|결혼|가족")
    stated_alias = re.compile(
        r"[’”']?\s?\((?P<announcement>(?:이하|약칭|일명|본명|옛|구)[ :]\s?)?[\"“‘']?"
        r"(?P<alias>[^\W\d][^()\"“”‘’',;:·]{1,60}?)[\"”’']?(?:이?라 ?(?:한다|함))?\)"
    )

    def read(self, words: str, setting: Setting) -> Mention:
        if "《" in setting.sentence[max(setting.start - 1, 0) : setting.start + 1] and "《" not in words:
            return Mention(words, Form.NAME, OTHER, head="작품")
        return _read(words)

    def names_in(self, text: str) -> Iterator[tuple[Span, Kinds]]:
        return ((found.span(), ANY) for found in _PERSONAL_PRONOUN.finditer(text))

    def is_a(self, words: str, head: str) -> bool:
        return words.rpartition(" ")[2] == head or (len(head) > 1 and words.endswith(head))

    def is_alias(self, thing: Mention, alias: Mention, announcement: str) -> bool:
        words = len(alias.name) if alias.name.isupper() else alias.name.count(" ") + 1
        # The phrase may hold more than the name, or only its last word.
        whole = thing.name.count(" ") < words <= len(thing.name) and not _NOT_IN_NAME.search(thing.name)
        return bool(announcement) or (whole and is_gloss(thing, alias))

    def is_clause(self, statement: Statement, sentence: Sentence) -> bool:
        """A subject without a subject's or a topic's particle is the head of a relative clause."""
        spans = statement.subject.spans if statement.subject else []
        return bool(spans and _SUBJECT_PARTICLE.match(sentence.text, spans[-1][1]))

    def continues_subject(self, statement: Statement, sentence: Sentence) -> bool:
        text, (start, _) = sentence.text, statement.predicate.spans[0]
        verb = statement.predicate.text
        impersonal = _IMPERSONAL.search(verb) and self.of_subject.kind(verb) == ANY
        if statement.speaker or statement.uncertain or impersonal:
            return False
        declares = _STATEMENT_END.search(text) and _CLAUSE_END.match(text, start)
        return bool(declares and not _ANY_SUBJECT.search(text, 0, start) and not _SOMEONE.search(text))


@lru_cache(maxsize=2**15)
def _read(words: str) -> Mention:
    for pattern, pronoun in _PRONOUNS:
        if pattern.fullmatch(words):
            return replace(pronoun, name=words)
    if owned := _OWNED.fullmatch(words):
        return replace(_noun(words, Form.DESCRIPTION), owner=_read(owned[1] or owned[2]))
    if words in _WORDS["place"]:
        return Mention(words, Form.NAME, PLACE, is_place_name=True)
    if _LOCAL.fullmatch(words) or words in _TITLES:
        return replace(_noun(words, Form.DESCRIPTION), points_back=words == "회사")
    name = _GLOSS.sub("", words)
    if (aged := _AGE.fullmatch(name)) and (person := _titled(aged[1]) or _person(aged[1])):
        return replace(person, kind=PERSON)
    if person := _titled(name):
        return person
    if pointer := _POINTER.fullmatch(words):
        mention, noun = _noun(words, Form.DESCRIPTION), _SYNONYMS.get(pointer["noun"], pointer["noun"])
        return replace(mention, head=mention.head or noun, points_back=" " not in pointer["noun"])
    if named := _institution(words) or _person(words):
        return named
    modified = _MODIFIED.fullmatch(words)
    term, shaped = _noun(words, Form.TERM), _name_shaped(words)
    bare = modified[1] if modified and _person(modified[1]) else ""
    shorts = (Short(shaped[1], PERSON),) if shaped else ()
    return replace(term, bare=bare, indefinite=not (term.plural or bare), shorts=shorts)


def _name_shaped(words: str) -> re.Match[str] | None:
    """A surname and a syllable or two, as many a common noun is."""
    plain = words in _WORDS["common"] or words in _WORDS["place"] or _noun(words, Form.TERM).head
    return None if plain or len(words) > 4 else _NAME_SHAPED.fullmatch(words)


def _person(words: str) -> Mention | None:
    parts = words.split()
    if words in _WORDS["common"] or parts[0] in _WORDS["place"] or parts[-1] in _PEOPLE:
        return None
    if korean := _KOREAN_NAME.fullmatch(words):
        return Mention(words, Form.NAME, PERSON, shorts=(Short(korean[1], PERSON),))
    if (
        len(parts) > 3
        or not _FOREIGN.search(words)
        or _NOT_IN_NAME.search(words)
        or _noun(words, Form.TERM).head
    ):
        return latin_name(words)
    first, last = parts[0], parts[-1]
    doubtful = len(last) < 3 or not (_FOREIGN.search(first) and _FOREIGN.search(last))
    shorts = (Short(last, PERSON, doubtful), Short(first, PERSON, is_first_word=True)) if parts[1:] else ()
    return Mention(words, Form.NAME, shorts=shorts)


def _titled(words: str) -> Mention | None:
    if not (found := _TITLED.fullmatch(words)):
        return None
    name, title = _TITLE_BEFORE.sub("", found["name"]), found["title"]
    gender = _gender(title)
    if name in _WORDS["surname"] and (found["space"] or title == "씨") and words.startswith(name):
        label = f"{name} {words[len(name) :].strip()}"
        return Mention(label, Form.SURNAME, PERSON, gender, head=title, bare=name)
    if not found["space"] and len(title) == 1 and title not in "씨님":
        return None
    # In "박서연 다온에너지 대표" and "도널드 트럼프 미국 대통령", the employer stands before the title.
    first, _, last = name.rpartition(" ")
    if first and (last in _WORDS["place"] or _institution(last) or _KOREAN_NAME.fullmatch(first)):
        name = first
    elif first and _KOREAN_NAME.fullmatch(last) and not _NOT_IN_NAME.search(f"{first} "):
        name = last
    if not (person := _person(name)):
        if len(name) == 3 and (shaped := _name_shaped(name)) and not _OF_AN_OFFICE.fullmatch(name):
            shorts = (Short(shaped[1], PERSON),)
            return Mention(name, Form.NAME, PERSON, gender, head=title, written=words, shorts=shorts)
        # Too short or too plain to tell: the document may have it as someone's name.
        able = (
            " " not in name
            and name not in _WORDS["surname"]
            and name not in _WORDS["place"]
            and not _institution(name)
        )
        return replace(_noun(words, Form.TERM), bare=name) if able else None
    if person.kind == PERSON or title in _WORDS["ruler"] or (title in _WORDS["honorific"] and person.shorts):
        return replace(person, kind=PERSON, gender=gender, head=title, written=words)
    if title in _WORDS["honorific"]:
        return Mention(
            f"{name} {title}", Form.SURNAME, PERSON, gender, bare=name, shorts=(Short(name, PERSON),)
        )
    # "선덜랜드 감독" is not 선덜랜드: only the document can tell that from "로스 감독".
    return Mention(words, Form.NAME, PERSON, gender, head=title, bare=name, shorts=person.shorts[:1])


def _institution(words: str) -> Mention | None:
    plainer = _LEGAL_FORM.sub("", words)
    head = ending(plainer, _WORDS["group"])
    general = len(words) < len(head) + 2 or words.rpartition(" ")[2] in _FIRMS or _NOT_IN_NAME.search(words)
    if not plainer or (plainer == words and (not head or general)):
        return None
    names = dict.fromkeys((plainer, _TRADE.sub("", plainer)))
    shorts = tuple(Short(name, GROUP) for name in names if name != words)
    head = _SYNONYMS.get(head, head or "회사")
    return Mention(words, Form.NAME, GROUP, head=head, plainer=plainer * (plainer != words), shorts=shorts)


def _gender(noun: str) -> Gender | None:
    return "male" if noun in _WORDS["male"] else "female" if noun in _WORDS["female"] else None


def _noun(words: str, form: Form) -> Mention:
    noun, plural = words.rpartition(" ")[2], bool(_MANY.search(words))
    noun = noun.removesuffix("들") if plural else noun
    for heads, kind in ((_PEOPLE, PERSON), (_WORDS["group"], GROUP), (_WORDS["ground"], PLACE)):
        head = ending(noun, heads)
        if len(head) > 1 or (head and head == noun):
            return Mention(words, form, kind, _gender(head), plural, _SYNONYMS.get(head, head))
    return Mention(words, form, ANY, plural=plural)
