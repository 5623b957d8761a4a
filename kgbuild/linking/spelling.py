"""Compare names and words, however they are spelled."""

import re
import unicodedata
from functools import cache, lru_cache
from urllib.parse import unquote

from lemminflect import getAllLemmas
from opencc import OpenCC
from pyoxigraph import NamedNode

from kgbuild.core.words import word_set

HAN = re.compile("[㐀-鿿]")
CASELESS = re.compile("[㐀-鿿가-힣]")

_ACCENT = re.compile("[\u0300-\u036f]")
_SILENT = re.compile("[.'’ʻ]")
_PIECE = re.compile(r"[^\W_]+[+#]*")
_RUN = re.compile(r"([㐀-鿿]+|[가-힣]+)|[^\W_㐀-鿿가-힣]{3,}")
_ENDING = re.compile("(?:ies|es|[sye])$")
_BRACKETED = re.compile(r"(.+?) ?[(（]([^()（）]+)[)）]")
_LEGAL_FORMS = (
    *(" Inc.", " Inc", " Ltd.", " Ltd", " Corp.", " Corporation", " LLC", " plc", " AG", " GmbH"),
    *("股份有限公司", "有限公司", "公司", "주식회사"),
)
_DIVISIONS = ("市", "省", "특별시", "광역시")
_YAGO_ESCAPE = re.compile("_u([0-9A-F]{4})_")
_FUNCTION_WORDS = word_set(
    "the and for with from that this these those was were are has have had been being its his her their "
    "they she who which what when where while also not but into over under after before between during "
    "than then there such some any all one two other more most many can may will would about known called "
    "it he we us me you him them our your my no so each every both few several last next here now today"
)


@cache
def converter(direction: str) -> OpenCC:
    return OpenCC(direction)


def folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text))).casefold()
    # The Chinese Wikipedia titles some pages in Traditional characters and some in Simplified.
    return converter("t2s").convert(text) if HAN.search(text) else text


@lru_cache(2**12)
def key(name: str) -> str:
    """Equal for names that differ only in case, accents, width, script, punctuation or a leading "the"."""
    if name.isascii() and name.replace(" ", "").isalnum():  # most names, so worth a short cut
        return " ".join(name.lower().split()).removeprefix("the ")
    pieces = _PIECE.findall(_SILENT.sub("", folded(name)))
    return ("" if CASELESS.search(name) else " ").join(pieces).removeprefix("the ")


def split_title(title: str) -> tuple[str, str]:
    """A title's name, and what tells it from its namesakes: Mercury (planet); Paris, Texas; Apple Inc."""
    if title.endswith((")", "）")) and (found := _BRACKETED.fullmatch(title)):
        return found[1], found[2]
    if title.endswith(_LEGAL_FORMS):
        return min(map(title.removesuffix, _LEGAL_FORMS), key=len).rstrip(", "), "company"
    if title.endswith(" River"):
        return title.removesuffix(" River"), "river"
    if title.endswith(_DIVISIONS) and len(name := min(map(title.removesuffix, _DIVISIONS), key=len)) > 1:
        return name, ""  # 北京市 is plain 北京
    name, _, qualifier = title.partition(", ")
    return name, qualifier


def is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


def title_of(iri: str) -> str:
    """The name that an IRI spells, as DBpedia and YAGO do."""
    _, found, title = iri.partition("/resource/")
    if not found:
        title = re.split("/wiki/" if "/wiki/" in iri else "[/#:]", iri.rstrip("/"))[-1]
    title = _YAGO_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), title)
    return " ".join(unquote(title).replace("_", " ").split())


def is_function_word(word: str) -> bool:
    return word.lower() in _FUNCTION_WORDS and not (word.isupper() and len(word) > 1)


@lru_cache(2**12)
def is_word(word: str) -> bool:
    """Whether English has it as an ordinary word."""
    return is_function_word(word) or (word.isascii() and word.isalpha() and bool(getAllLemmas(word.lower())))


def terms(text: str) -> set[str]:
    """What a text is about: the stems of its words, or pairs of characters in Chinese and Korean."""
    found: set[str] = set()
    for run in _RUN.finditer(folded(text)):
        word = run[0]
        if run[1]:
            found.update(word[i : i + 2] for i in range(max(len(word) - 1, 1)))
        elif word not in _FUNCTION_WORDS:
            found.add(_ENDING.sub("", word)[:7])
    return found
