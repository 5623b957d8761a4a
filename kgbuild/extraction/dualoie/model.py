"""What the two kinds of decoder have in common, as torch modules."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import torch
from tokenizers import Tokenizer
from torch import nn
from transformers import PretrainedConfig

from kgbuild.extraction.dualoie.batching import Integers, batches_by_length, length_mask, pad
from kgbuild.extraction.dualoie.reader import Reader, Settings
from kgbuild.extraction.dualoie.windows import Window


class Model(Reader, nn.Module):
    """A shared encoder, a predicate decoder, and the triplet decoder that it prompts."""

    kind: ClassVar[str]
    batch_tokens: ClassVar[dict[str, int]]
    """By type of device."""

    def __init__(self, config: PretrainedConfig, tokenizer: Tokenizer, settings: Settings) -> None:
        super().__init__(tokenizer, settings)
        self.config = config

    @classmethod
    @abstractmethod
    def empty(cls, config: PretrainedConfig, tokenizer: Tokenizer, settings: Settings) -> "Model":
        """The right shape for stored weights."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def batches(self, windows: Sequence[Window]) -> list[list[int]]:
        lengths = [len(window.encoding) for window in windows]
        return list(batches_by_length(lengths, self.batch_tokens[self.device.type]))

    def padded(self, arrays: Sequence[Integers], fill: int = 0) -> torch.Tensor:
        return torch.as_tensor(pad(arrays, fill), device=self.device)

    def mask(self, lengths: Sequence[int]) -> torch.Tensor:
        return torch.as_tensor(length_mask(lengths), device=self.device)
