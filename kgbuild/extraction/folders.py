"""Model folders: where the shipped ones are, and the manifest that says what a folder holds."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import replacing

SHIPPED = Path(__file__).parents[1] / "models"
FORMAT = 1
MANIFEST = "model.json"


def write_manifest(folder: Path, kind: str, settings: dict[str, Any]) -> None:
    with replacing(folder / MANIFEST) as file:
        manifest = {"format": FORMAT, "kind": kind, **settings}
        file.write(json.dumps(manifest, ensure_ascii=False).encode() + b"\n")


def read_manifest(folder: Path, kind: str | None = None) -> dict[str, Any]:
    """The folder's settings, once its format and, if given, its kind are known to be right."""
    with unreadable_model(folder):
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        found_format, found_kind = manifest.pop("format"), manifest.pop("kind")
    if found_format != FORMAT:
        raise KgbuildError(f"The model in {folder} has format {found_format}. Upgrade kgbuild to use it.")
    if kind and found_kind != kind:
        raise KgbuildError(f"The model in {folder} is a {found_kind} model; a {kind} model is needed here.")
    return manifest


@contextmanager
def unreadable_model(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as fault:  # tokenizers and safetensors raise nothing narrower
        raise KgbuildError(
            f"The model in {folder} cannot be loaded: {fault}. Give a folder that `kgbuild train` wrote."
        ) from None
