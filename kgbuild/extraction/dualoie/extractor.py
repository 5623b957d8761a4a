"""Run a model over any sentences: in windows, in batches, and with calibrated confidence."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from kgbuild.core.statements import Sentence, Span, Statement
from kgbuild.extraction.devices import choose_device
from kgbuild.extraction.dualoie.reader import Reader
from kgbuild.extraction.dualoie.spans.graphs import graphs_of
from kgbuild.extraction.dualoie.spans.runtime import OnnxSpans
from kgbuild.extraction.dualoie.windows import Window, windows
from kgbuild.extraction.tidy import tidy


class DualOIE:
    def __init__(self, model: Reader, threads: int = 1) -> None:
        """Each thread reads a batch of its own."""
        self.model, self.threads = model, threads

    @classmethod
    def load(cls, folder: Path, device: str, threads: int | None = None) -> "DualOIE":
        chosen = choose_device(device)
        if chosen == "cpu" and (graphs := graphs_of(folder)):
            return cls(OnnxSpans(folder, graphs), threads or os.cpu_count() or 1)
        import torch

        from kgbuild.extraction.dualoie.storage import load_model

        if threads:
            torch.set_num_threads(threads)
        return cls(load_model(folder).to(chosen))

    def extract(self, texts: Sequence[str]) -> list[tuple[Statement, ...]]:
        return self._run(texts, None)

    def extract_prompted(self, labelled: Sequence[Sentence]) -> list[tuple[Statement, ...]]:
        """With the labels' predicates as the prompt, which shows what the triplet decoder alone can do."""
        return self._run([sentence.text for sentence in labelled], labelled)

    def _run(self, texts: Sequence[str], labelled: Sequence[Sentence] | None) -> list[tuple[Statement, ...]]:
        model, settings = self.model, self.model.settings
        parts = [
            (sentence, window)
            for sentence, text in enumerate(texts)
            for window in windows(model.tokenizer, text, settings.window)
        ]

        def read(indices: list[int]) -> dict[int, list[Statement]]:
            batch = [parts[index] for index in indices]
            given = [_within(labelled[sentence], window) for sentence, window in batch] if labelled else None
            return dict(zip(indices, model.read([window for _, window in batch], given), strict=True))

        batches = model.batches([window for _, window in parts])
        with ThreadPoolExecutor(self.threads) as pool:
            spread = pool.map if min(self.threads, len(batches)) > 1 else map
            found = {index: own for batch in spread(read, batches) for index, own in batch.items()}
        statements: list[list[Statement]] = [[] for _ in texts]
        for index, (sentence, window) in enumerate(parts):
            for statement in found[index]:
                confidence = settings.calibration(statement.confidence or 0)
                statements[sentence].append(replace(_shifted(statement, window.start), confidence=confidence))
        return [tidy(each) for each in statements]


def _shifted(statement: Statement, by: int) -> Statement:
    def move(span: Span) -> Span:
        return span[0] + by, span[1] + by

    return statement.moved(move) if by else statement


def _within(sentence: Sentence, window: Window) -> list[Statement]:
    shifted = (_shifted(statement, -window.start) for statement in sentence.statements)
    return [
        s
        for s in shifted
        if all(start >= 0 and end <= len(window.text) for p in s.phrases for start, end in p.spans)
    ]
