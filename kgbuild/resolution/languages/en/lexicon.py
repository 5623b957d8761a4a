"""English words and their lemmas, from LemmInflect's table."""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Literal

PartOfSpeech = Literal["noun", "verb", "adj", "adv"]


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
