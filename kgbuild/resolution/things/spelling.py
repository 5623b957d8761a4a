"""One spelling for names that differ only in width or quotation marks."""

import re
import unicodedata

# Not all of NFKC, which would make one name of 10² and 102, or of ℍ and H.
_OTHER_WIDTH = re.compile("[\uff01-\uffee\ufb00-\ufb06]+")
_MARKS = str.maketrans(
    dict.fromkeys("“”„「」『』", '"')
    | dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("‧•・", "·")
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)
_ENCLOSED = re.compile(r""""([^"]+)"|'((?:[^']|(?<=\w)'(?=\w))+)'|[《〈«]([^《》〈〉«»]+)[》〉»]""")
_STRAY_QUOTE = re.compile(r'"([^"]+)|([^"]*\D)"')


def plain(words: str) -> str:
    if not words.isascii():
        narrow = _OTHER_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), words)
        words = " ".join(narrow.translate(_MARKS).split()) or words
    return words


def unquoted(words: str) -> str:
    """Plain words without the marks around them."""
    found = _ENCLOSED.fullmatch(words) or (words.count('"') == 1 and _STRAY_QUOTE.fullmatch(words))
    return (found and found[found.lastindex or 0].strip()) or words


def abbreviates(short: str, full: str) -> bool:
    """Whether the short name's letters are some of the full name's, in order."""
    letters = iter(full.lower())
    return len(short) < len(full) and all(letter in letters for letter in short.lower() if letter.isalnum())
