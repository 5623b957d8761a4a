"""Which device runs the network."""

import ctypes
import re
import sys
from functools import cache

from kgbuild.core.errors import KgbuildError


@cache
def choose_device(name: str) -> str:
    """`cpu`, `cuda` or `cuda:N`. torch takes seconds to import, so it is asked only if there is a driver."""
    if not re.fullmatch(r"auto|cpu|cuda(:(0|[1-9][0-9]?))?", name):
        raise KgbuildError(f"Unknown device {name!r}. Use auto, cpu, cuda or cuda:N.")
    if name == "cpu" or (name == "auto" and not _has_cuda_driver()):
        return "cpu"
    import torch

    if int(name.partition(":")[2] or 0) >= torch.cuda.device_count():
        if name == "auto":
            return "cpu"
        raise KgbuildError(f"torch finds no device {name} on this machine. Use --device cpu.")
    # cuDNN's attention plans anew for every batch shape, and here each batch has its own.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return "cuda" if name == "auto" else name


def _has_cuda_driver() -> bool:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return True
