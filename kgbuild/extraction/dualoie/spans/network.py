"""The layers: a shared encoder, the predicate decoder, and the triplet decoder that it prompts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from kgbuild.extraction.dualoie.model import Model, Settings
from kgbuild.extraction.dualoie.padding import Integers, length_mask, pad
from kgbuild.extraction.dualoie.spans.decoder import (
    DISTANCES,
    Distances,
    Memory,
    SpanDecoder,
    feed_forward,
    pick,
)
from kgbuild.extraction.dualoie.spans.steps import (
    NOWHERE,
    PREDICATE_GRAMMAR,
    TRIPLET_GRAMMAR,
    UNPROMPTED_GRAMMAR,
    Step,
    place,
)
from kgbuild.extraction.dualoie.spans.tokens import SHAPE_COUNT, Tokens


class Network(Model):
    def __init__(self, encoder: Any, tokenizer: Tokenizer, settings: Settings, dropout: float = 0.1) -> None:
        super().__init__(encoder.config, tokenizer, settings)
        self.encoder = encoder
        if hasattr(encoder, "pooler"):
            encoder.pooler = None
        # Word shapes go in as token types where the encoder has room for them.
        self.shape_input: nn.Embedding | None = None
        if getattr(encoder.config, "type_vocab_size", 0) != SHAPE_COUNT:
            zeros = torch.zeros(SHAPE_COUNT, encoder.get_input_embeddings().embedding_dim)
            self.shape_input = nn.Embedding.from_pretrained(zeros, freeze=False)
        width = settings.width
        self.project = nn.Sequential(
            nn.Linear(2 * encoder.config.hidden_size, 2 * width), nn.Dropout(dropout)
        )
        self.word_norm = nn.LayerNorm(width)
        shape = (len(settings.unstated), width, settings.layers, settings.heads, dropout)
        self.predicates = SpanDecoder(PREDICATE_GRAMMAR, *shape)
        self.triplets = SpanDecoder(
            TRIPLET_GRAMMAR if settings.prompt == "predicate" else UNPROMPTED_GRAMMAR, *shape
        )
        self.distances = Distances()
        self.side_of_predicate = nn.Embedding(DISTANCES + 1, width)
        nn.init.normal_(self.side_of_predicate.weight, std=0.3)
        self.prompt_input = nn.Linear(width, width)
        self.prompt_mix = feed_forward(width, 2 * width, width)
        self.prompt_norm = nn.LayerNorm(width)

    def encode_tokens(self, ids: Sequence[Integers], shapes: Sequence[Integers]) -> tuple[Tensor, Tensor]:
        """Each sub-token's state, and which are not padding."""
        mask = length_mask([len(each) for each in ids], self.device)
        tokens, types = pad(ids, self.device), pad(shapes, self.device)
        if self.shape_input is None:
            inputs = {"input_ids": tokens, "token_type_ids": types}
        else:
            inputs = {"inputs_embeds": self.encoder.get_input_embeddings()(tokens) + self.shape_input(types)}
        return self.encoder(**inputs, attention_mask=mask).last_hidden_state, mask

    def encode(self, batch: Sequence[Tokens]) -> Tensor:
        """Each word's first and last sub-token states, joined."""
        states, _ = self.encode_tokens([tokens.ids for tokens in batch], [tokens.shapes for tokens in batch])
        edges = pad([tokens.edges for tokens in batch], self.device)
        return pick(states, edges.flatten(1)).reshape(len(batch), edges.size(1), -1)

    def views(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The words as the predicate decoder sees them, and as the triplet decoder does."""
        for_predicates, for_triplets = self.project(states).chunk(2, dim=-1)
        return self.word_norm(for_predicates), self.word_norm(for_triplets)

    def predicate_memory(self, words: Tensor, mask: Tensor) -> Memory:
        return self.predicates.remember(words, mask, words.new_zeros(len(words), 1, 1))

    def triplet_memory(
        self, words: Tensor, mask: Tensor, prompts: Sequence[tuple[int, Sequence[Step]]]
    ) -> Memory:
        """A row for each (sentence, predicate), in which every word is seen from that predicate."""
        sentences = torch.tensor([sentence for sentence, _ in prompts], device=self.device)
        words, mask = words.index_select(0, sentences), mask[sentences]
        steps = pad([np.array(predicate) for _, predicate in prompts], self.device, NOWHERE)
        prompt = self.triplets.embed(words, steps).sum(1, keepdim=True)
        first, last = torch.tensor([place(predicate) for _, predicate in prompts], device=self.device).T
        before, after = self.distances(first, words.size(1)), self.distances(last, words.size(1))
        here = DISTANCES // 2
        words = words + self.side_of_predicate(torch.where(before < here, before, after.clamp(min=here)))
        words = self.prompt_norm(words + self.prompt_mix(words + self.prompt_input(prompt)))
        return self.triplets.remember(words, mask, prompt)
