"""How well extracted statements match labelled ones."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from kgbuild.core.statements import Phrase, Statement


@dataclass(frozen=True, slots=True)
class Score:
    right: int
    found: int
    labelled: int

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.found + self.labelled, 1)

    def __str__(self) -> str:
        precision, recall = (100 * self.right / max(count, 1) for count in (self.found, self.labelled))
        return f"F1 {self.f1:.1f} (precision {precision:.1f}, recall {recall:.1f})"


def score(pairs: Iterable[tuple[Sequence[Hashable], Sequence[Hashable]]]) -> Score:
    """Match each sentence's (found, labelled) items one to one."""
    right = found = labelled = 0
    for ours, theirs in pairs:
        right += (Counter(ours) & Counter(theirs)).total()
        found, labelled = found + len(ours), labelled + len(theirs)
    return Score(right, found, labelled)


def exact_triples(statements: Iterable[Statement]) -> list[tuple[str, ...]]:
    """Subject, predicate and object, whatever their case and spacing."""
    return [
        tuple(
            "".join(part.text.casefold().split()) if part else ""
            for part in (s.subject, s.predicate, s.object)
        )
        for s in statements
    ]


def srdf_triples(text: str, statements: Iterable[Statement]) -> list[tuple[object, ...]]:
    """Each main triple and each qualifier, with phrases as the whitespace words that they end in."""
    triples: list[tuple[object, ...]] = []
    for s in statements:
        predicate = predicate_word(text, s)
        triples.append(("main", word_of(text, s.subject), predicate, word_of(text, s.object)))
        triples += [
            ("qualifier", predicate, word_of(text, q.marker), word_of(text, q.value)) for q in s.qualifiers
        ]
    return triples


def word_of(text: str, phrase: Phrase | None) -> int | str | None:
    """The number of the whitespace word that the phrase ends in; the text of an unstated one."""
    if phrase and phrase.spans:
        return len(text[: phrase.spans[-1][1]].split())
    return phrase and phrase.text


def predicate_word(text: str, statement: Statement) -> int | str | None:
    """The word that the predicate starts in. A copula's is that of its noun."""
    predicate = statement.predicate
    if predicate.text == "이":
        return word_of(text, statement.object)
    return len(text[: predicate.spans[0][0] + 1].split()) if predicate.spans else predicate.text
