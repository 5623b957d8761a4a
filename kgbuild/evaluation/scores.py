"""How well extracted statements match labelled ones."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from kgbuild.core.statements import Phrase, Sentence, Statement

_CONFIDENCE_BINS = 10

Judged = list[tuple[Statement, Statement | None]]
"""Each extracted statement, with the labelled one that has the same triple."""


@dataclass(frozen=True, slots=True)
class Score:
    precision: float
    recall: float

    @classmethod
    def of(cls, precise: float, found: int, recalled: float, labelled: int) -> "Score":
        return cls(100 * precise / max(found, 1), 100 * recalled / max(labelled, 1))

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)

    def __str__(self) -> str:
        return f"F1 {self.f1:.1f} (precision {self.precision:.1f}, recall {self.recall:.1f})"


def score(pairs: Iterable[tuple[Sequence[Hashable], Sequence[Hashable]]]) -> Score:
    """Match each sentence's (found, labelled) items one to one."""
    right = found = labelled = 0
    for ours, theirs in pairs:
        right += (Counter(ours) & Counter(theirs)).total()
        found, labelled = found + len(ours), labelled + len(theirs)
    return Score.of(right, found, right, labelled)


def triple_score(labelled: Sequence[Sentence], found: Sequence[Sequence[Statement]]) -> Score:
    """Exact triples for English and Chinese, SRDF triples for Korean."""
    return score(
        (_triples(s, ours), _triples(s, s.statements)) for s, ours in zip(labelled, found, strict=True)
    )


def judge(labelled: Sequence[Sentence], found: Sequence[Sequence[Statement]]) -> Judged:
    judged: Judged = []
    for sentence, ours in zip(labelled, found, strict=True):
        labels = {_triples(sentence, [label])[0]: label for label in sentence.statements}
        judged += [(statement, labels.get(_triples(sentence, [statement])[0])) for statement in ours]
    return judged


def calibration_error(judged: Judged) -> float:
    """The mean gap between confidence and the share that is right, over ten bins of confidence."""
    gaps = [0.0] * (_CONFIDENCE_BINS + 1)
    for statement, label in judged:
        confidence = statement.confidence or 0
        gaps[int(confidence * _CONFIDENCE_BINS)] += confidence - (label is not None)
    return sum(map(abs, gaps)) / max(len(judged), 1)


def _triples(sentence: Sentence, statements: Iterable[Statement]) -> list[tuple[object, ...]]:
    if sentence.lang == "ko":
        return srdf_triples(sentence.text, statements)
    triples = ((s.subject, s.predicate, s.object) for s in statements)
    return [tuple("".join(str(part or "").casefold().split()) for part in triple) for triple in triples]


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
