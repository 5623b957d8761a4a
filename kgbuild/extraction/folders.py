"""Model folders: where the shipped ones are, and the manifest that says what a folder holds."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import replacing
from kgbuild.core.statements import LANGUAGES

SHIPPED = Path(__file__).parents[1] / "models"
FORMAT = 1
MANIFEST = "model.json"
FILES = [MANIFEST, "model.safetensors", "tokenizer.json"]
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def write_manifest(folder: Path, kind: str, settings: dict[str, Any]) -> None:
    with replacing(folder / MANIFEST) as file:
        manifest = {"format": FORMAT, "kind": kind, **settings}
        file.write(json.dumps(manifest, ensure_ascii=False).encode() + b"\n")


def read_manifest(folder: Path) -> dict[str, Any]:
    """The folder's kind, language and settings, once its format is known to be right."""
    with unreadable_model(folder):
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        found = manifest.pop("format")
        if found == FORMAT and manifest["lang"] not in LANGUAGES:
            raise ValueError(f"its language is {manifest['lang']}")
    if found != FORMAT:
        raise KgbuildError(f"The model in {folder} has format {found}. Upgrade kgbuild to use it.")
    return manifest


def find_model(name: str | Path) -> Path:
    """A folder, or else the download of a hub id."""
    if Path(name).exists() or not _HUB_ID.fullmatch(str(name)):
        return Path(name)
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(str(name), allow_patterns=FILES))
    except Exception as fault:  # the hub's client raises many kinds
        raise KgbuildError(
            f"{name} is no folder, and the Hugging Face hub did not give it ({type(fault).__name__}). "
            "Check the name."
        ) from None


@contextmanager
def unreadable_model(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as fault:  # tokenizers and safetensors raise nothing narrower
        raise KgbuildError(
            f"The model in {folder} cannot be loaded: {fault}. Give a folder that `kgbuild train` wrote."
        ) from None
