"""Sequences of different lengths as one tensor."""

from collections.abc import Sequence

import numpy as np
import numpy.typing as npt
import torch

Integers = npt.NDArray[np.int64]


def pad(arrays: Sequence[Integers], device: torch.device, fill: int = 0) -> torch.Tensor:
    """Stack arrays that differ in their first dimension."""
    padded = np.full((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), fill, dtype=np.int64)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(padded).to(device)


def length_mask(lengths: Sequence[int], device: torch.device) -> torch.Tensor:
    return torch.arange(max(lengths), device=device) < torch.tensor(lengths, device=device)[:, None]
