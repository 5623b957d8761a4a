"""Save a torch model to its folder, and load it."""

from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import save
from transformers import AutoConfig
from transformers.initialization import no_init_weights

from kgbuild.core.files import replacing
from kgbuild.extraction.dualoie.model import Model
from kgbuild.extraction.dualoie.spans.model import SpanModel
from kgbuild.extraction.dualoie.stored import SCALE, Stored
from kgbuild.extraction.dualoie.text.model import TextModel
from kgbuild.extraction.folders import unreadable_model, write_manifest

_KINDS: dict[str, type[Model]] = {SpanModel.kind: SpanModel, TextModel.kind: TextModel}


def save_model(folder: Path, model: Model) -> None:
    tensors = {}
    for name, parameter in model.named_parameters():
        weight = parameter.detach().float().cpu()
        if weight.dim() == 2:
            scale = weight.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
            tensors[name], tensors[name + SCALE] = (weight / scale).round().to(torch.int8), scale
        else:
            tensors[name] = weight
    with replacing(folder / "model.safetensors") as file:
        file.write(save(tensors))
    with replacing(folder / "tokenizer.json") as file:
        file.write(model.tokenizer.to_str().encode())
    write_manifest(folder, model.kind, {**asdict(model.settings), "encoder": model.config.to_diff_dict()})


def load_model(folder: Path) -> Model:
    stored = Stored(folder)
    with unreadable_model(folder):
        with no_init_weights():
            config = AutoConfig.for_model(**stored.encoder)
            model = _KINDS[stored.kind].empty(config, stored.tokenizer, stored.settings)
        for name, parameter in model.named_parameters():
            parameter.data.copy_(torch.from_numpy(stored.weight(name)))
        return model.eval()
