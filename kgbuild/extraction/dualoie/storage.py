"""A model folder: `model.json`, `tokenizer.json`, and int8 weights in `model.safetensors`."""

from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel
from transformers.initialization import no_init_weights

from kgbuild.core.files import replacing
from kgbuild.extraction.confidence import Calibration
from kgbuild.extraction.dualoie.network import Network, Settings
from kgbuild.extraction.folders import read_manifest, unreadable_model, write_manifest

KIND = "dualoie-spans"
_SCALE = ".scale"


def save_model(folder: Path, network: Network, tokenizer: Tokenizer) -> None:
    tensors = {}
    for name, weight in network.state_dict().items():
        weight = weight.detach().float().cpu()
        if weight.dim() == 2:
            scale = weight.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
            tensors[name], tensors[name + _SCALE] = (weight / scale).round().to(torch.int8), scale
        else:
            tensors[name] = weight
    with replacing(folder / "model.safetensors") as file:
        file.write(save(tensors))
    with replacing(folder / "tokenizer.json") as file:
        file.write(tokenizer.to_str().encode())
    encoder = network.encoder.config.to_diff_dict()
    write_manifest(folder, KIND, {**asdict(network.settings), "encoder": encoder})


def load_model(folder: Path) -> tuple[Network, Tokenizer]:
    manifest = read_manifest(folder, KIND)
    with unreadable_model(folder):
        manifest["calibration"] = Calibration(**manifest["calibration"])
        with no_init_weights():
            config = AutoConfig.for_model(**manifest.pop("encoder"))
            network = Network(AutoModel.from_config(config, add_pooling_layer=False), Settings(**manifest))
        tensors = load_file(folder / "model.safetensors")
        weights = {
            name: tensor * tensors[name + _SCALE] if tensor.dtype == torch.int8 else tensor
            for name, tensor in tensors.items()
            if not name.endswith(_SCALE)
        }
        network.load_state_dict(weights, assign=True)
        return network.eval(), load_tokenizer(folder)


def load_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # "[SEP]" in a document is text
    return tokenizer
