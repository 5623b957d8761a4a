"""Step 1b: morphemes to words, each a content part and the particles and endings after it."""

from dataclasses import dataclass
from enum import IntEnum

from kgbuild.core.statements import Span
from kgbuild.extraction.srdf.taggers import Morpheme

_PUNCTUATION = frozenset(("SF", "SP", "SS", "SSO", "SSC", "SE", "W_EMOJI"))
_VERBS = frozenset(("VV", "VA", "VX", "VCN", "XSV", "XSA"))
_CLOSERS = {"(": ")", "[": "]", "（": "）"}
_OPENING_QUOTES, _CLOSING_QUOTES = frozenset("“‘「『《〈<"), frozenset("”’」』》〉>")
_LONGEST_ASIDE = 40
_SHORTEST_UNSPACED = 3


class Kind(IntEnum):
    NOUN = 0
    VERB = 1
    COPULA = 2
    ADVERB = 3
    DETERMINER = 4


@dataclass(slots=True)
class Word:
    start: int
    end: int
    content_end: int
    """Where its particles or its copula begin. A verb's content takes in its endings."""
    first_tag: str
    kind: Kind = Kind.NOUN
    tag: str = ""
    lemma: str = ""
    """`tag` and `lemma` are those of the last content morpheme."""
    stem: str = ""
    particle: str = ""
    particle_tag: str = ""
    particle_start: int = 0
    ending: str = ""
    ending_tag: str = ""
    helpers: tuple[str, ...] = ()
    """Inner endings, tense and auxiliaries: everything between the stem and the last ending."""
    before: str = ""
    after: str = ""
    """`before` and `after` are punctuation."""
    quoted: int = 0
    aside: Span | None = None
    """What stands in brackets right after its content."""

    # Chunking fills in the rest.
    first: int = 0
    last: int = 0
    """The chunk's words: a verb with its auxiliaries, or a value with its postposition of several words."""
    marker: str = ""
    marker_span: Span | None = None
    negated: bool = False
    uncertain: bool = False


def read_words(text: str, morphemes: list[Morpheme]) -> list[Word]:
    words: list[Word] = []
    word, opening, depth, position, skip_to = None, "", 0, 0, 0
    straight_quotes: set[str] = set()
    for index, (form, tag, start, end) in enumerate(morphemes):
        if index < skip_to:
            continue
        spaced = start > position
        position = max(position, end)
        if word and form in _CLOSERS and (close := _closing(morphemes, index)):
            if close > index + 1 and not (word.particle or word.ending):
                word.aside = (morphemes[index + 1][2], morphemes[close - 1][3])
            skip_to, position = close + 1, morphemes[close][3]
        elif tag in _PUNCTUATION or form in "\"'":
            if form in "\"'":
                straight_quotes ^= {form}
            if form in _OPENING_QUOTES or form in straight_quotes:
                opening, depth = '"', depth + 1
            elif word:
                closes = form in _CLOSING_QUOTES or form in "\"'"
                word.after += '"' if closes else form[0]
                depth = max(depth - closes, 0)
        else:
            bound = tag[0] in "JE" or tag in ("VCP", "XSV", "XSA", "XSN", "Z_CODA")
            # 참석 했다 is 참석했다.
            bound |= (
                form in ("하", "되") and word is not None and word.tag == "NNG" and not _is_closed(word, tag)
            )
            if word is None or (not bound and (spaced or opening or _is_closed(word, tag))):
                word = Word(start, end, end, tag, before=opening, quoted=depth)
                words.append(word)
                opening = ""
            _add(word, text, form, tag, start, end)
    return words


def _closing(morphemes: list[Morpheme], index: int) -> int | None:
    closer = _CLOSERS[morphemes[index][0]]
    return next(
        (i for i in range(index, min(index + _LONGEST_ASIDE, len(morphemes))) if morphemes[i][0] == closer),
        None,
    )


def _is_closed(word: Word, tag: str) -> bool:
    """Whether content that follows without a space is a new word: people leave spaces out."""
    if word.after.strip('"./:'):
        return True
    # A tagger takes unknown names apart: 다온에너지 is not an adverb, a verb and a noun.
    is_short = word.end - word.start < _SHORTEST_UNSPACED
    if tag.startswith("NN"):
        return not is_short and bool(word.particle or (word.ending and word.tag not in ("VV", "VA")))
    is_adverb = word.kind == Kind.ADVERB and (len(word.stem) > 1 or word.stem in "안못")
    return bool(word.particle or (word.ending and tag != "VX") or is_adverb)


def _add(word: Word, text: str, form: str, tag: str, start: int, end: int) -> None:
    if tag.startswith("NN") and (word.kind not in (Kind.NOUN, Kind.DETERMINER) or word.particle):
        word.kind, word.first_tag, word.stem, word.helpers = Kind.NOUN, "NNP", text[word.start : start], ()
        word.particle = word.particle_tag = word.ending = word.ending_tag = ""
    word.end = max(word.end, end)
    if form == "으로" and word.lemma == "적":  # 대체적으로 is an adverb
        word.kind, word.tag, word.lemma, word.content_end = Kind.ADVERB, "MAG", "적으로", word.end
    elif tag[0] == "J":
        if not word.particle:
            word.particle_start = start
        word.particle, word.particle_tag = word.particle + form, word.particle_tag or tag
    elif tag[0] == "E" or word.kind in (Kind.VERB, Kind.COPULA):
        if form in ("지", "하") and tag == "VX" and word.ending in ("어", "아"):  # 밝혀지, 자랑스러워하
            word.stem = text[word.start : start] + form
        word.helpers += (word.ending,) if word.ending else ()
        if tag[0] == "E" and tag != "EP":
            word.ending, word.ending_tag = form, tag
        else:
            word.helpers, word.ending = (*word.helpers, form), ""
        if word.kind == Kind.VERB and not word.particle:
            word.content_end = word.end
    elif tag == "VCP":
        word.kind = Kind.COPULA
    else:
        word.stem, word.content_end, word.after = word.stem + form, word.end, ""
        if tag in _VERBS:
            word.kind, word.tag, word.lemma = Kind.VERB, tag, word.stem
        elif not (tag == "XSN" and form == "들" and word.lemma):
            word.kind = (
                Kind.ADVERB if tag in ("MAG", "MAJ", "IC") else Kind.DETERMINER if tag == "MM" else Kind.NOUN
            )
            word.tag, word.lemma = tag, form
