"""What a run read, found and skipped."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

_PLACES_KEPT, _PLACES_SHOWN = 1000, 5


@dataclass(slots=True)
class Skipped:
    count: int = 0
    places: list[str] = field(default_factory=list)
    """The first thousand."""


def _silent(message: str) -> None:
    pass


@dataclass(slots=True)
class Report:
    files: int = 0
    """Found, whether or not they could be read."""
    files_done: float = 0.0
    documents: int = 0
    sentences: Counter[str] = field(default_factory=Counter)
    """By language."""
    cached: int = 0
    """How many of the sentences needed no model."""
    statements: int = 0
    links: int = 0
    skipped: defaultdict[tuple[str, str], Skipped] = field(default_factory=lambda: defaultdict(Skipped))
    """By unit ("file", "sentence" or "statement") and reason."""
    failures: list[str] = field(default_factory=list)
    """One message for each file or row that could not be read. Any makes the result partial."""
    notify: Callable[[str], None] = field(default=_silent, repr=False, compare=False)
    """Told why a run pauses."""

    def skip(self, unit: str, reason: str, *places: str, count: int = 1) -> None:
        skipped = self.skipped[unit, reason]
        skipped.count += count
        for place in places[: _PLACES_KEPT - len(skipped.places)]:
            if [place] != skipped.places[-1:]:
                skipped.places.append(place)

    def add(self, step: "Report") -> None:
        """Take in what a step counted, which may have run elsewhere."""
        self.documents += step.documents
        self.statements += step.statements
        for (unit, reason), skipped in step.skipped.items():
            self.skip(unit, reason, *skipped.places, count=skipped.count)

    def as_json(self, error: str | None = None) -> dict[str, Any]:
        return {
            "status": "failed" if error else "partial" if self.failures else "whole",
            "error": error,
            "files": self.files,
            "documents": self.documents,
            "sentences": dict(sorted(self.sentences.items())),
            "cached": self.cached,
            "statements": self.statements,
            "links": self.links,
            "failures": self.failures,
            "skipped": [
                {"unit": unit, "reason": reason, "count": skipped.count, "places": skipped.places}
                for (unit, reason), skipped in self.skipped.items()
            ],
        }

    def totals(self) -> str:
        languages = ", ".join(f"{lang} {count:,}" for lang, count in sorted(self.sentences.items()))
        sentences = counted(self.sentences.total(), "sentence") + (f" ({languages})" if languages else "")
        return f"{counted(self.documents, 'document')}, {sentences}, {counted(self.statements, 'statement')}"

    def omissions(self) -> Iterator[str]:
        for (unit, reason), skipped in self.skipped.items():
            places = ", ".join(skipped.places[:_PLACES_SHOWN] + ["…"] * (len(skipped.places) > _PLACES_SHOWN))
            yield f"Skipped {counted(skipped.count, unit)} {reason}: {places}"
        for failure in self.failures:
            yield f"Not read: {failure}"

    def why_empty(self) -> str:
        if any(unit == "statement" for unit, _ in self.skipped):
            return "No statement is confident enough. Lower --min-confidence."
        if self.sentences:
            return "No statement found: the sentences are headings, questions or fragments, or state no fact."
        if any(unit == "sentence" for unit, _ in self.skipped):
            return (
                "No statement found: every sentence was skipped. If its language was misjudged, use --lang."
            )
        return "No statement found: the input has no readable text."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
