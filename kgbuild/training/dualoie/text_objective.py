"""The text decoders' three losses, as in the paper."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from kgbuild.core.statements import Sentence
from kgbuild.extraction.dualoie.text.model import TextModel, another_decoder
from kgbuild.training.dualoie.plan import Objective, Plan

_BETA = 0.2
_RATE = 5e-4
_NOT_SCORED = -100


class TextObjective(Objective):
    batch_size = 16
    model: TextModel

    def __init__(self, model: TextModel, sentences: Sequence[Sentence], plan: Plan) -> None:
        super().__init__()
        self.model, self.plan = model, plan
        self.dual = another_decoder(model.predicates) if plan.gamma and plan.full_epochs else None
        self.examples, self.targets = [], list[tuple[list[int], list[int], list[int]]]()
        spell = model.sequences
        for sentence in sentences:
            ids = spell.field("sen", sentence.text)
            if len(ids) - 2 <= model.settings.window:
                self.targets.append(
                    (ids, spell.prompt(sentence.statements), spell.triplets(sentence.statements))
                )
                self.examples.append(sentence)

    def rates(self) -> list[tuple[list[nn.Parameter], float, float]]:
        return [(list(self.parameters()), _RATE, _RATE)]

    def size(self, example: int) -> tuple[int, int]:
        sentence, _, triplets = self.targets[example]
        return len(sentence), len(triplets)

    def freeze(self, frozen: bool) -> None:
        self.model.predicates.get_encoder().block.requires_grad_(not frozen)

    def loss(self, batch: Sequence[int], frozen: bool) -> Tensor:
        model, plan = self.model, self.plan
        sentences, prompts, triplets = zip(*(self.targets[i] for i in batch), strict=True)
        prompted = [prompt + sentence for prompt, sentence in zip(prompts, sentences, strict=True)]
        tasks = [
            (plan.alpha * (model.settings.prompt != "none"), model.predicates, sentences, prompts),
            (_BETA if plan.beta is None else plan.beta, model.triplets, prompted, triplets),
            (plan.gamma * (not frozen), self.dual, triplets, sentences),
        ]
        losses = [
            weight * decoder(**model.inputs(inputs), labels=model.ended(outputs, _NOT_SCORED)).loss
            for weight, decoder, inputs, outputs in tasks
            if weight and decoder
        ]
        return torch.stack(losses).sum()
