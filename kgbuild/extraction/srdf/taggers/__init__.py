"""Step 1a: morphemes, with Sejong tags as Kiwi spells them. One module a tagger, each with a `tag`."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from kgbuild.core.errors import KgbuildError

Morpheme = tuple[str, str, int, int]
"""Form, tag, start and end."""

TAGGERS = ("kiwi", "komoran", "okt")


def tag(tagger: str, texts: Sequence[str], threads: int | None = None) -> Iterable[list[Morpheme]]:
    if tagger not in TAGGERS:
        raise KgbuildError(f"Unknown tagger {tagger!r}. Use one of {', '.join(TAGGERS)}.")
    morphemes: Iterable[list[Morpheme]] = import_module(f"{__name__}.{tagger}").tag(texts, threads)
    return morphemes
