"""Steps 2 and 3: label raw text by rule and learn the paper's two trees. Labels then teach attachment."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Sentence
from kgbuild.extraction.srdf import candidates, features
from kgbuild.extraction.srdf.attachment import bounds_to_weigh
from kgbuild.extraction.srdf.extractor import SRDF, detect, preprocess
from kgbuild.extraction.srdf.features import Table
from kgbuild.extraction.srdf.forest import Forest
from kgbuild.extraction.srdf.frames import Frame
from kgbuild.extraction.srdf.model import Model
from kgbuild.extraction.srdf.rules import Link, argument_label, is_relation
from kgbuild.extraction.srdf.words import Word
from kgbuild.training.calibration import calibrate
from kgbuild.training.scores import score, srdf_triples
from kgbuild.training.srdf.labelled import labelled_frames
from kgbuild.training.srdf.lexicon import build_lexicon
from kgbuild.training.srdf.trees import fit_boosted, fit_tree

_FEWEST_LABELLED = 100
ROUNDS = {"predicate": 150, "doubt": 60, "link": 150, "start": 150}


def train_srdf(
    sentences: Sequence[Sentence], dev: Sequence[Sentence], out: Path, seed: int, log: Callable[[str], None]
) -> None:
    tagged = preprocess([sentence.text for sentence in sentences])
    if not any(tagged):
        raise KgbuildError("The training data has no Korean word. Check the files.")
    log(f"Labelling {len(tagged):,} sentences by rule, for the argument and relation trees.")
    model = _paper_trees(tagged, seed)
    labelled = [(s, words) for s, words in zip(sentences, tagged, strict=True) if s.statements]
    if 0 < len(labelled) < _FEWEST_LABELLED:
        raise KgbuildError(
            f"Only {len(labelled)} sentences have statements. Give at least {_FEWEST_LABELLED}, or raw text alone."
        )
    if labelled:
        log(f"Learning attachment from {len(labelled):,} labelled sentences.")
        model.forests |= _attachment(model, labelled, seed)
    found = SRDF(model).extract([sentence.text for sentence in dev])
    labels = [srdf_triples(sentence.text, sentence.statements) for sentence in dev]
    right = [
        (statement, srdf_triples(sentence.text, [statement])[0] in theirs)
        for sentence, ours, theirs in zip(dev, found, labels, strict=True)
        for statement in ours
    ]
    model.calibration = calibrate(right)
    model.save(out)
    result = score((srdf_triples(s.text, ours), theirs) for s, ours, theirs in zip(dev, found, labels, strict=True))
    log(f"SRDF triples on dev: {result}. The model is in {out}.")


def _paper_trees(tagged: list[list[Word]], seed: int) -> Model:
    lexicon = build_lexicon(tagged)
    table = Table(tagged, lexicon)
    arguments = np.array([argument_label(word) for word in table.words])
    relations = np.array([is_relation(word, i) for words in tagged for i, word in enumerate(words)])
    forests = {
        "argument": fit_tree(features.argument_tree_features(table), arguments, seed),
        "relation": fit_tree(features.relation_tree_features(table), relations, seed),
    }
    return Model(lexicon, forests)


def _attachment(model: Model, labelled: list[tuple[Sentence, list[Word]]], seed: int) -> dict[str, Forest]:
    t = Table([words for _, words in labelled], model.lexicon)
    relations, labels = detect(model, t)
    frames: dict[int, Frame] = {}
    for (sentence, words), offset in zip(labelled, t.offsets.tolist(), strict=True):
        for frame in labelled_frames(sentence, words):
            frame.shift(offset)
            frames[frame.predicate] = frame

    def fit(name: str, seen: features.Features, answers: Sequence[int]) -> tuple[str, Forest]:
        if len(set(answers)) < (len(Link) if name == "link" else 2):
            raise KgbuildError(f"The labels are too alike to learn the {name} trees from. Add varied sentences.")
        return name, fit_boosted(seen, np.array(answers), ROUNDS[name], seed)

    words = candidates.predicates(t)
    p = np.array([word for word in words.tolist() if word in frames], dtype=np.intp)
    kept = [frames[word] for word in p.tolist()]
    roles = {
        (frame.predicate, argument.head): link
        for frame in kept
        for link, filled in ((Link.QUALIFIER, frame.qualifiers), (Link.OBJECT, frame.objects), (Link.SUBJECT, frame.subjects))
        for argument in filled
    }
    owner, a = candidates.links(t, p)
    links = [roles.get(pair, Link.NONE) for pair in zip(p[owner].tolist(), a.tolist(), strict=True)]
    arguments, (heads, predicates, subjects, roles_of, earliest) = bounds_to_weigh(kept)
    holder, start = candidates.starts(t, heads, predicates, earliest)
    starts = start == np.array([argument.start for argument in arguments])[holder]
    print("cover", len(p), len(frames), sum(map(bool, links)), sum(k[0] != k[1] for k in roles), len(links), starts.sum(), len(arguments), len(starts))
    return dict(
        [
            fit("predicate", features.predicate_features(t, words, relations), [w in frames for w in words.tolist()]),
            fit("doubt", features.predicate_features(t, p, relations), [frame.uncertain for frame in kept]),
            fit("link", features.link_features(t, p[owner], a, labels, np.zeros_like(relations)), links),
            fit("start", features.start_features(t, heads[holder], start, predicates[holder], subjects[holder], roles_of[holder]), starts.tolist()),
        ]
    )
