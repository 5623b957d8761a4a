"""Pseudo-implicit examples: a sentence with a predicate's words deleted, and that predicate unstated."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from kgbuild.core.statements import Phrase, Sentence, Span, Statement

_MOST_ATTRIBUTES = 20


def common_attributes(sentences: Sequence[Sentence]) -> list[str]:
    """The predicates that are most often stated in one piece, between a subject and an object."""
    counts = Counter(
        s.predicate.text for sentence in sentences for s in sentence.statements if _is_explicit(s)
    )
    return [predicate for predicate, _ in counts.most_common(_MOST_ATTRIBUTES)]


def pseudo_implicit(sentences: Sequence[Sentence], attributes: Collection[str]) -> Iterator[Sentence]:
    for sentence in sentences:
        explicit = (
            s.predicate for s in sentence.statements if _is_explicit(s) and s.predicate.text in attributes
        )
        for predicate in dict.fromkeys(explicit):
            if shorter := _without(sentence, predicate):
                yield shorter


def _is_explicit(statement: Statement) -> bool:
    in_one_piece = len(statement.predicate.pieces) == len(statement.predicate.spans) == 1
    return bool(in_one_piece and statement.subject and statement.object and not statement.flags)


def _without(sentence: Sentence, predicate: Phrase) -> Sentence | None:
    """None if another phrase needs the predicate's words."""
    ((start, end),), text = predicate.spans, sentence.text
    end += text[end : end + 1] == " "
    unstated = Phrase(predicate.text, (predicate.text,))
    statements = [
        replace(s, predicate=unstated) if s.predicate == predicate else s for s in sentence.statements
    ]
    if any(
        left < end and start < right
        for s in statements
        for phrase in s.phrases
        for left, right in phrase.spans
    ):
        return None

    def move(span: Span) -> Span:
        return span if span[1] <= start else (span[0] - end + start, span[1] - end + start)

    return Sentence(sentence.lang, text[:start] + text[end:], tuple(s.moved(move) for s in statements))
