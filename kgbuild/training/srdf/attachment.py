"""Fit the boosted trees that find predicates, attach arguments and bound them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from kgbuild.core.errors import KgbuildError
from kgbuild.extraction.srdf import candidates, features
from kgbuild.extraction.srdf.attachment import SECOND_LOOK, bounds_to_weigh
from kgbuild.extraction.srdf.extractor import detect
from kgbuild.extraction.srdf.features import Features
from kgbuild.extraction.srdf.forest import Forest
from kgbuild.extraction.srdf.frames import Frame, Link
from kgbuild.extraction.srdf.model import Model
from kgbuild.extraction.srdf.table import Flags, Indices, Table
from kgbuild.extraction.srdf.words import Word
from kgbuild.training.srdf.trees import fit_boosted

Framed = tuple[list[Word], list[Frame]]

_ROUNDS = {"predicate": 200, "doubt": 70, "link": 140, "rival": 70, "start": 160}
_FOLDS = 3
_TREEBANK_WEIGHT = 0.6


def learn_attachment(
    model: Model, labelled: Sequence[Framed], trees: Sequence[Framed], seed: int
) -> dict[str, Forest]:
    sentences = [*labelled, *trees]
    t = Table([words for words, _ in sentences], model.lexicon)
    frames: dict[int, Frame] = {}
    for (_, own), offset in zip(sentences, t.offsets.tolist(), strict=True):
        for frame in own:
            frame.shift(offset)
            frames[frame.predicate] = frame
    from_treebank = t.sentence >= len(labelled)
    relations, labels = detect(model, t)

    possible = candidates.predicates(t)
    is_predicate = np.isin(possible, list(frames))
    judged = ~from_treebank[possible]
    seen, p = features.predicate_features(t, possible, relations), possible[is_predicate & judged]
    doubts = np.array([frames[word].uncertain for word in p.tolist()])
    return {
        "predicate": _fit("predicate", seen[judged], is_predicate[judged], seed),
        "doubt": _fit("doubt", seen[is_predicate & judged], doubts, seed),
        "start": _learn_starts(t, [frames[word] for word in p.tolist()], seed),
        **_learn_links(
            t, [frames[word] for word in possible[is_predicate].tolist()], labels, from_treebank, seed
        ),
    }


def _learn_links(
    t: Table, frames: list[Frame], labels: Indices, from_treebank: Flags, seed: int
) -> dict[str, Forest]:
    roles = {
        (frame.predicate, argument.head): link for frame in frames for link, argument in reversed(frame.links)
    }
    predicates = np.array([frame.predicate for frame in frames], dtype=np.intp)
    owner, a = candidates.links(t, predicates)
    p = predicates[owner]
    # A tree shows a verb's own nouns, but no clause, and no subject that the verb shares.
    has_subject = np.array([bool(frame.subjects) for frame in frames])[owner]
    shown = t.is_noun[a] & (a < p) & (has_subject | ~(t.topic | t.nominative | t.is_bare | t.is_conjunct)[a])
    known = ~from_treebank[p] | shown
    p, a = p[known], a[known]
    links = np.array([roles.get(pair, Link.NONE) for pair in zip(p.tolist(), a.tolist(), strict=True)])
    first, noisy = features.link_features(t, p, a, labels, from_treebank), from_treebank[p]
    weights = np.where(noisy, _TREEBANK_WEIGHT, 1.0)

    # The second look must learn from first looks as unsure as they will be on new text.
    chances = np.ones((len(p), len(Link)), dtype=np.float32)
    for fold in range(_FOLDS):
        held = (t.sentence[p] % _FOLDS == fold) & ~noisy
        forest = _fit("link", first[~held], links[~held], seed, weights[~held])
        chances[held] = forest.probabilities(first.values[held])
    likely = chances[:, Link.NONE] < SECOND_LOOK
    second = features.rival_features(t, first[likely], p[likely], a[likely], chances[likely])
    return {
        "link": _fit("link", first, links, seed, weights),
        "rival": _fit("rival", second, links[likely], seed),
    }


def _learn_starts(t: Table, frames: list[Frame], seed: int) -> Forest:
    arguments, (heads, p, subjects, links, earliest) = bounds_to_weigh(frames)
    owner, start = candidates.starts(t, heads, p, earliest)
    seen = features.start_features(t, heads[owner], start, p[owner], subjects[owner], links[owner])
    return _fit("start", seen, start == np.array([argument.start for argument in arguments])[owner], seed)


def _fit(
    name: str, seen: Features, answers: npt.NDArray[Any], seed: int, weights: npt.NDArray[Any] | None = None
) -> Forest:
    if len(np.unique(answers)) < (2 if answers.dtype == bool else len(Link)):
        raise KgbuildError(f"The labels are too alike to learn the {name} trees from. Add varied sentences.")
    return fit_boosted(seen, answers, _ROUNDS[name], seed, weights)
