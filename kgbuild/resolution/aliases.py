"""The user's corrections: which node a name stands for."""

import csv
import io
from dataclasses import dataclass, field
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.documents.plain_text import read_text


@dataclass(frozen=True, slots=True)
class Aliases:
    nodes: dict[tuple[str, str], str] = field(default_factory=dict)
    """The node of a name in a document. The document "" stands for all."""

    def node(self, name: str, document: str) -> str | None:
        return self.nodes.get((name, document)) or self.nodes.get((name, ""))


NO_ALIASES = Aliases()


def read_aliases(path: Path) -> Aliases:
    try:
        with path.open("rb") as file:
            rows = csv.DictReader(io.StringIO(read_text(file, str(path))))
    except OSError as fault:
        raise KgbuildError(f"{path} cannot be read: {fault.strerror}.") from None
    if not {"name", "node"} <= set(rows.fieldnames or ()):
        raise KgbuildError(f"{path} needs a header with the columns name and node.")
    return Aliases({(row["name"], row.get("document") or ""): row["node"] for row in rows})
