"""An autoregressive decoder that points at the sentence's words.

One pass gives a whole step: its role, then its first word given the role, then its last word given both.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.extraction.dualoie.spans.steps import HEDGES, NOWHERE, Grammar, Role, Step

DISTANCES = 41
_EXACT_DISTANCE = 8
_MAX_DISTANCE = 512
_IMPOSSIBLE = -1e9
# A rumour given as a fact does more harm than a fact given as a rumour. In nats, chosen on dev.
_CAUTION = 1.5


class Distances(nn.Module):
    """Buckets of the distance between words: exact nearby, logarithmic further off."""

    buckets: Tensor

    def __init__(self) -> None:
        super().__init__()
        distance = torch.arange(-_MAX_DISTANCE, _MAX_DISTANCE + 1)
        far = _EXACT_DISTANCE + (4 * torch.log2(distance.abs().clamp(min=1) / _EXACT_DISTANCE)).long()
        size = torch.where(distance.abs() <= _EXACT_DISTANCE, distance.abs(), far).clamp(max=DISTANCES // 2)
        self.register_buffer("buckets", size * distance.sign() + DISTANCES // 2, persistent=False)

    def forward(self, origin: Tensor, word_count: int) -> Tensor:
        """The bucket of every word as seen from each origin; `DISTANCES` where there is no origin."""
        words = torch.arange(word_count, device=origin.device)
        distance = (words - origin[..., None]).clamp(-_MAX_DISTANCE, _MAX_DISTANCE)
        return self.buckets[distance + _MAX_DISTANCE].masked_fill(origin[..., None] == NOWHERE, DISTANCES)


def feed_forward(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def pick(words: Tensor, index: Tensor) -> Tensor:
    """Each row's word states at these positions, and zeros for `NOWHERE`."""
    row_starts = words.size(1) * torch.arange(words.size(0), device=words.device)
    states = functional.embedding(index.clamp(min=0) + row_starts[:, None], words.flatten(0, 1))
    return states * (index != NOWHERE)[..., None]


class Memory(NamedTuple):
    """What a decoder reads, one row per sequence being written."""

    words: Tensor
    padding: Tensor
    prompt: Tensor
    first_keys: Tensor
    last_keys: Tensor
    attended: Sequence[Tensor]
    """The words' keys and values, layer by layer."""
    written: list[Tensor]
    """Those of the steps so far."""


class Layer(nn.Module):
    """A pre-norm transformer layer. Steps have no absolute position, so long lists look like short ones."""

    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.own_input = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.own_output = nn.Linear(width, width)
        self.word_query = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, width + heads * (DISTANCES + 1))
        )
        self.word_input = nn.Linear(width, 2 * width)
        self.word_output = nn.Linear(width, width)
        self.mix = nn.Sequential(nn.LayerNorm(width), feed_forward(width, 4 * width, width))
        self.dropout = nn.Dropout(dropout)

    def attendable(self, words: Tensor) -> Sequence[Tensor]:
        return [self._heads(part) for part in self.word_input(words).chunk(2, dim=-1)]

    def forward(
        self,
        x: Tensor,
        written: Sequence[Tensor],
        attended: Sequence[Tensor],
        padding: Tensor,
        distances: Tensor,
    ) -> tuple[Tensor, Sequence[Tensor]]:
        query, *new = map(self._heads, self.own_input(x).chunk(3, dim=-1))
        written = [torch.cat(pair, dim=2) for pair in zip(written, new, strict=True)]
        order = torch.arange(written[0].size(2), device=x.device)
        age = order[-x.size(1) :, None] - order
        slopes = 0.5 ** torch.arange(1, self.heads + 1, device=x.device)
        recency = (-slopes[:, None, None] * age).masked_fill(age < 0, _IMPOSSIBLE)
        x = x + self.dropout(self.own_output(_attend(query, written, recency)))

        query, wanted = self.word_query(x).split([x.size(-1), self.heads * (DISTANCES + 1)], dim=-1)
        nearness = self._heads(wanted).gather(3, distances[:, None].expand(-1, self.heads, -1, -1))
        read = _attend(self._heads(query), attended, nearness + padding[:, None])
        x = x + self.dropout(self.word_output(read))
        return x + self.dropout(self.mix(x)), written

    def _heads(self, x: Tensor) -> Tensor:
        """(row, position, features) to (row, head, position, features)."""
        return torch.unflatten(x, -1, (self.heads, -1)).transpose(1, 2)


