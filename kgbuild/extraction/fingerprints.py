"""A digest of all that decides a language's statements, by which to cache them."""

import hashlib
from functools import lru_cache
from importlib import metadata
from pathlib import Path

from kgbuild.extraction.folders import FILES, unreadable_model

_PACKAGE = Path(__file__).parents[1]
_NETWORK = ("tokenizers", "torch", "transformers")
_CODE = (
    *("extraction/**/*.py", "core/statements.py", "core/words.py"),
    *("sentences/hyphens.py", "documents/wraps.py"),  # they change the text that an extractor sees
)
_LIBRARIES = {
    "cpu": (*_NETWORK, "onnxruntime"),
    "cuda": _NETWORK,
    "kiwi": ("kiwipiepy", "kiwipiepy-model"),
    "komoran": ("konlpy",),
    "okt": ("konlpy",),
}


@lru_cache
def fingerprint(folder: Path, engine: str, written_at: int) -> str:
    """`engine` is the tagger or the kind of device. `written_at` only tells a rewritten folder."""
    code = [path for pattern in _CODE for path in _PACKAGE.glob(pattern)]
    libraries = _LIBRARIES.get(engine, ())  # an unknown tagger is refused when it is used
    versions = [found.version for name in libraries for found in metadata.distributions(name=name)]
    digest = hashlib.sha256(repr((engine, versions)).encode())
    with unreadable_model(folder):
        for path in [*sorted(code), *filter(Path.exists, map(folder.joinpath, FILES))]:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
