"""The parts of an English name: its title, its legal form, and the shorter names that it allows."""

import re
from dataclasses import replace

from kgbuild.core.words import word_set
from kgbuild.resolution.languages.en.nouns import GIVEN_NAMES, WORDS, gender_of, head_word, is_word, singular
from kgbuild.resolution.languages.word_lists import any_of
from kgbuild.resolution.things.mentions import (
    ANY,
    GROUP,
    NO_PERSON,
    OTHER,
    PERSON,
    PLACE,
    Form,
    Gender,
    Kinds,
    Mention,
    Short,
)

_ABBREVIATED = word_set("Mr Ms Mrs Mx Dr Prof")
COURTESIES = _ABBREVIATED | {"Miss", "Madam", "Professor"}
_RANKS = word_set("King Queen Prince Princess Pope Emperor Empress Duke Duchess Lord Lady Sir Dame Sultan")
_OFFICES = word_set(
    "President Minister Chancellor Secretary Senator Sen Rep Congressman Congresswoman Governor Gov Mayor "
    "Judge Ambassador Chairman Chairwoman CEO Commissioner Gen Colonel Col Capt Lieutenant Lt Sergeant Sgt "
    "Admiral Officer Detective Inspector Sheriff Reverend Rev Bishop Archbishop Rabbi Imam Councillor"
)
# "General Motors", "Premier League"
_ALSO_IN_NAMES = word_set(
    "General Premier Justice Captain Executive Cardinal Coach Speaker Director Representative Doctor"
)
_TITLES = COURTESIES | _RANKS | _OFFICES | _ALSO_IN_NAMES
PARTICLES = word_set("de da di del della der den van von bin ibn al el la le du dos ter")
CAPITAL = "[A-ZÀ-ÖØ-ÞĆČĐİŁŚŠŞŹŻŽ]"
_PARTICLES = rf"(?:{any_of(PARTICLES)}[ -]){{0,2}}"
_TITLED = re.compile(
    rf"(?:(?:{CAPITAL}[\w.-]*|former|late|then|acting|deputy|vice|prime|chief) ){{0,4}}"
    rf"(?P<title>(?i:{any_of(_TITLES)}))(?:-elect|-General| of State)?\.? "
    rf"(?P<name>{_PARTICLES}{CAPITAL}.*)"
)
_PERSONAL = re.compile(
    rf"(?P<first>{CAPITAL}(?:[\w.-]|'(?!s ))*) (?P<middle>(?:(?:{CAPITAL}[\w.-]*|\"[\w ]+\") ){{0,2}}?)"
    rf"(?P<last>{_PARTICLES}(?P<family>(?![JS]r\b){CAPITAL}[\w'-]*[^\W\dA-Z]))"
    r"(?P<generation>,? [JS]r\.?| [IVX]+)?"
)
_REGNAL = re.compile(r"\w+(?: [IVX]+| the [A-Z]\w+)?(?: of [A-Z][\w-]+)?")
_LEGAL_FORMS = word_set(
    "Inc Incorporated Corp Corporation Co Ltd Limited LLC LLP plc Plc PLC GmbH AG AS ASA AB SA S.A NV N.V Oy"
)
_LEGAL_FORM = re.compile(rf"(?:,? (?:& )?{any_of(_LEGAL_FORMS)}\.?){{1,3}}$")
_TRADE = re.compile(
    r"(?: (?:Company|Group|Holdings|Industries|Motors?|Electronics|Technologies|Systems|Airlines|Airways|"
    r"Pharmaceuticals|Marine|Energy|Software|Partners|International|University|FC|Foods|Labs|Logistics|"
    r"Stores|Solutions|Networks|Robotics|Capital|Ventures|Studios|Instruments|Therapeutics|Steel|Shipping)){1,3}$"
)
_HEADS = {
    head: kind
    for kind, heads in (
        (GROUP, "university college school institute academy bank party council committee commission"),
        (GROUP, "association society agency authority department ministry office bureau court union league"),
        (GROUP, "club foundation organization organisation center centre hospital museum church army navy"),
        (GROUP, "assembly parliament congress service board press times news post united federation trust"),
        (GROUP, "fund laboratory police"),
        (PLACE, "city county state states province republic kingdom empire island islands river lake mount"),
        (PLACE, "mountain mountains valley bay sea ocean street avenue road square park bridge station"),
        (PLACE, "airport tower hall castle palace stadium fort port cape hotel"),
        (OTHER, "prize award medal cup act treaty war battle day theatre theater building festival games"),
        (OTHER, "championship program programme project plan report law theorem effect"),
    )
    for head in heads.split()
}
_UNCOUNTED = word_set("of the for and on in de")
_TIME = re.compile(r"\w+day|(?:Jan|Febr)uary|March|July|(?:Septem|Octo|Novem|Decem)ber")
_DOTTED = re.compile(r"(?:[A-Z]\.){1,5}[A-Z]\.?")


