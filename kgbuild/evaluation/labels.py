"""Read labelled sentences from JSON Lines files, in the shape that `kgbuild extract` prints."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from kgbuild.core.errors import KgbuildError
from kgbuild.core.locating import locate
from kgbuild.core.statements import Language, Phrase, Piece, Qualifier, Sentence, Statement
from kgbuild.documents.plain_text import read_text

T = TypeVar("T")


def read_labels(paths: Iterable[Path], lang: Language) -> list[Sentence]:
    """The files' sentences in this language. A record without `statements` is raw text."""
    sentences = []
    for path in paths:
        found = [
            sentence
            for sentence in read_records(path, partial(to_sentence, default=lang))
            if sentence.lang == lang
        ]
        if not found:
            raise KgbuildError(f'{path} has no record with "lang": "{lang}". Check the file and --lang.')
        sentences += found
    return sentences


def read_lines(path: Path) -> list[str]:
    """The lines of a text file, gzipped or not."""
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            return read_text(cast(BinaryIO, file), str(path)).split("\n")
    except (OSError, EOFError, zlib.error) as fault:
        raise KgbuildError(f"{path} cannot be read: {fault}. Give a text file, or a gzipped one.") from None


def read_records(path: Path, read: Callable[[Any], T]) -> Iterator[T]:
    """What `read` makes of each JSON line. A line that it cannot read is named by its number."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            yield read(json.loads(line))
        except (ValueError, KeyError, TypeError, AttributeError) as fault:
            cause = f"the key {fault} is missing" if isinstance(fault, KeyError) else fault
            raise KgbuildError(
                f"{path}, line {number}: {cause}. "
                "Each line must be a JSON record like those that `kgbuild extract` prints."
            ) from None


def to_sentence(record: dict[str, Any], default: Language) -> Sentence:
    text, lang = record["text"], record.get("lang", default)
    if not text.strip():
        raise ValueError("the text is empty")
    return Sentence(lang, text, tuple(_statement(s, text, lang) for s in record.get("statements", ())))


def _statement(record: dict[str, Any], text: str, lang: Language) -> Statement:
    predicate = _phrase(record["predicate"], text, lang, 0)
    if predicate is None:
        raise ValueError("a statement has no predicate")
    near = predicate.spans[0][0] if predicate.spans else 0
    qualifiers = []
    for qualifier in record.get("qualifiers") or ():
        value = _phrase(qualifier["value"], text, lang, near)
        if value is None:
            raise ValueError("a qualifier has no value")
        edge = value.spans[0][0] if value.spans else near
        qualifiers.append(Qualifier(_phrase(qualifier.get("marker"), text, lang, edge), value))
    subject, object_, speaker, condition = (
        _phrase(record.get(key), text, lang, near) for key in ("subject", "object", "speaker", "condition")
    )
    negated, uncertain = bool(record.get("negated")), bool(record.get("uncertain") or condition)
    return Statement(subject, predicate, object_, tuple(qualifiers), negated, uncertain, speaker, condition)


def _phrase(record: dict[str, Any] | str | None, text: str, lang: Language, near: int) -> Phrase | None:
    if not record:
        return None
    if isinstance(record, str) or not record.get("pieces"):
        words = record if isinstance(record, str) else record["text"]
        return Phrase(words, locate(words, text, lang, near)) if words.strip() else None
    pieces: list[Piece] = []
    for piece in record["pieces"]:
        if isinstance(piece, str):
            pieces.append(piece)
            continue
        start, end = piece
        if not (0 <= start < end <= len(text) and text[start:end].strip()):
            raise ValueError(f"the piece {piece} covers no word of the sentence")
        pieces.append((start, end))
    return Phrase(record["text"], tuple(pieces))
