"""Decision trees as plain arrays, and a fast way to run them.

Every feature is a byte. A split that sends a row right rules out the leaves on its left, so a row's leaf
is the first that no split rules out (QuickScorer; Lucchese et al., 2015). That takes one table look-up per
feature for all trees at once.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import numpy.typing as npt

Bytes = npt.NDArray[np.uint8]
Floats = npt.NDArray[np.float32]

MAX_LEAVES = 32
_ROWS_AT_ONCE = 256  # keeps the work in the processor's cache


@dataclass(frozen=True)
class Forest:
    split_tree: npt.NDArray[np.int32]
    split_feature: npt.NDArray[np.int32]
    split_goes_left: Bytes
    """Per split: one bit for each of the feature's 256 values."""
    split_left_leaves: npt.NDArray[np.uint32]
    leaves: Floats
    """(round, class, leaf). A class's score is the sum of its trees' leaves."""

    @cached_property
    def _order(self) -> npt.NDArray[np.int32]:
        """The trees class by class, so that each class's sum runs over neighbours."""
        rounds, classes, _ = self.leaves.shape
        return np.arange(rounds * classes, dtype=np.int32).reshape(rounds, classes).T.ravel()

    @cached_property
    def _tables(self) -> list[tuple[int, npt.NDArray[np.uint32]]]:
        """Per feature: for each value and tree, the leaves that remain."""
        tables = []
        for feature in np.unique(self.split_feature):
            table = np.full((self.leaves[..., 0].size, 256), 0xFFFFFFFF, dtype=np.uint32)
            own = self.split_feature == feature
            goes_right = np.unpackbits(self.split_goes_left[own], axis=1) == 0
            np.bitwise_and.at(table, self.split_tree[own], ~(goes_right * self.split_left_leaves[own, None]))
            tables.append((int(feature), np.ascontiguousarray(table[self._order].T)))
        return tables

    def scores(self, features: Bytes) -> Floats:
        """(row, class)."""
        rounds, classes, _ = self.leaves.shape
        offsets = self._order * MAX_LEAVES - 1
        scores = np.empty((len(features), classes), dtype=np.float32)
        for start in range(0, len(features), _ROWS_AT_ONCE):
            rows = features[start : start + _ROWS_AT_ONCE]
            remaining = np.full((len(rows), len(offsets)), 0xFFFFFFFF, dtype=np.uint32)
            for feature, table in self._tables:
                remaining &= table.take(rows[:, feature], axis=0)
            first = np.bitwise_count(remaining ^ (remaining - 1)) + offsets
            scores[start : start + _ROWS_AT_ONCE] = (
                self.leaves.take(first).reshape(-1, classes, rounds).sum(2)
            )
        return scores

    def probabilities(self, features: Bytes) -> Floats:
        """(row, class), of boosted trees. With two classes, only the second has trees."""
        scores = self.scores(features)
        if scores.shape[1] == 1:
            scores = np.hstack([np.zeros_like(scores), scores])
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))