def initials(name: str) -> tuple[str, ...]:
    """With and without the small words: DOJ and DJ."""
    words = re.findall(r"[^\W_][\w']*", name)
    both = (words, [word for word in words if word not in _UNCOUNTED])
    return tuple(dict.fromkeys("".join(word[0] for word in each).upper() for each in both if len(each) > 1))


def read_name(name: str) -> Mention:
    if _DOTTED.fullmatch(name):
        return replace(read_name(name.replace(".", "")), written=name)
    if name in WORDS["place"]:
        kind = PLACE | PERSON if name in GIVEN_NAMES or name in WORDS["family"] else PLACE
        return Mention(name, Form.NAME, kind, is_place_name=True, shorts=_acronyms(name))
    if " " not in name:
        return _one_word(name)
    return _firm(name) or _institution(name) or titled(name) or _person(name)


def _acronyms(name: str) -> tuple[Short, ...]:
    """Two initials match by chance too often."""
    sure = name.count(" ") > 1 or name.startswith(("United ", "European "))
    return tuple(Short(letters, NO_PERSON) for letters in initials(name) if sure)


def _gender(first: str) -> Gender | None:
    return "male" if first in WORDS["male"] else "female" if first in WORDS["female"] else None


def _is_ordinary(word: str) -> bool:
    """Whether it is a dictionary word that is no known name."""
    return word.istitle() and is_word(word) and word not in WORDS["family"] and word not in GIVEN_NAMES


def _one_word(name: str) -> Mention:
    if name in WORDS["surname"]:
        return Mention(name, Form.SURNAME)
    if name in GIVEN_NAMES:
        return Mention(name, Form.NAME, PERSON, _gender(name))
    if name.endswith("s") and name[:-1] in WORDS["proper"]:
        return Mention(name, Form.NAME, GROUP, plural=True)
    if _is_ordinary(name) and singular(name.lower()) in WORDS["person"]:
        return Mention(name, Form.NAME, GROUP, plural=True)
    impersonal = name.isupper() or not re.fullmatch(r"(?:[^\W\d]|['-])+", name)
    proper = name in WORDS["proper"] and name not in WORDS["family"]
    if impersonal or proper or _TIME.fullmatch(name):
        return Mention(name, Form.NAME, NO_PERSON)
    return Mention(name, Form.NAME, _unknown(name))


def _unknown(word: str) -> Kinds:
    """An ordinary word names a place only if the list of places has it."""
    return ANY & ~PLACE if _is_ordinary(word) else ANY


def _firm(name: str) -> Mention | None:
    plainer = _LEGAL_FORM.sub("", name)
    stem = _TRADE.sub("", plainer)
    if stem == name or not stem:
        return None
    shorts = [Short(short, GROUP) for short in dict.fromkeys((plainer, stem)) if short != name]
    head = {"University": "university", "FC": "club"}.get(plainer.rpartition(" ")[2], "company")
    acronyms = dict.fromkeys((*_acronyms(name), *_acronyms(plainer)))
    return Mention(
        name, Form.NAME, GROUP, head=head, plainer=plainer * (plainer != name), shorts=(*shorts, *acronyms)
    )


def _institution(name: str) -> Mention | None:
    """A name that says what it names."""
    words = re.split(r" (?:of|for|on|in) ", name)[0].split()
    head = (words[0] if words[0] in ("Lake", "Mount", "Fort", "Port", "Cape", "Hotel") else words[-1]).lower()
    someone = words[0] in GIVEN_NAMES and words[-1] in WORDS["family"]
    if head not in _HEADS or (someone and len(words) == 2) or words[0].rstrip(".") in COURTESIES:
        return None
    return Mention(name, Form.NAME, _HEADS[head], head=head_word(head), shorts=_acronyms(name))


