"""Where an extractor loses: scores by kind and number of triplets, and its errors."""

from collections.abc import Callable, Iterator, Sequence

from kgbuild.core.statements import Sentence, Statement
from kgbuild.evaluation.scores import Score, judge, score

Found = Sequence[Sequence[Statement]]


def _overlapping(statements: Sequence[Statement]) -> bool:
    """Two triplets have the same subject, predicate or object."""
    parts = [part for s in statements for part in {s.subject, s.predicate, s.object} if part and part.spans]
    return len(set(parts)) < len(parts)


def _discontinuous(statements: Sequence[Statement]) -> bool:
    return any(
        part and len(part.spans) > 1 for s in statements for part in (s.subject, s.predicate, s.object)
    )


def _nested(statements: Sequence[Statement]) -> bool:
    """A part of one triplet lies inside a longer part of another."""
    spans = {
        span for s in statements for part in (s.subject, s.predicate, s.object) if part for span in part.spans
    }
    return any(
        inner != outer and outer[0] <= inner[0] and inner[1] <= outer[1] for inner in spans for outer in spans
    )


_GROUPS: dict[str, Callable[[Sequence[Statement]], bool]] = {
    "overlapping": _overlapping,
    "discontinuous": _discontinuous,
    "nested": _nested,
    "implicit": lambda statements: any(not statement.predicate.spans for statement in statements),
    "1 triplet": lambda statements: len(statements) == 1,
    "2 triplets": lambda statements: len(statements) == 2,
    "3 triplets": lambda statements: len(statements) == 3,
    "4 or more triplets": lambda statements: len(statements) >= 4,
}


def groups(labelled: Sequence[Sentence]) -> Iterator[tuple[str, list[int]]]:
    """The sentences whose labels are of each kind."""
    for name, belongs in _GROUPS.items():
        if own := [i for i, sentence in enumerate(labelled) if belongs(sentence.statements)]:
            yield f"{name} ({len(own)})", own


def predicate_score(labelled: Sequence[Sentence], found: Found) -> Score:
    """Over each sentence's distinct predicates."""

    def predicates(statements: Sequence[Statement]) -> list[str]:
        return list({"".join(statement.predicate.text.casefold().split()) for statement in statements})

    return score(
        (predicates(ours), predicates(s.statements)) for s, ours in zip(labelled, found, strict=True)
    )


def errors(labelled: Sequence[Sentence], found: Found) -> Iterator[str]:
    """Each sentence with a wrong or a missed triple."""
    for sentence, ours in zip(labelled, found, strict=True):
        judged = judge([sentence], [ours])
        matched = [label for _, label in judged]
        lines = [f"  wrong   {statement}" for statement, label in judged if not label]
        lines += [f"  missed  {label}" for label in sentence.statements if label not in matched]
        if lines:
            yield from (sentence.text, *lines)
