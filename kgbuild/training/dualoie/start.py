"""The model that a training run starts from."""

from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoModel
from transformers.utils import logging

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Language, Sentence
from kgbuild.extraction.dualoie.network import Network, Settings
from kgbuild.extraction.dualoie.storage import load_model, load_tokenizer
from kgbuild.extraction.dualoie.tokens import SHAPE_COUNT
from kgbuild.extraction.folders import MANIFEST
from kgbuild.training.dualoie.targets import unstated_words


def starting_model(folder: Path, lang: Language, sentences: Sequence[Sentence]) -> tuple[Network, Tokenizer]:
    """A kgbuild model as it is, or new decoders on a BERT-family encoder."""
    if (folder / MANIFEST).exists():
        network, tokenizer = load_model(folder)
        if network.settings.lang != lang:
            raise KgbuildError(
                f"The model in {folder} is for {network.settings.lang}, not {lang}. Check --lang."
            )
        return network, tokenizer
    logging.disable_progress_bar()
    try:
        encoder = AutoModel.from_pretrained(
            folder, add_pooling_layer=False, dtype=torch.float32, use_safetensors=True
        )
        tokenizer, types = load_tokenizer(folder), encoder.embeddings.token_type_embeddings
    except Exception as fault:  # tokenizers and safetensors raise nothing narrower
        raise KgbuildError(
            f"The encoder in {folder} cannot be loaded: {fault}. "
            "Give a BERT-family folder with config.json, tokenizer.json and model.safetensors."
        ) from None
    if types.num_embeddings != SHAPE_COUNT:
        # Token types carry word shapes here. Each starts as the plain type that the encoder knows.
        shapes = types.weight[:1].detach().repeat(SHAPE_COUNT, 1)
        encoder.embeddings.token_type_embeddings = torch.nn.Embedding.from_pretrained(shapes, freeze=False)
        encoder.config.type_vocab_size = SHAPE_COUNT
    return Network(encoder, Settings(lang, unstated_words(sentences))), tokenizer
