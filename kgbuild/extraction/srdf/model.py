"""A Korean model folder: its lexicon in `model.json`, and its trees as arrays in `model.safetensors`."""

from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from safetensors.numpy import load_file, save

from kgbuild.core.files import replacing
from kgbuild.extraction.confidence import Calibration
from kgbuild.extraction.folders import read_manifest, unreadable_model, write_manifest
from kgbuild.extraction.srdf.forest import Forest
from kgbuild.extraction.srdf.table import Lexicon

KIND = "srdf"


@dataclass(slots=True)
class Model:
    lexicon: Lexicon
    forests: dict[str, Forest]
    """The paper's `argument` and `relation` trees. From labels: `predicate`, `link`, `start`, `doubt`."""
    calibration: Calibration = field(default_factory=Calibration)

    def save(self, folder: Path) -> None:
        arrays = {
            f"{name}.{key}": array
            for name, forest in self.forests.items()
            for key, array in asdict(forest).items()
        }
        with replacing(folder / "model.safetensors") as file:
            file.write(save(arrays))
        write_manifest(
            folder, KIND, {"lang": "ko", "calibration": asdict(self.calibration), **asdict(self.lexicon)}
        )

    @classmethod
    def load(cls, folder: Path) -> "Model":
        manifest = read_manifest(folder)
        with unreadable_model(folder):
            arrays = load_file(folder / "model.safetensors")
            names = {key.partition(".")[0] for key in arrays}
            forests = {
                name: Forest(*(arrays[f"{name}.{part.name}"] for part in fields(Forest))) for name in names
            }
            calibration = Calibration(**manifest["calibration"])
            return cls(Lexicon(manifest["values"], manifest["profiles"]), forests, calibration)
