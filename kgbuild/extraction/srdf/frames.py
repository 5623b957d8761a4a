"""A predicate with its arguments, as positions among a sentence's words."""

from dataclasses import dataclass


@dataclass(slots=True)
class Argument:
    head: int
    """Its last word."""
    start: int


@dataclass(slots=True)
class Frame:
    predicate: int
    subjects: list[Argument]
    objects: list[Argument]
    """Several subjects or objects are a list: each gives a statement."""
    qualifiers: list[Argument]
    probability: float = 1.0
    uncertain: bool = False
    speaker: Argument | None = None
    condition: Argument | None = None

    @property
    def arguments(self) -> list[Argument]:
        return [*self.subjects, *self.objects, *self.qualifiers]

    def shift(self, by: int) -> None:
        self.predicate += by
        for argument in self.arguments:
            argument.head, argument.start = argument.head + by, argument.start + by