def titled(written: str) -> Mention | None:
    if not (found := _TITLED.fullmatch(written)):
        return None
    title, name = found["title"], found["name"]
    title, gender = title if title.isupper() else title.title(), gender_of(title.lower())
    particle = name.split()[0].lower() in PARTICLES and " " in name and name.split()[0] not in GIVEN_NAMES
    if not (particle or _can_follow(title, name)) or (
        found.start("title") and written.split()[0] in GIVEN_NAMES
    ):
        return None
    if " " in name and not particle:
        person = _person(name, known=True)
        return replace(person, gender=gender or person.gender, written=written)
    common = title in COURTESIES or name in WORDS["surname"]
    if common or title in _RANKS or name in WORDS["place"] or is_word(name):
        label, form = f"{title}{'.' * (title in _ABBREVIATED)} {name}", Form.SURNAME if common else Form.NAME
        return Mention(label, form, PERSON, gender, written=written, bare=name, shorts=(Short(name, PERSON),))
    return Mention(name, Form.NAME, PERSON, gender, written=written)


def _can_follow(title: str, name: str) -> bool:
    if not (_PERSONAL.fullmatch(name) or _REGNAL.fullmatch(name) or re.fullmatch(r"[\w-]+'?[\w-]{2,}", name)):
        return False
    first, *rest = name.split()
    if rest and title not in COURTESIES and _is_ordinary(rest[-1]):
        return False  # "King James Bible"
    if first in GIVEN_NAMES or title in COURTESIES:
        return True
    if title in _ALSO_IN_NAMES:
        return not is_word(first)
    return name not in _TITLES and (first in WORDS["family"] or first.lower() not in WORDS["person"])


def _initialled(first: str, middle: str, last: str) -> set[str]:
    """ "Tom I. Reyes", "T. I. Reyes" and "T.I. Reyes". One initial alone fits too many people."""
    letters = [f"{word[0]}." for word in re.split(r"[ .]+", f"{first} {middle}") if word[:1].isupper()]
    if len(letters) < 2:
        return set()
    spelled = [] if "." in first else [" ".join((first, *letters[1:]))]
    return {f"{given} {last}" for given in (*spelled, " ".join(letters), "".join(letters))}


def _person(name: str, known: bool = False) -> Mention:
    """Any name of several words that has no sign of being something else."""
    first = name.split()[0]
    known = known or first in GIVEN_NAMES
    if not (parts := _PERSONAL.fullmatch(name)):
        if known and _REGNAL.fullmatch(name):
            return Mention(name, Form.NAME, PERSON, _gender(first), shorts=(Short(first, PERSON),))
        return Mention(name, Form.NAME, NO_PERSON, shorts=_acronyms(name))
    last, family = parts["last"], parts["family"]
    if not known and _one_word(family).plural:
        return Mention(name, Form.NAME, GROUP, plural=True)
    # "Molinari" can hardly be short for anything but "Francesco Molinari". "Warsaw" and "Stars" can.
    doubtful = (
        _is_ordinary(family)
        or family in WORDS["place"]
        or first in WORDS["place"]
        or first in WORDS["proper"]
    )
    surnames = [last, last[0].upper() + last[1:], family]
    if known and not is_word(family):
        surnames.append(parts["middle"] + last)
    shorts = [Short(surname, PERSON, doubtful) for surname in dict.fromkeys(surnames)]
    shorts += [
        Short(first, PERSON, is_first_word=True),
        *(Short(each, PERSON) for each in re.findall(r'"(.+)"', name)),
    ]
    if first in WORDS["eastern"] and not is_word(family) and family not in WORDS["family"]:
        shorts.append(Short(first, PERSON))  # the surname comes first
    if not parts["generation"]:
        shorts += [Short(each, PERSON) for each in _initialled(first, parts["middle"], last) if each != name]
    complete = parts["middle"] and not parts["generation"] and (known or not (doubtful or is_word(first)))
    plainer = f"{first} {last}" if complete else ""
    if not known:
        return Mention(name, Form.NAME, _unknown(family), plainer=plainer, shorts=(*shorts, *_acronyms(name)))
    return Mention(name, Form.NAME, PERSON, _gender(first), plainer=plainer, shorts=tuple(shorts))
