"""What the two kinds of decoder have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

import torch
from tokenizers import Tokenizer
from torch import nn
from transformers import PretrainedConfig

from kgbuild.core.statements import Language, Statement
from kgbuild.extraction.confidence import Calibration

Prompt = Literal["predicate", "subject", "object", "none"]


@dataclass(slots=True)
class Settings:
    lang: Language
    prompt: Prompt = "predicate"
    """What the first decoder lists, to prompt the second. All but "predicate" are the paper's ablations."""
    window: int = 128
    """The most sub-tokens read at once. Longer sentences are cut at clause boundaries."""
    calibration: Calibration = field(default_factory=Calibration)
    unstated: list[str] = field(default_factory=list)
    """The words that span decoders may add to the sentence's own."""
    width: int = 192
    layers: int = 2
    heads: int = 6
    """The span decoders' size."""


class Model(nn.Module, ABC):
    """A shared encoder, a predicate decoder, and the triplet decoder that it prompts."""

    kind: ClassVar[str]
    batch_tokens: ClassVar[dict[str, int]]
    """By type of device."""

    def __init__(self, config: PretrainedConfig, tokenizer: Tokenizer, settings: Settings) -> None:
        super().__init__()
        self.config, self.tokenizer, self.settings = config, tokenizer, settings
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "[SEP]" in a document is text

    @classmethod
    @abstractmethod
    def empty(cls, config: PretrainedConfig, tokenizer: Tokenizer, settings: Settings) -> "Model":
        """The right shape for stored weights."""

    @abstractmethod
    def read(
        self, texts: Sequence[str], given: Sequence[Sequence[Statement]] | None
    ) -> list[list[Statement]]:
        """Each text's statements, with uncalibrated confidence. `given` ones replace the first decoder."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device
