"""Which device runs the network."""

import re

import torch

from kgbuild.core.errors import KgbuildError


def choose_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if not re.fullmatch(r"cpu|cuda(:(0|[1-9][0-9]?))?", name):
        raise KgbuildError(f"Unknown device {name!r}. Use auto, cpu, cuda or cuda:N.")
    device = torch.device(name)
    if device.type == "cuda":
        if (device.index or 0) >= torch.cuda.device_count():
            raise KgbuildError(f"torch finds no device {name} on this machine. Use --device cpu.")
        # cuDNN's attention plans anew for every batch shape, and here each batch has its own.
        torch.backends.cuda.enable_cudnn_sdp(False)
    return device
