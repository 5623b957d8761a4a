"""The tables in `ontologies/`."""

import csv
from pathlib import Path

# The wheel holds the folder inside the package; a checkout holds it beside the package.
_PACKAGE = Path(__file__).parents[1]
ONTOLOGIES = (_PACKAGE if (_PACKAGE / "ontologies").is_dir() else _PACKAGE.parent) / "ontologies"


def read_table(name: str) -> list[dict[str, str]]:
    with (ONTOLOGIES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def listed(cell: str) -> list[str]:
    return cell.split(", ") if cell else []
