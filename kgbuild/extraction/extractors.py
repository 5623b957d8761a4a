"""The extractor of each language, loaded when it is first needed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import LANGUAGES, Statement
from kgbuild.extraction.folders import MANIFEST, SHIPPED, find_model, read_manifest


class Extractor(Protocol):
    def extract(self, texts: Sequence[str]) -> list[tuple[Statement, ...]]:
        """The statements of each sentence."""


class Extractors:
    def __init__(self, models: Iterable[str | Path] = (), device: str = "auto", tagger: str = "kiwi") -> None:
        """Each folder or hub id in `models` stands in for the shipped model of its language."""
        self.device, self.tagger = device, tagger
        self.folders: dict[str, Path] = {}
        for folder in map(find_model, models):
            lang = read_manifest(folder)["lang"]
            if self.folders.setdefault(lang, folder) != folder:
                raise KgbuildError(
                    f"{self.folders[lang]} and {folder} are both for {lang}. Give one of them."
                )
        self.folders = {lang: self.folders.get(lang, SHIPPED / lang) for lang in LANGUAGES}

    def __getitem__(self, lang: str) -> Extractor:
        folder = self.folders[lang].resolve()
        return _load(lang, folder, self.device, self.tagger, (folder / MANIFEST).stat().st_mtime_ns)


@lru_cache(maxsize=2 * len(LANGUAGES))
def _load(lang: str, folder: Path, device: str, tagger: str, written_at: int) -> Extractor:
    # Imported here: torch and Kiwi take seconds, and many runs need only one.
    if lang == "ko":
        from kgbuild.extraction.srdf.extractor import SRDF

        return SRDF.load(folder, tagger)
    from kgbuild.extraction.dualoie.extractor import DualOIE

    return DualOIE.load(folder, device)
