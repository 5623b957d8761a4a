"""The extractor of each language, loaded when it is first needed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import LANGUAGES, Statement
from kgbuild.extraction.devices import choose_device
from kgbuild.extraction.folders import MANIFEST, SHIPPED, find_model, read_manifest


class Extractor(Protocol):
    def extract(self, texts: Sequence[str]) -> list[tuple[Statement, ...]]:
        """The statements of each sentence."""


class Extractors:
    def __init__(
        self,
        models: Iterable[str | Path] = (),
        device: str = "auto",
        tagger: str = "kiwi",
        threads: int | None = None,
    ) -> None:
        """Each folder or hub id in `models` stands in for the shipped model of its language.

        `threads` is how many a model may use; None for one a core.
        """
        self.device, self.tagger, self.threads = device, tagger, threads
        self.folders: dict[str, Path] = {}
        for folder in map(find_model, models):
            lang = read_manifest(folder)["lang"]
            if self.folders.setdefault(lang, folder) != folder:
                raise KgbuildError(
                    f"{self.folders[lang]} and {folder} are both for {lang}. Give one of them."
                )
        self.folders = {lang: self.folders.get(lang, SHIPPED / lang).resolve() for lang in LANGUAGES}

    @property
    def on_gpu(self) -> bool:
        return choose_device(self.device) != "cpu"

    def fingerprint(self, lang: str) -> str:
        """Changes whenever the language's statements could. It loads no model."""
        from kgbuild.extraction.fingerprints import fingerprint

        engine = self.tagger if lang == "ko" else "cuda" if self.on_gpu else "cpu"
        return fingerprint(self.folders[lang], engine, self._written_at(lang))

    def __getitem__(self, lang: str) -> Extractor:
        return _load(lang, self.folders[lang], self.device, self.tagger, self.threads, self._written_at(lang))

    def _written_at(self, lang: str) -> int:
        return (self.folders[lang] / MANIFEST).stat().st_mtime_ns


@lru_cache(maxsize=2 * len(LANGUAGES))
def _load(
    lang: str, folder: Path, device: str, tagger: str, threads: int | None, written_at: int
) -> Extractor:
    # Imported here: torch and Kiwi take seconds, and many runs need only one.
    if lang == "ko":
        from kgbuild.extraction.srdf.extractor import SRDF

        return SRDF.load(folder, tagger, threads)
    from kgbuild.extraction.dualoie.extractor import DualOIE

    return DualOIE.load(folder, device, threads)
