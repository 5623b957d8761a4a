"""Decode a batch of sentences with the span decoders."""

import math
from collections.abc import Sequence

from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoModel, PretrainedConfig

from kgbuild.core.statements import Statement
from kgbuild.extraction.dualoie.model import Settings
from kgbuild.extraction.dualoie.padding import length_mask
from kgbuild.extraction.dualoie.spans.network import Network
from kgbuild.extraction.dualoie.spans.rows import NO_PROMPT, to_rows, to_statement
from kgbuild.extraction.dualoie.spans.steps import Scored, split_predicates, split_statements
from kgbuild.extraction.dualoie.spans.tokens import tokenize

# Limits that make decoding end, far above what real sentences need.
_PREDICATE_STEPS_PER_WORD = 2
_TRIPLET_STEPS_PER_WORD = 6


class SpanModel(Network):
    kind = "dualoie-spans"
    batch_tokens = {"cpu": 2048, "cuda": 32768}  # noqa: RUF012

    @classmethod
    def empty(cls, config: PretrainedConfig, tokenizer: Tokenizer, settings: Settings) -> "SpanModel":
        return cls(AutoModel.from_config(config), tokenizer, settings)

    def read(
        self, texts: Sequence[str], given: Sequence[Sequence[Statement]] | None
    ) -> list[list[Statement]]:
        batch = [tokenize(self.tokenizer, text, self.settings.lang) for text in texts]
        mask = length_mask([len(tokens.words) for tokens in batch], self.device)
        for_predicates, for_triplets = self.views(self.encode(batch))
        if given is None:
            prompts = self._prompts(for_predicates, mask)
        else:
            labelled = (
                to_rows(own, tokens.words, self.settings)[0] for own, tokens in zip(given, batch, strict=True)
            )
            prompts = [[Scored(prompt, 0.0) for prompt in rows] for rows in labelled]
        rows = [(i, prompt) for i, own in enumerate(prompts) for prompt in own]
        found: list[list[Statement]] = [[] for _ in texts]
        if not rows:
            return found
        memory = self.triplet_memory(for_triplets, mask, [(i, prompt.steps) for i, prompt in rows])
        limits = _TRIPLET_STEPS_PER_WORD * mask.sum(1)[[i for i, _ in rows]]
        for (i, prompt), written in zip(rows, self.triplets.write(memory, limits), strict=True):
            for steps, score in split_statements(written):
                probability = math.exp(prompt.score + score)
                found[i].append(
                    to_statement(prompt.steps + steps, probability, texts[i], batch[i].words, self.settings)
                )
        return found

    def _prompts(self, words: Tensor, mask: Tensor) -> list[list[Scored]]:
        if self.settings.prompt == "none":
            return [[Scored(NO_PROMPT, 0.0)] for _ in words]
        limits = _PREDICATE_STEPS_PER_WORD * mask.sum(1) + 2
        return list(map(split_predicates, self.predicates.write(self.predicate_memory(words, mask), limits)))
