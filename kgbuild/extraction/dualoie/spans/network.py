"""The layers: a shared encoder, the predicate decoder, and the triplet decoder that it prompts."""

from collections.abc import Sequence
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from kgbuild.extraction.dualoie.batching import Integers
from kgbuild.extraction.dualoie.model import Model
from kgbuild.extraction.dualoie.reader import Settings
from kgbuild.extraction.dualoie.spans.decoder import (
    DISTANCES,
    Distances,
    Memory,
    SpanDecoder,
    feed_forward,
    pick,
)
from kgbuild.extraction.dualoie.spans.steps import (
    PREDICATE_GRAMMAR,
    TRIPLET_GRAMMAR,
    UNPROMPTED_GRAMMAR,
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

    def token_states(self, ids: Tensor, shapes: Tensor, mask: Tensor | None) -> Tensor:
        if self.shape_input is None:
            inputs = {"input_ids": ids, "token_type_ids": shapes}
        else:
            inputs = {"inputs_embeds": self.encoder.get_input_embeddings()(ids) + self.shape_input(shapes)}
        states: Tensor = self.encoder(**inputs, attention_mask=mask).last_hidden_state
        return states

    def encode_tokens(self, ids: Sequence[Integers], shapes: Sequence[Integers]) -> tuple[Tensor, Tensor]:
        """Each sub-token's state, and which are not padding."""
        mask = self.mask([len(each) for each in ids])
        return self.token_states(self.padded(ids), self.padded(shapes), mask), mask

    def encode(self, batch: Sequence[Tokens]) -> Tensor:
        states, _ = self.encode_tokens([tokens.ids for tokens in batch], [tokens.shapes for tokens in batch])
        return _word_states(states, self.padded([tokens.edges for tokens in batch]))

    def views(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The words as the predicate decoder sees them, and as the triplet decoder does."""
        for_predicates, for_triplets = self.project(states).chunk(2, dim=-1)
        return self.word_norm(for_predicates), self.word_norm(for_triplets)

    def predicate_memory(self, words: Tensor, mask: Tensor) -> Memory:
        return self.predicates.remember(words, mask, torch.zeros_like(words[:, :1, :1]))

    def triplet_memory(
        self, words: Tensor, mask: Tensor, sentences: Tensor, steps: Tensor, places: Tensor
    ) -> Memory:
        """A row for each of `prompt_arrays`' predicates, in which every word is seen from that predicate."""
        words, mask = words.index_select(0, sentences), mask.index_select(0, sentences)
        prompt = self.triplets.embed(words, steps).sum(1, keepdim=True)
        before, after = (self.distances(edge, words.size(1)) for edge in places.unbind(1))
        here = DISTANCES // 2
        words = words + self.side_of_predicate(torch.where(before < here, before, after.clamp(min=here)))
        words = self.prompt_norm(words + self.prompt_mix(words + self.prompt_input(prompt)))
        return self.triplets.remember(words, mask, prompt)

    # The stages of extraction. They take and give only tensors, so that each can be exported as a graph.

    def encode_unpadded(self, ids: Tensor, shapes: Tensor, edges: Tensor) -> Sequence[Tensor]:
        return self.views(_word_states(self.token_states(ids, shapes, None), edges))

    def begin_predicates(self, *inputs: Tensor) -> Sequence[Tensor]:
        return self.predicates.begin(self.predicate_memory(*inputs))

    def continue_predicates(self, *state: Tensor) -> Sequence[Tensor]:
        return self.predicates.step(*state)

    def begin_triplets(self, *inputs: Tensor) -> Sequence[Tensor]:
        return self.triplets.begin(self.triplet_memory(*inputs))

    def continue_triplets(self, *state: Tensor) -> Sequence[Tensor]:
        return self.triplets.step(*state)


def _word_states(states: Tensor, edges: Tensor) -> Tensor:
    """Each word's first and last sub-token states, joined."""
    return pick(states, edges.flatten(1)).reshape(edges.size(0), edges.size(1), -1)
