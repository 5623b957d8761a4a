"""The templates and the stylesheet, which the explorer shares."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kgbuild.stores.statements import Part

TEMPLATES = Path(__file__).with_name("templates")
STYLESHEET = TEMPLATES / "style.css"


def environment(*folders: Path) -> Environment:
    """Templates from these folders, then the shared ones. Every value is escaped."""
    jinja = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters.update(stretches=stretches, grouped="{:,}".format)
    return jinja


def stretches(sentence: str, parts: Sequence[Part]) -> Iterator[tuple[str, str | None]]:
    """The sentence in pieces, each with its role. Where parts overlap, the shorter shows."""
    shortest_first = sorted(parts, key=lambda part: part.end - part.start)
    cuts = sorted({0, len(sentence), *(edge for part in parts for edge in (part.start, part.end))})
    pieces = [
        (sentence[start:end], next((p.role for p in shortest_first if p.start <= start < p.end), None))
        for start, end in pairwise(cuts)
    ]
    for role, run in groupby(pieces, key=lambda piece: piece[1]):
        if text := "".join(text for text, _ in run):
            yield text, role
