"""What a training run is asked to do, and what each kind of decoder must provide for it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from torch import Tensor, nn

from kgbuild.core.statements import Language, Sentence
from kgbuild.extraction.dualoie.model import Model
from kgbuild.extraction.dualoie.reader import Prompt
from kgbuild.extraction.folders import SHIPPED


@dataclass(frozen=True, slots=True)
class Plan:
    lang: Language
    start: str
    """The folder or hub id of a kgbuild model, an encoder, or a T5-family model."""
    frozen_epochs: int = 0
    full_epochs: int = 1
    seed: int = 0
    prompt: Prompt | None = None
    """None keeps the starting model's."""
    alpha: float = 0.4
    beta: float | None = None
    gamma: float = 0.6
    """The weights of the predicate, triplet and dual text losses. None takes the decoders' usual one."""
    rate_factor: float = 1.0

    @classmethod
    def of(cls, lang: Language, start: str | None, dual: bool, **chosen: Any) -> "Plan":
        """From the command line's options."""
        if not dual:
            chosen["gamma"] = 0.0
        return cls(lang, start or str(SHIPPED / lang), **chosen)


class Objective(nn.Module, ABC):
    """A model with its examples, its loss, and the dual decoder that only training needs."""

    batch_size: ClassVar[int]
    model: Model
    examples: list[Sentence]

    @abstractmethod
    def rates(self) -> list[tuple[list[nn.Parameter], float, float]]:
        """Groups of weights, each with its learning rate while the encoder is frozen, and after."""

    @abstractmethod
    def size(self, example: int) -> tuple[int, int]:
        """The lengths of an example's input and output, by which batches are formed."""

    @abstractmethod
    def loss(self, batch: Sequence[int], frozen: bool) -> Tensor: ...

    def freeze(self, frozen: bool) -> None:
        """Called before each epoch."""
