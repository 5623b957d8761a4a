"""Sequences of different lengths as one array."""

from collections.abc import Iterator, Sequence

import numpy as np
import numpy.typing as npt

Integers = npt.NDArray[np.int64]


def batches_by_length(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """Indices of sentences of like length, so that little of a batch is padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def pad(arrays: Sequence[Integers], fill: int = 0, length: int | None = None) -> Integers:
    """Stack arrays that differ in their first dimension."""
    shape = (len(arrays), length or max(map(len, arrays)), *arrays[0].shape[1:])
    padded = np.full(shape, fill, dtype=np.int64)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return padded


def length_mask(lengths: Sequence[int], length: int | None = None) -> npt.NDArray[np.bool_]:
    return np.arange(length or max(lengths)) < np.array(lengths)[:, None]
