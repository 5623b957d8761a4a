"""Run a model over any sentences: in windows, in batches of like length, and with calibrated confidence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import torch

from kgbuild.core.statements import Sentence, Span, Statement
from kgbuild.extraction.devices import choose_device
from kgbuild.extraction.dualoie.model import Model
from kgbuild.extraction.dualoie.storage import load_model
from kgbuild.extraction.dualoie.windows import windows
from kgbuild.extraction.tidy import tidy


class _Part(NamedTuple):
    sentence: int
    start: int
    text: str
    tokens: int


class DualOIE:
    def __init__(self, model: Model) -> None:
        self.model = model

    @classmethod
    def load(cls, folder: Path, device: str, threads: int | None = None) -> "DualOIE":
        if threads:
            torch.set_num_threads(threads)
        chosen = choose_device(device)
        return cls(load_model(folder).to(chosen))

    def extract(self, texts: Sequence[str]) -> list[tuple[Statement, ...]]:
        return self._run(texts, None)

    def extract_prompted(self, labelled: Sequence[Sentence]) -> list[tuple[Statement, ...]]:
        """With the labels' predicates as the prompt, which shows what the triplet decoder alone can do."""
        return self._run([sentence.text for sentence in labelled], labelled)

    @torch.inference_mode()
    def _run(self, texts: Sequence[str], labelled: Sequence[Sentence] | None) -> list[tuple[Statement, ...]]:
        model = self.model
        parts = [part for index, text in enumerate(texts) for part in self._parts(index, text)]
        found: dict[_Part, list[Statement]] = {}
        for indices in batches_by_length(
            [part.tokens for part in parts], model.batch_tokens[model.device.type]
        ):
            batch = [parts[index] for index in indices]
            given = [_within(labelled[part.sentence], part) for part in batch] if labelled else None
            found.update(zip(batch, model.read([part.text for part in batch], given), strict=True))
        statements: list[list[Statement]] = [[] for _ in texts]
        for part in parts:
            for statement in found[part]:
                confidence = model.settings.calibration(statement.confidence or 0)
                statements[part.sentence].append(
                    replace(_shifted(statement, part.start), confidence=confidence)
                )
        return [tidy(each) for each in statements]

    def _parts(self, index: int, text: str) -> Iterator[_Part]:
        for start, end, tokens in windows(self.model.tokenizer, text, self.model.settings.window):
            if words := text[start:end].strip():
                yield _Part(index, text.index(words, start), words, tokens)


def _shifted(statement: Statement, by: int) -> Statement:
    def move(span: Span) -> Span:
        return span[0] + by, span[1] + by

    return statement.moved(move) if by else statement


def _within(sentence: Sentence, part: _Part) -> list[Statement]:
    shifted = (_shifted(statement, -part.start) for statement in sentence.statements)
    return [
        s
        for s in shifted
        if all(start >= 0 and end <= len(part.text) for p in s.phrases for start, end in p.spans)
    ]


def batches_by_length(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """Indices of sentences of like length, so that little of a batch is padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * (lengths[index] + 2) > tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
