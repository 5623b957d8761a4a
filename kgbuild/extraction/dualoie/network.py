"""The whole model: a shared encoder, the predicate decoder, and the triplet decoder that it prompts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from kgbuild.core.statements import Language
from kgbuild.extraction.confidence import Calibration
from kgbuild.extraction.dualoie.decoder import DISTANCES, Distances, Memory, SpanDecoder, feed_forward, pick
from kgbuild.extraction.dualoie.steps import NOWHERE, PREDICATE_GRAMMAR, TRIPLET_GRAMMAR, Step, place
from kgbuild.extraction.dualoie.tokens import Tokens, length_mask, pad


@dataclass(slots=True)
class Settings:
    lang: Language
    unstated: list[str]
    """The words that the decoders may add to the sentence's own."""
    width: int = 192
    layers: int = 2
    heads: int = 6
    window: int = 128
    """The most sub-tokens read at once. Longer sentences are cut at clause boundaries."""
    calibration: Calibration = field(default_factory=Calibration)


class Network(nn.Module):
    def __init__(self, encoder: PreTrainedModel, settings: Settings, dropout: float = 0.1) -> None:
        super().__init__()
        self.encoder, self.settings = encoder, settings
        width = settings.width
        self.project = nn.Sequential(
            nn.Linear(2 * encoder.config.hidden_size, 2 * width), nn.Dropout(dropout)
        )
        self.word_norm = nn.LayerNorm(width)
        shape = (len(settings.unstated), width, settings.layers, settings.heads, dropout)
        self.predicates = SpanDecoder(PREDICATE_GRAMMAR, *shape)
        self.triplets = SpanDecoder(TRIPLET_GRAMMAR, *shape)
        self.distances = Distances()
        self.side_of_predicate = nn.Embedding(DISTANCES + 1, width)
        nn.init.normal_(self.side_of_predicate.weight, std=0.3)
        self.prompt_input = nn.Linear(width, width)
        self.prompt_mix = feed_forward(width, 2 * width, width)
        self.prompt_norm = nn.LayerNorm(width)

    @property
    def device(self) -> torch.device:
        return self.word_norm.weight.device

    def encode(self, batch: Sequence[Tokens]) -> Tensor:
        """Each word's first and last sub-token states, joined."""
        states: Tensor = self.encoder(
            input_ids=pad([tokens.ids for tokens in batch], self.device),
            token_type_ids=pad([tokens.shapes for tokens in batch], self.device),
            attention_mask=length_mask([len(tokens.ids) for tokens in batch], self.device),
        ).last_hidden_state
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
