"""Fit scikit-learn's trees, and keep them as plain arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from kgbuild.extraction.srdf.features import Features
from kgbuild.extraction.srdf.forest import MAX_LEAVES, Forest
from kgbuild.extraction.srdf.table import Flags

_VALUES = np.arange(256)


@dataclass(frozen=True, slots=True)
class _Tree:
    left: Sequence[int]
    right: Sequence[int]
    """A leaf has no child above 0."""
    values: Sequence[float]
    split: Callable[[int], tuple[int, Flags]]
    """A node's feature, and which of its values go left."""


def fit_tree(features: Features, labels: npt.NDArray[Any], seed: int) -> Forest:
    """One decision tree, whose scores are its classes' shares."""
    count = features.categorical
    one_hot = OneHotEncoder(sparse_output=False, dtype=np.uint8).fit(features.values[:, :count])
    columns = [(i, value) for i, values in enumerate(one_hot.categories_) for value in values]
    inputs = np.hstack([one_hot.transform(features.values[:, :count]), features.values[:, count:]])
    fitted = DecisionTreeClassifier(max_leaf_nodes=MAX_LEAVES, random_state=seed).fit(inputs, labels)
    tree = fitted.tree_

    def split(node: int) -> tuple[int, Flags]:
        if (column := tree.feature[node]) < len(columns):
            return columns[column][0], columns[column][1] != _VALUES
        return column - len(columns) + count, tree.threshold[node] >= _VALUES

    shares = np.zeros((max(int(labels.max()), 1) + 1, tree.node_count))
    shares[fitted.classes_.astype(int)] = tree.value[:, 0].T
    return _forest([[_Tree(tree.children_left, tree.children_right, share, split) for share in shares]], 0.0)


def fit_boosted(
    features: Features,
    labels: npt.NDArray[Any],
    rounds: int,
    seed: int,
    weights: npt.NDArray[Any] | None = None,
) -> Forest:
    fitted = HistGradientBoostingClassifier(
        max_iter=rounds,
        learning_rate=0.1,
        max_leaf_nodes=MAX_LEAVES,
        min_samples_leaf=25,
        l2_regularization=20.0,
        max_features=0.15,
        categorical_features=list(range(features.categorical)),
        early_stopping=False,
        random_state=seed,
    ).fit(features.values, labels, weights)
    return export_boosted(fitted)


def export_boosted(fitted: Any) -> Forest:
    """scikit-learn has no public view of these trees. A test holds this to its own predictions."""
    # It numbers each feature's categories from 0, and takes an unseen one for missing.
    known = fitted._preprocessor.named_transformers_["encoder"].categories_

    def tree(predictor: Any) -> _Tree:
        nodes = predictor.nodes

        def split(index: int) -> tuple[int, Flags]:
            node = nodes[index]
            feature = int(node["feature_idx"])
            if not node["is_categorical"]:
                return feature, node["num_threshold"] >= _VALUES
            bits = np.unpackbits(
                predictor.raw_left_cat_bitsets[node["bitset_idx"]].view(np.uint8), bitorder="little"
            )
            goes_left = np.full(256, bool(node["missing_go_to_left"]))
            goes_left[known[feature].astype(int)] = bits[: len(known[feature])]
            return feature, goes_left

        return _Tree(nodes["left"], nodes["right"], nodes["value"], split)

    return _forest(
        [[tree(each) for each in round_] for round_ in fitted._predictors], fitted._baseline_prediction.T
    )


def _forest(rounds: list[list[_Tree]], baseline: Any) -> Forest:
    leaves = np.zeros((len(rounds) * len(rounds[0]), MAX_LEAVES), dtype=np.float32)
    splits: list[tuple[int, int, Flags, int]] = []

    def walk(number: int, tree: _Tree, node: int, first: int) -> int:
        """Number the node's leaves from `first`, left to right, and return the next number."""
        if tree.left[node] <= 0:
            leaves[number, first] = tree.values[node]
            return first + 1
        middle = walk(number, tree, tree.left[node], first)
        splits.append((number, *tree.split(node), (1 << middle) - (1 << first)))
        return walk(number, tree, tree.right[node], middle)

    for number, tree in enumerate(tree for round_ in rounds for tree in round_):
        walk(number, tree, 0, 0)
    by_round = leaves.reshape(len(rounds), -1, MAX_LEAVES)
    by_round[0] += baseline
    return Forest(
        np.array([split[0] for split in splits], dtype=np.int32),
        np.array([split[1] for split in splits], dtype=np.int32),
        np.packbits(np.array([split[2] for split in splits], dtype=bool).reshape(-1, 256), axis=1),
        np.array([split[3] for split in splits], dtype=np.uint32),
        by_round,
    )
