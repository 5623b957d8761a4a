"""Decode a batch of windows with the span decoders. The network's stages run in torch or in ONNX Runtime."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from kgbuild.core.statements import Statement
from kgbuild.extraction.dualoie.batching import length_mask
from kgbuild.extraction.dualoie.reader import Given, Reader
from kgbuild.extraction.dualoie.spans.rows import NO_PROMPT, prompt_arrays, to_rows, to_statement
from kgbuild.extraction.dualoie.spans.steps import Role, Scored, Step, split_predicates, split_statements
from kgbuild.extraction.dualoie.spans.tokens import Tokens, tokenize
from kgbuild.extraction.dualoie.windows import Window

Array = Any
"""numpy's or torch's."""

# Limits that make decoding end, far above what real sentences need.
_PREDICATE_STEPS_PER_WORD = 2
_TRIPLET_STEPS_PER_WORD = 6
# Dropping finished rows copies all the others, so it waits until they are this share.
_FINISHED_SHARE = 0.25


class SpanReader(Reader):
    @abstractmethod
    def read_words(self, batch: Sequence[Tokens]) -> Sequence[Array]:
        """`Network.views` of each sentence, padded to one length."""

    @abstractmethod
    def run(self, stage: str, *inputs: Array) -> Sequence[Array]:
        """Call the method of `Network` that has this name."""

    def read(self, windows: Sequence[Window], given: Given) -> list[list[Statement]]:
        batch = [tokenize(window.encoding, window.text, self.settings.lang) for window in windows]
        sizes = [len(tokens.words) for tokens in batch]
        for_predicates, for_triplets = self.read_words(batch)
        mask = length_mask(sizes, for_triplets.shape[1])
        if given is not None:
            labelled = (
                to_rows(own, tokens.words, self.settings)[0] for own, tokens in zip(given, batch, strict=True)
            )
            prompts = [[Scored(prompt, 0.0) for prompt in rows] for rows in labelled]
        elif self.settings.prompt == "none":
            prompts = [[Scored(NO_PROMPT, 0.0)] for _ in batch]
        else:
            limits = [_PREDICATE_STEPS_PER_WORD * size + 2 for size in sizes]
            prompts = list(map(split_predicates, self._write("predicates", limits, for_predicates, mask)))
        rows = [(i, prompt) for i, own in enumerate(prompts) for prompt in own]
        found: list[list[Statement]] = [[] for _ in batch]
        if not rows:
            return found
        limits = [_TRIPLET_STEPS_PER_WORD * sizes[i] for i, _ in rows]
        arrays = prompt_arrays([(i, prompt.steps) for i, prompt in rows])
        triplets = self._write("triplets", limits, for_triplets, mask, *arrays)
        for (i, prompt), written in zip(rows, triplets, strict=True):
            for steps, score in split_statements(written):
                probability, text = math.exp(prompt.score + score), windows[i].text
                found[i].append(
                    to_statement(prompt.steps + steps, probability, text, batch[i].words, self.settings)
                )
        return found

    def _write(self, decoder: str, limits: list[int], *inputs: Array) -> list[list[tuple[Step, float]]]:
        """Decode greedily until `STOP` or each row's limit. Steps come with their log-probability."""
        written: list[list[tuple[Step, float]]] = [[] for _ in limits]
        state = list(self.run(f"begin_{decoder}", *inputs))
        going = dict(enumerate(range(len(limits))))  # from a place in the state to its row
        while going:
            scores, *progress = self.run(f"continue_{decoder}", *state)
            state[: len(progress)] = progress
            steps, scores = progress[0].tolist(), scores.tolist()
            for at, row in list(going.items()):
                step = Step(*steps[at][0])
                written[row].append((step, scores[at]))
                if step.role == Role.STOP or len(written[row]) >= limits[row]:
                    del going[at]
            if 0 < len(going) <= (1 - _FINISHED_SHARE) * len(steps):
                kept = np.array(list(going))
                state, going = [array[kept] for array in state], dict(enumerate(going.values()))
        return written
