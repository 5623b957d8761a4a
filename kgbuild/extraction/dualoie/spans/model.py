"""The span model as torch runs it: in training, and on a GPU."""

from collections.abc import Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoModel, PretrainedConfig

from kgbuild.extraction.dualoie.reader import Settings
from kgbuild.extraction.dualoie.spans.network import Network
from kgbuild.extraction.dualoie.spans.reader import Array, SpanReader
from kgbuild.extraction.dualoie.spans.tokens import Tokens
from kgbuild.extraction.dualoie.stored import SPANS


class SpanModel(SpanReader, Network):
    kind = SPANS
    batch_tokens = {"cpu": 2048, "cuda": 32768}  # noqa: RUF012

    @classmethod
    def empty(cls, config: PretrainedConfig, tokenizer: Tokenizer, settings: Settings) -> "SpanModel":
        return cls(AutoModel.from_config(config), tokenizer, settings)

    @torch.no_grad()
    def read_words(self, batch: Sequence[Tokens]) -> Sequence[Tensor]:
        return self.views(self.encode(batch))

    @torch.no_grad()
    def run(self, stage: str, *inputs: Array) -> Sequence[Tensor]:
        device = self.device
        outputs: Sequence[Tensor] = getattr(self, stage)(*(torch.as_tensor(x, device=device) for x in inputs))
        return outputs
