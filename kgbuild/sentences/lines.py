"""Give a line's record the text as it was given, where normalizing changed it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kgbuild.core.statements import Sentence, Span
from kgbuild.documents.document import Document, normalize


def as_given(document: Document, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    pairs = zip(document.given.split("\n"), document.text.split("\n"), strict=True)
    lines = (given for given, normalized in pairs if normalized.strip())
    for sentence, given in zip(sentences, lines, strict=True):
        yield sentence if given == sentence.text else _moved(sentence, given)


def _moved(sentence: Sentence, given: str) -> Sentence:
    if not sentence.statements:
        return replace(sentence, text=given)
    offsets = {len(normalize(given[:offset])): offset for offset in range(len(given) + 1)}

    def move(span: Span) -> Span:
        return offsets.get(span[0], span[0]), offsets.get(span[1], len(given))

    return replace(sentence, text=given, statements=tuple(s.moved(move) for s in sentence.statements))
