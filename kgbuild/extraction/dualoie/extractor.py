"""Run the network over sentences, and read its steps as statements."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from tokenizers import Tokenizer

from kgbuild.core.statements import Phrase, Piece, Qualifier, Statement
from kgbuild.extraction.dualoie.devices import choose_device
from kgbuild.extraction.dualoie.network import Network
from kgbuild.extraction.dualoie.steps import NOWHERE, Role, Scored, Step, split_predicates, split_statements
from kgbuild.extraction.dualoie.storage import load_model
from kgbuild.extraction.dualoie.tokens import Tokens, length_mask, tokenize
from kgbuild.extraction.dualoie.windows import windows
from kgbuild.extraction.tidy import tidy

_BATCH_TOKENS = {"cpu": 2048, "cuda": 32768}
# Limits that make decoding end, far above what real sentences need.
_PREDICATE_STEPS_PER_WORD = 2
_TRIPLET_STEPS_PER_WORD = 6


class DualOIE:
    def __init__(self, network: Network, tokenizer: Tokenizer) -> None:
        self.network, self.tokenizer, self.settings = network, tokenizer, network.settings

    @classmethod
    def load(cls, folder: Path, device: str) -> "DualOIE":
        chosen = choose_device(device)
        network, tokenizer = load_model(folder)
        return cls(network.to(chosen), tokenizer)

    def extract(self, texts: Sequence[str]) -> list[tuple[Statement, ...]]:
        parts = [(index, tokens) for index, text in enumerate(texts) for tokens in self._tokenize(text)]
        found: dict[int, list[Statement]] = {}
        for batch in batches_by_length([tokens for _, tokens in parts], self.network.device):
            for part, decoded in zip(batch, self._decode([parts[part][1] for part in batch]), strict=True):
                index, tokens = parts[part]
                found[part] = [self._statement(texts[index], tokens, scored) for scored in decoded]
        statements: list[list[Statement]] = [[] for _ in texts]
        for part, (index, _) in enumerate(parts):
            statements[index] += found[part]
        return [tidy(each) for each in statements]

    def _tokenize(self, text: str) -> Iterator[Tokens]:
        for start, end in windows(self.tokenizer, text, self.settings.window):
            if words := text[start:end].strip():
                tokens = tokenize(self.tokenizer, words, self.settings.lang)
                shift = text.index(words, start)
                yield replace(tokens, words=[(left + shift, right + shift) for left, right in tokens.words])

    @torch.inference_mode()
    def _decode(self, batch: Sequence[Tokens]) -> list[list[Scored]]:
        """For each sentence, each statement's steps, those of its predicate first."""
        network = self.network
        mask = length_mask([len(tokens.words) for tokens in batch], network.device)
        lengths = mask.sum(1)
        for_predicates, for_triplets = network.views(network.encode(batch))
        memory = network.predicate_memory(for_predicates, mask)
        listed = network.predicates.write(memory, _PREDICATE_STEPS_PER_WORD * lengths + 2)
        rows = [(i, predicate) for i, written in enumerate(listed) for predicate in split_predicates(written)]
        decoded: list[list[Scored]] = [[] for _ in batch]
        if rows:
            memory = network.triplet_memory(for_triplets, mask, [(i, found.steps) for i, found in rows])
            limits = _TRIPLET_STEPS_PER_WORD * lengths[[i for i, _ in rows]]
            for (i, predicate), written in zip(rows, network.triplets.write(memory, limits), strict=True):
                for steps, score in split_statements(written):
                    decoded[i].append(Scored(predicate.steps + steps, predicate.score + score))
        return decoded

    def _statement(self, text: str, tokens: Tokens, scored: Scored) -> Statement:
        *steps, status = scored.steps
        parts: dict[int, Phrase] = {}
        qualifiers = []
        for role, pieces in self._pieces(tokens, steps):
            parts[role] = Phrase.cut(text, pieces, self.settings.lang)
            if role == Role.VALUE:
                qualifiers.append(Qualifier(parts.pop(Role.MARKER, None), parts[role]))
        return Statement(
            parts.get(Role.SUBJECT),
            parts[Role.PREDICATE],
            parts.get(Role.OBJECT),
            tuple(dict.fromkeys(qualifiers)),
            negated=status.role in (Role.NEGATED, Role.NEGATED_UNCERTAIN),
            uncertain=status.role in (Role.UNCERTAIN, Role.NEGATED_UNCERTAIN),
            speaker=parts.get(Role.SPEAKER),
            condition=parts.get(Role.CONDITION),
            confidence=self.settings.calibration(math.exp(scored.score)),
        )

    def _pieces(self, tokens: Tokens, steps: Sequence[Step]) -> list[tuple[int, list[Piece]]]:
        phrases: list[tuple[int, list[Piece]]] = []
        for role, first, last, unstated in steps:
            if role != Role.MORE:
                phrases.append((role, []))
            stated = first != NOWHERE
            piece = (
                (tokens.words[first][0], tokens.words[last][1])
                if stated
                else self.settings.unstated[unstated]
            )
            if piece not in phrases[-1][1]:
                phrases[-1][1].append(piece)
        return phrases


def batches_by_length(sentences: Sequence[Tokens], device: torch.device) -> Iterator[list[int]]:
    """Indices of sentences of like length, so that little of a batch is padding."""
    batch: list[int] = []
    for index in sorted(range(len(sentences)), key=lambda i: len(sentences[i].ids)):
        if batch and (len(batch) + 1) * len(sentences[index].ids) > _BATCH_TOKENS[device.type]:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
