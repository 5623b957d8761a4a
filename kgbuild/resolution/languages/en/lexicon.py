"""English words and their lemmas, from LemmInflect's table."""

import gzip
import re
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Literal

PartOfSpeech = Literal["noun", "verb", "adj", "adv"]

# Verbs that the table lacks are mostly made from others, or end in -ize, -ate or -ify.
_PREFIXED = re.compile(r"(re|co|out|over|under|mis|pre|de|up|down)(\w{4,})")
_COINED_IN_E = re.compile(r"(?<=\w\w(?:iz|is|at))(?:e[sd]|ing)$")
_COINED_IN_Y = re.compile(r"(?<=\wif)(?:ie[sd]|ying)$")


@cache
def _rows() -> list[str]:
    # The package's own loader takes ten times as long, and imports spaCy where that is installed.
    table = distribution("lemminflect").locate_file("lemminflect/resources/lemma_lu.csv.gz")
    return gzip.decompress(Path(str(table)).read_bytes()).decode().splitlines()


@lru_cache(maxsize=2**16)
def lemmas(word: str, part: PartOfSpeech) -> tuple[str, ...]:
    """Likeliest first; none if the word is never that part of speech. Letter case counts."""
    rows = _rows()
    place = bisect_left(rows, word, key=lambda row: row[: row.index(",")])
    prefix = f"{word},{part},"
    found = next((row for row in rows[place : place + 6] if row.startswith(prefix)), None)
    return tuple(found.removeprefix(prefix).split("/")) if found else ()


def verb_lemma(word: str) -> str:
    """The word itself if it is no form of a verb."""
    prefix, hyphen, stem = word.rpartition("-")
    if found := lemmas(stem, "verb"):
        return prefix + hyphen + found[0]
    if lemmas(stem, "noun") or lemmas(stem, "adj"):
        return word
    if (parts := _PREFIXED.fullmatch(stem)) and (found := lemmas(parts[2], "verb")):
        return prefix + hyphen + parts[1] + found[0]
    return _COINED_IN_Y.sub("y", _COINED_IN_E.sub("e", word))
