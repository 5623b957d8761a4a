"""The span decoders' losses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from kgbuild.core.statements import Sentence
from kgbuild.extraction.dualoie.batching import Integers, batches_by_length
from kgbuild.extraction.dualoie.spans.model import SpanModel
from kgbuild.extraction.dualoie.spans.rows import prompt_arrays, to_rows
from kgbuild.extraction.dualoie.spans.steps import NOWHERE, Role, Step
from kgbuild.extraction.dualoie.spans.tokens import Tokens, tokenize
from kgbuild.training.dualoie.dual import DualDecoder
from kgbuild.training.dualoie.plan import Objective, Plan

_BETA = 0.6


@dataclass(frozen=True, slots=True)
class _Target:
    tokens: Tokens
    prompts: Integers
    rows: list[tuple[tuple[Step, ...], Integers]]


class SpanObjective(Objective):
    batch_size = 48
    model: SpanModel

    def __init__(self, model: SpanModel, sentences: Sequence[Sentence], plan: Plan) -> None:
        super().__init__()
        self.model, self.plan = model, plan
        self.dual = DualDecoder(model) if plan.gamma and plan.full_epochs else None
        self.examples, self.targets = [], list[_Target]()
        self.states: Sequence[Tensor] = ()
        stop = Step(Role.STOP)
        for sentence in sentences:
            tokens = tokenize(model.tokenizer.encode(sentence.text), sentence.text, model.settings.lang)
            rows, complete = to_rows(sentence.statements, tokens.words, model.settings)
            if complete and len(tokens.ids) - 2 <= model.settings.window:
                prompts = np.array([*(step for prompt in rows for step in prompt), stop])
                self.targets.append(
                    _Target(tokens, prompts, [(key, np.array([*row, stop])) for key, row in rows.items()])
                )
                self.examples.append(sentence)

    def rates(self) -> list[tuple[list[nn.Parameter], float, float]]:
        decoders = [
            weight for name, weight in self.model.named_parameters() if not name.startswith("encoder.")
        ]
        dual = list(self.dual.parameters()) if self.dual else []
        return [(decoders, 1.5e-3, 2e-4), (list(self.model.encoder.parameters()), 0, 3e-5), (dual, 0, 1.5e-3)]

    def size(self, example: int) -> tuple[int, int]:
        target = self.targets[example]
        return len(target.tokens.ids), max((len(steps) for _, steps in target.rows), default=0)

    def freeze(self, frozen: bool) -> None:
        """A frozen encoder's states are computed once."""
        if not frozen:
            self.states = ()
        elif not self.states:
            self._encode_all()

    @torch.no_grad()
    def _encode_all(self) -> None:
        model, tokens = self.model.eval(), [target.tokens for target in self.targets]
        # One allocation: many small ones between the encoder's large ones would fragment the heap.
        sizes = [len(each.words) for each in tokens]
        self.states = torch.empty(sum(sizes), 2 * model.config.hidden_size, dtype=torch.bfloat16).split(sizes)
        for batch in batches_by_length(
            [len(each.ids) for each in tokens], model.batch_tokens[model.device.type]
        ):
            for i, words in zip(batch, model.encode([tokens[i] for i in batch]).cpu(), strict=True):
                self.states[i].copy_(words[: sizes[i]])

    def loss(self, batch: Sequence[int], frozen: bool) -> Tensor:
        """Per sentence: sums over the predicate and triplet steps, and the dual task's mean over tokens."""
        model, plan = self.model, self.plan
        targets = [self.targets[i] for i in batch]
        mask = model.mask([len(target.tokens.words) for target in targets])
        if frozen:
            padded = nn.utils.rnn.pad_sequence([self.states[i] for i in batch], batch_first=True)
            states = padded.to(model.device, torch.float32)
        else:
            states = model.encode([target.tokens for target in targets])
        for_predicates, for_triplets = model.views(states)
        losses = []
        if model.settings.prompt != "none":
            steps = model.padded([target.prompts for target in targets], NOWHERE)
            losses.append(
                plan.alpha * model.predicates.loss(model.predicate_memory(for_predicates, mask), steps)
            )
        rows = [(i, prompt, steps) for i, target in enumerate(targets) for prompt, steps in target.rows]
        # Most rows are short; padding them all to the longest would double the work.
        rows.sort(key=lambda row: len(row[2]))
        cut, beta = 3 * len(rows) // 4, _BETA if plan.beta is None else plan.beta
        for alike in filter(None, (rows[:cut], rows[cut:])):
            prompts = (
                torch.as_tensor(x, device=model.device) for x in prompt_arrays([row[:2] for row in alike])
            )
            memory = model.triplet_memory(for_triplets, mask, *prompts)
            losses.append(
                beta * model.triplets.loss(memory, model.padded([row[2] for row in alike], NOWHERE))
            )
        # The dual task teaches only the shared encoder, so it waits until that may learn.
        if self.dual and not frozen:
            sentences = [target.tokens.ids for target in targets]
            losses.append(
                plan.gamma * len(batch) * self.dual(model, [self.examples[i] for i in batch], sentences)
            )
        return torch.stack(losses).sum() / self.batch_size
