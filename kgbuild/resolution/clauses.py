"""Which of a sentence's statements lie inside a phrase."""

from collections.abc import Iterator

from kgbuild.core.statements import Phrase, Sentence, Span, Statement


def inner_statements(phrase: Phrase, sentence: Sentence) -> Iterator[tuple[Statement, Span]]:
    """Each other statement whose predicate is stated within the phrase, and that predicate's span."""
    within = phrase.spans
    for statement in sentence.statements:
        spans = statement.predicate.spans
        if (
            spans
            and any(start <= spans[-1][0] and spans[-1][1] <= end for start, end in within)
            and phrase not in statement.phrases
        ):
            yield statement, (spans[0][0], spans[-1][1])


def is_reported_clause(phrase: Phrase, sentence: Sentence) -> bool:
    """Whether the phrase holds reported statements, and is not itself part of the report."""
    reported = {inner.speaker for inner, _ in inner_statements(phrase, sentence) if inner.speaker}
    owners = (statement for statement in sentence.statements if phrase in statement.phrases)
    return bool(reported and reported - {statement.speaker for statement in owners})
