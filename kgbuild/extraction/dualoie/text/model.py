"""Two copies of a pretrained decoder on one encoder."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoModelForSeq2SeqLM, GenerationConfig, PretrainedConfig

from kgbuild.core.statements import Statement
from kgbuild.extraction.dualoie.model import Model
from kgbuild.extraction.dualoie.reader import Given, Settings
from kgbuild.extraction.dualoie.text.sequences import Sequences
from kgbuild.extraction.dualoie.windows import Window

# Limits that make decoding end, as multiples of the input's length.
_PROMPT_LIMIT, _TRIPLET_LIMIT = 1, 4
_SPARE_TOKENS = 16


def another_decoder(pretrained: Any) -> Any:
    """A copy that shares the encoder, the embeddings and the output layer."""
    shared = (pretrained.get_encoder(), pretrained.get_input_embeddings(), pretrained.get_output_embeddings())
    parts = [*shared, *(weight for module in shared for weight in module.parameters())]
    return copy.deepcopy(pretrained, {id(part): part for part in parts})


class TextModel(Model):
    kind = "dualoie-text"
    batch_tokens = {"cpu": 512, "cuda": 2048}  # noqa: RUF012

    def __init__(self, pretrained: Any, tokenizer: Tokenizer, settings: Settings) -> None:
        super().__init__(pretrained.config, tokenizer, settings)
        self.sequences = Sequences(tokenizer, settings)
        # Whether T5's output layer is tied depends on how it was loaded. Make it the same every time.
        output = pretrained.get_output_embeddings()
        output.weight = copy.deepcopy(output.weight)
        pretrained.set_input_embeddings(pretrained.get_input_embeddings())
        self.predicates, self.triplets = pretrained, another_decoder(pretrained)

    @classmethod
    def empty(cls, config: PretrainedConfig, tokenizer: Tokenizer, settings: Settings) -> "TextModel":
        return cls(AutoModelForSeq2SeqLM.from_config(config), tokenizer, settings)

    def inputs(self, sequences: Sequence[list[int]]) -> dict[str, Tensor]:
        return {
            "input_ids": self.ended(sequences, self.config.pad_token_id),
            "attention_mask": self.mask([len(ids) + 1 for ids in sequences]).long(),
        }

    def ended(self, sequences: Sequence[list[int]], fill: int) -> Tensor:
        return self.padded([np.array([*ids, self.config.eos_token_id]) for ids in sequences], fill)

    def read(self, windows: Sequence[Window], given: Given) -> list[list[Statement]]:
        texts = [window.text for window in windows]
        sentences = [self.sequences.field("sen", text) for text in texts]
        if given is not None or self.settings.prompt == "none":
            prompts = [self.sequences.prompt(statements) for statements in given or [()] * len(texts)]
        else:
            prompts = [ids for ids, _, _ in self._write(self.predicates, sentences, _PROMPT_LIMIT)]
        prompted = [prompt + sentence for prompt, sentence in zip(prompts, sentences, strict=True)]
        written = self._write(self.triplets, prompted, _TRIPLET_LIMIT)
        return [
            list(self.sequences.statements(text, *each)) for text, each in zip(texts, written, strict=True)
        ]

    def _write(
        self, decoder: Any, sequences: list[list[int]], limit: int
    ) -> list[tuple[list[int], list[float], bool]]:
        """Greedy output for each input, its tokens' log-probabilities, and whether it ended by itself."""
        end, limits = self.config.eos_token_id, [limit * len(ids) + _SPARE_TOKENS for ids in sequences]
        greedy = GenerationConfig(
            max_new_tokens=max(limits),
            output_scores=True,
            return_dict_in_generate=True,
            **{
                name: getattr(self.config, name)
                for name in ("decoder_start_token_id", "eos_token_id", "pad_token_id")
            },
        )
        output = decoder.generate(**self.inputs(sequences), generation_config=greedy)
        best = [scores.log_softmax(-1).amax(-1).tolist() for scores in output.scores]
        written = []
        for ids, scores, most in zip(
            output.sequences[:, 1:].tolist(), zip(*best, strict=True), limits, strict=True
        ):
            ended = end in ids[:most]
            size = ids.index(end) if ended else most
            written.append((ids[:size], list(scores[:size]), ended))
        return written