def _attend(query: Tensor, keys_and_values: Sequence[Tensor], bias: Tensor) -> Tensor:
    keys, values = keys_and_values
    weights = (query @ keys.mT / math.sqrt(query.size(-1)) + bias).softmax(-1)
    return torch.matmul(weights.to(values.dtype), values).transpose(1, 2).flatten(2)


class SpanDecoder(nn.Module):
    role_bias: Tensor
    """For each role, what decoding adds to the score of the next."""

    def __init__(
        self, grammar: Grammar, unstated: int, width: int, layers: int, heads: int, dropout: float
    ) -> None:
        super().__init__()
        self.width, self.unstated_count = width, unstated
        self.distances = Distances()
        self.role_input = nn.Embedding(len(Role), width)
        self.unstated_input = nn.Embedding(unstated + 1, width, padding_idx=0)
        self.span_input = nn.Linear(2 * width, width, bias=False)
        self.layers = nn.ModuleList(Layer(width, heads, dropout) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        self.keys = nn.Linear(width, 2 * width)
        self.role_head = nn.Linear(width, len(Role))
        self.role_choice = nn.Embedding(len(Role), width)
        self.first_head = feed_forward(width, 2 * width, width + 2 * (DISTANCES + 1) + unstated)
        self.last_head = feed_forward(2 * width, 2 * width, width + DISTANCES + 1)
        allowed = torch.tensor([[role in grammar.get(before, ()) for role in Role] for before in Role])
        leaning = torch.tensor([_CAUTION * (role in HEDGES) for role in Role])
        self.register_buffer("role_bias", torch.where(allowed, leaning, _IMPOSSIBLE), persistent=False)

    def remember(self, words: Tensor, mask: Tensor, prompt: Tensor) -> Memory:
        padding = torch.where(mask, 0.0, _IMPOSSIBLE)[:, None]
        first_keys, last_keys = (self.keys(words) / math.sqrt(self.width)).chunk(2, dim=-1)
        attended = [x for layer in self.layers if isinstance(layer, Layer) for x in layer.attendable(words)]
        return Memory(
            words, padding, prompt, first_keys, last_keys, attended, [x[:, :, :0] for x in attended]
        )

    def loss(self, memory: Memory, steps: Tensor) -> Tensor:
        """The summed cross-entropy of (row, position, Step) targets that are padded with `NOWHERE`."""
        role, first, last, unstated = steps.unbind(-1)
        known_role = role.clamp(min=0)
        previous = torch.cat([self._begin(steps), steps[:, :-1]], dim=1)
        trail = steps.new_full((len(steps), len(Role)), NOWHERE)
        cursors, peers = [], []
        for position in range(steps.size(1)):
            cursors.append(trail[:, Role.BEGIN])
            peers.append(trail.gather(1, known_role[:, position, None])[:, 0])
            trail = _advance(trail, known_role[:, position], last[:, position])
        cursor, peer = torch.stack(cursors, dim=1), torch.stack(peers, dim=1)
        state = self._read(memory, previous, cursor)
        chosen = state + self.role_choice(known_role)
        source = torch.where(first == NOWHERE, unstated, first + self.unstated_count)
        return (
            _cross_entropy(self.role_head(state), role)
            + _cross_entropy(self._source_scores(memory, chosen, cursor, peer), source)
            + _cross_entropy(self._last_scores(memory, chosen, first), last)
        )

    def begin(self, memory: Memory) -> Sequence[Tensor]:
        """The state before the first step: first what steps change, then what they only read."""
        previous = self._begin(memory.words)
        trail = previous.new_full((previous.size(0), len(Role)), NOWHERE)
        *fixed, attended, written = memory
        return previous, previous[:, 0, 0], trail, *written, *attended, *fixed

    def step(self, previous: Tensor, phrase_role: Tensor, trail: Tensor, *rest: Tensor) -> Sequence[Tensor]:
        """The log-probability of each row's best next step, then the changed state, which that step opens."""
        count = 2 * len(self.layers)
        words, padding, prompt, first_keys, last_keys = rest[2 * count :]
        memory = Memory(
            words, padding, prompt, first_keys, last_keys, rest[count : 2 * count], [*rest[:count]]
        )
        step, scores = self._best_step(memory, previous, self.role_bias[phrase_role], trail)
        role, _, last, _ = step[:, 0].unbind(-1)
        phrase_role = torch.where(role == Role.MORE, phrase_role, role)
        return scores, step, phrase_role, _advance(trail, role, last), *memory.written

    def _best_step(
        self, memory: Memory, previous: Tensor, bias: Tensor, trail: Tensor
    ) -> tuple[Tensor, Tensor]:
        cursor = trail[:, Role.BEGIN, None]
        state = self._read(memory, previous, cursor)
        role_score, role = _best(self.role_head(state) + bias[:, None])
        chosen = state + self.role_choice(role)
        source_score, source = _best(self._source_scores(memory, chosen, cursor, trail.gather(1, role)))
        filled = role >= Role.PREDICATE
        stated = filled & (source >= self.unstated_count)
        first = torch.where(stated, source - self.unstated_count, NOWHERE)
        last_score, last = _best(self._last_scores(memory, chosen, first))
        last, unstated = torch.where(stated, last, NOWHERE), torch.where(filled & ~stated, source, NOWHERE)
        scores = role_score + source_score * filled + last_score * stated
        return torch.stack([role, first, last, unstated], dim=-1), scores[:, 0]

    def embed(self, words: Tensor, steps: Tensor) -> Tensor:
        """What fills each step: its first and last word's states, or its unstated word."""
        _, first, last, unstated = steps.unbind(-1)
        span = self.span_input(torch.cat([pick(words, first), pick(words, last)], dim=-1))
        filling: Tensor = span + self.unstated_input(unstated + 1)
        return filling

    def _read(self, memory: Memory, steps: Tensor, cursor: Tensor) -> Tensor:
        x = self.role_input(steps[..., 0].clamp(min=0)) + self.embed(memory.words, steps) + memory.prompt
        distances = self.distances(cursor, memory.words.size(1))
        for i, layer in enumerate(self.layers):
            own = slice(2 * i, 2 * i + 2)
            x, memory.written[own] = layer(
                x, memory.written[own], memory.attended[own], memory.padding, distances
            )
        state: Tensor = self.norm(x)
        return state

    def _source_scores(self, memory: Memory, chosen: Tensor, cursor: Tensor, peer: Tensor) -> Tensor:
        """Scores of the unstated words, then of each word of the sentence as the step's first."""
        sizes = [self.width, DISTANCES + 1, DISTANCES + 1, self.unstated_count]
        query, from_cursor, from_peer, unstated = self.first_head(chosen).split(sizes, dim=-1)
        count = memory.words.size(1)
        scores = query @ memory.first_keys.mT + memory.padding
        scores = scores + from_cursor.gather(2, self.distances(cursor, count))
        scores = scores + from_peer.gather(2, self.distances(peer, count))
        return torch.cat([unstated.float(), scores], dim=-1)

    def _last_scores(self, memory: Memory, chosen: Tensor, first: Tensor) -> Tensor:
        asked = self.last_head(torch.cat([chosen, pick(memory.words, first)], dim=-1))
        query, from_first = asked.split([self.width, DISTANCES + 1], dim=-1)
        distances = self.distances(first, memory.words.size(1))
        scores: Tensor = query @ memory.last_keys.mT + memory.padding + from_first.gather(2, distances)
        return scores.masked_fill(distances < DISTANCES // 2, _IMPOSSIBLE)

    @staticmethod
    def _begin(rows: Tensor) -> Tensor:
        return torch.tensor(Step(Role.BEGIN), device=rows.device).expand(rows.size(0), 1, -1)


def _advance(trail: Tensor, role: Tensor, last: Tensor) -> Tensor:
    """Note the last word pointed at in each role, and under `BEGIN` in any role.

    The next item of a list lies just past the last one in its role.
    """
    slots = torch.stack([role, torch.full_like(role, Role.BEGIN)], dim=1)
    return torch.where(last[:, None] == NOWHERE, trail, trail.scatter(1, slots, last[:, None].expand(-1, 2)))


def _best(scores: Tensor) -> tuple[Tensor, Tensor]:
    score, choice = scores.float().log_softmax(-1).max(-1)
    return score, choice


def _cross_entropy(scores: Tensor, targets: Tensor) -> Tensor:
    flat = scores.float().flatten(0, 1)
    return functional.cross_entropy(flat, targets.flatten(), ignore_index=NOWHERE, reduction="sum")
