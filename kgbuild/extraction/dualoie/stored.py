"""Read a model folder without torch: `model.json`, `tokenizer.json` and `model.safetensors`."""

from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from kgbuild.extraction.confidence import Calibration
from kgbuild.extraction.dualoie.reader import Settings
from kgbuild.extraction.folders import read_manifest, unreadable_model

SPANS = "dualoie-spans"
SCALE = ".scale"
"""A matrix is stored as int8. Its name with this ending holds the scale of each row."""


class Stored:
    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        with unreadable_model(folder):
            self.kind, self.encoder = manifest.pop("kind"), manifest.pop("encoder")
            self.settings = Settings(calibration=Calibration(**manifest.pop("calibration")), **manifest)
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self.arrays = load_file(folder / "model.safetensors")

    def weight(self, name: str) -> npt.NDArray[Any]:
        array = self.arrays[name]
        return array * self.arrays[name + SCALE] if array.dtype == np.int8 else array
