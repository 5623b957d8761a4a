"""A sentence's statements as bytes, which is how they travel between processes and lie in the cache."""

import json
from collections.abc import Iterable
from typing import Any

from kgbuild.core.statements import Phrase, Qualifier, Statement

FORMAT = 1


def pack(statements: Iterable[Statement]) -> bytes:
    rows = [
        (
            [_pack_phrase(part) for part in (s.subject, s.predicate, s.object, s.speaker, s.condition)],
            [(_pack_phrase(q.marker), _pack_phrase(q.value)) for q in s.qualifiers],
            s.negated,
            s.uncertain,
            s.confidence,
        )
        for s in statements
    ]
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode()


def unpack(packed: bytes) -> tuple[Statement, ...]:
    return tuple(_statement(*row) for row in json.loads(packed))


def _pack_phrase(phrase: Phrase | None) -> tuple[object, ...] | None:
    return phrase and (phrase.text, *phrase.pieces)


def _statement(
    parts: Any, marked: Any, negated: bool, uncertain: bool, confidence: float | None
) -> Statement:
    subject, predicate, object_, speaker, condition = (part and _phrase(*part) for part in parts)
    qualifiers = tuple(Qualifier(marker and _phrase(*marker), _phrase(*value)) for marker, value in marked)
    return Statement(
        subject, predicate, object_, qualifiers, negated, uncertain, speaker, condition, confidence
    )


def _phrase(text: str, *pieces: Any) -> Phrase:
    return Phrase(text, tuple([piece if isinstance(piece, str) else tuple(piece) for piece in pieces]))
