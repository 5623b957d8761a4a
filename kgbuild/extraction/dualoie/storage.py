"""A model folder: `model.json`, `tokenizer.json`, and int8 weights in `model.safetensors`."""

from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from transformers import AutoConfig
from transformers.initialization import no_init_weights

from kgbuild.core.files import replacing
from kgbuild.extraction.confidence import Calibration
from kgbuild.extraction.dualoie.model import Model, Settings
from kgbuild.extraction.dualoie.spans.model import SpanModel
from kgbuild.extraction.dualoie.text.model import TextModel
from kgbuild.extraction.folders import read_manifest, unreadable_model, write_manifest

_KINDS: dict[str, type[Model]] = {SpanModel.kind: SpanModel, TextModel.kind: TextModel}
_SCALE = ".scale"


def save_model(folder: Path, model: Model) -> None:
    tensors = {}
    for name, parameter in model.named_parameters():
        weight = parameter.detach().float().cpu()
        if weight.dim() == 2:
            scale = weight.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
            tensors[name], tensors[name + _SCALE] = (weight / scale).round().to(torch.int8), scale
        else:
            tensors[name] = weight
    with replacing(folder / "model.safetensors") as file:
        file.write(save(tensors))
    with replacing(folder / "tokenizer.json") as file:
        file.write(model.tokenizer.to_str().encode())
    write_manifest(folder, model.kind, {**asdict(model.settings), "encoder": model.config.to_diff_dict()})


def load_model(folder: Path) -> Model:
    manifest = read_manifest(folder)
    with unreadable_model(folder):
        kind, config = _KINDS[manifest.pop("kind")], AutoConfig.for_model(**manifest.pop("encoder"))
        settings = Settings(calibration=Calibration(**manifest.pop("calibration")), **manifest)
        with no_init_weights():
            model = kind.empty(config, Tokenizer.from_file(str(folder / "tokenizer.json")), settings)
        tensors = load_file(folder / "model.safetensors")
        for name, parameter in model.named_parameters():
            weight = tensors[name]
            parameter.data.copy_(weight * tensors[name + _SCALE] if weight.dtype == torch.int8 else weight)
        return model.eval()
