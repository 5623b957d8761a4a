"""A sentence encoder from the Hugging Face hub, or from a folder."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kgbuild.core.errors import KgbuildError
from kgbuild.reviews import DEFAULT_ENCODER

Vectors = NDArray[np.float32]

_POOLING = "1_Pooling/config.json"
_FILES = ["config.json", "tokenizer.json", "model*.safetensors*", _POOLING]
_BATCH, _MOST_TOKENS = 128, 64


class Encoder:
    def __init__(self, name: str = DEFAULT_ENCODER) -> None:
        """Find or download the files now, so that a wrong name shows before any long work."""
        self.name = name
        self.folder = Path(name) if Path(name).is_dir() else _download(name)

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """Of unit length."""
        import torch

        tokenizer, model, by_first_token = self._loaded
        vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
        by_length = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        for start in range(0, len(texts), _BATCH):
            batch = by_length[start : start + _BATCH]
            encoded = tokenizer.encode_batch([texts[index] for index in batch])
            ids = torch.tensor([each.ids for each in encoded])
            mask = torch.tensor([each.attention_mask for each in encoded])
            with torch.inference_mode():
                states = model(input_ids=ids, attention_mask=mask).last_hidden_state
                pooled = states[:, 0] if by_first_token else (states * mask[..., None]).sum(1)
                vectors[batch] = torch.nn.functional.normalize(pooled).numpy()
        return vectors

    @cached_property
    def _loaded(self) -> tuple[Any, Any, bool]:
        import torch
        from tokenizers import Tokenizer
        from transformers import AutoModel
        from transformers.utils import logging

        logging.disable_progress_bar()
        logging.set_verbosity_error()
        try:
            tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
            model = AutoModel.from_pretrained(
                self.folder, dtype=torch.float32, use_safetensors=True, trust_remote_code=False
            )
            pooling = json.loads(file.read_bytes()) if (file := self.folder / _POOLING).exists() else {}
        except Exception as fault:  # tokenizers and safetensors raise nothing narrower
            raise KgbuildError(
                f"The encoder {self.name} cannot be loaded: {str(fault).splitlines()[0]} "
                "Give --encoder a sentence encoder with a tokenizer.json and safetensors weights."
            ) from None
        tokenizer.enable_truncation(_MOST_TOKENS)
        tokenizer.enable_padding(pad_id=model.config.pad_token_id or 0)
        return tokenizer, model, bool(pooling.get("pooling_mode_cls_token"))


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        # Once the files are here, no run asks the hub anything.
        cached = [
            try_to_load_from_cache(name, file)
            for file in ("config.json", "tokenizer.json", "model.safetensors")
        ]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as fault:  # the hub's client raises many kinds
        raise KgbuildError(
            f"The encoder {name} is no folder, and could not be downloaded from the Hugging Face hub "
            f"({type(fault).__name__}). Check the name and the connection, or copy the model here and give "
            "its folder to --encoder."
        ) from None
