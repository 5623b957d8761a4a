"""A document's sentences, each with its language."""

import re
from collections.abc import Iterator

from kgbuild.core.report import Report
from kgbuild.core.statements import LANGUAGES, Language, Sentence
from kgbuild.documents.document import Document
from kgbuild.sentences.boundaries import sentence_spans
from kgbuild.sentences.language import NO_LANGUAGE, languages

MAX_CHARACTERS = 3000

_LINE = re.compile(r"^[^\S\n]*\S.*", re.MULTILINE)


def split(
    document: Document, lang: Language | None, lines: bool, report: Report
) -> Iterator[tuple[Sentence, bool]]:
    """Each sentence, and whether it can be extracted from. With `lines`, each non-blank line is one."""
    text = document.text
    spans = [line.span() for line in _LINE.finditer(text)] if lines else list(sentence_spans(text))
    heads = [text[start : min(end, start + MAX_CHARACTERS)] for start, end in spans]
    codes = [lang] * len(spans) if lang else languages(heads)
    line, counted_to = 1, 0
    for (start, end), code in zip(spans, codes, strict=True):
        if reason := _reason_to_skip(code, end - start):
            line, counted_to = line + text.count("\n", counted_to, start), start
            report.skip("sentence", reason, f"{document.name}:{line}")
        yield Sentence(code, text[start:end], (), document.name, start), not reason


def _reason_to_skip(code: str, length: int) -> str | None:
    if length > MAX_CHARACTERS:
        return f"of over {MAX_CHARACTERS:,} characters"
    if code == NO_LANGUAGE:
        return "with no words"
    return None if code in LANGUAGES else f"in another language ({code})"
