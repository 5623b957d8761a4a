"""What a run read, found and skipped."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

_PLACES_KEPT = 5


@dataclass(slots=True)
class Skipped:
    count: int = 0
    places: list[str] = field(default_factory=list)
    """The first few."""


@dataclass(slots=True)
class Report:
    files: int = 0
    """Found, whether or not they could be read."""
    files_done: float = 0.0
    documents: int = 0
    sentences: Counter[str] = field(default_factory=Counter)
    """By language."""
    statements: int = 0
    skipped: defaultdict[tuple[str, str], Skipped] = field(default_factory=lambda: defaultdict(Skipped))
    """By unit ("file", "sentence" or "statement") and reason."""
    failures: list[str] = field(default_factory=list)
    """One message for each document that could not be read. Any makes the result partial."""

    def skip(self, unit: str, reason: str, place: str) -> None:
        skipped = self.skipped[unit, reason]
        skipped.count += 1
        if len(skipped.places) < _PLACES_KEPT and place not in skipped.places:
            skipped.places.append(place)

    def totals(self) -> str:
        languages = ", ".join(f"{lang} {count:,}" for lang, count in sorted(self.sentences.items()))
        sentences = counted(self.sentences.total(), "sentence") + (f" ({languages})" if languages else "")
        return f"{counted(self.documents, 'document')}, {sentences}, {counted(self.statements, 'statement')}"

    def omissions(self) -> Iterator[str]:
        for (unit, reason), skipped in self.skipped.items():
            more = ", …" if skipped.count > len(skipped.places) == _PLACES_KEPT else ""
            yield f"Skipped {counted(skipped.count, unit)} {reason}: {', '.join(skipped.places)}{more}"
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
        return "No statement found: the input has no readable text. kgbuild reads plain text (.txt)."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
