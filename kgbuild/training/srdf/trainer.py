"""Steps 2 and 3: label raw text by rule and learn the paper's two trees. Labels then teach attachment."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Sentence
from kgbuild.evaluation.scores import judge, triple_score
from kgbuild.extraction.srdf import features
from kgbuild.extraction.srdf.extractor import SRDF, preprocess
from kgbuild.extraction.srdf.model import Model
from kgbuild.extraction.srdf.rules import argument_label, is_relation
from kgbuild.extraction.srdf.table import Table
from kgbuild.extraction.srdf.words import Word
from kgbuild.training.calibration import calibrate
from kgbuild.training.srdf.attachment import learn_attachment
from kgbuild.training.srdf.labelled import labelled_frames
from kgbuild.training.srdf.lexicon import build_lexicon
from kgbuild.training.srdf.treebanks import Tree, treebank_frames
from kgbuild.training.srdf.trees import fit_tree

_FEWEST_LABELLED = 100


def train_srdf(
    sentences: Sequence[Sentence],
    trees: Sequence[Tree],
    dev: Sequence[Sentence],
    out: Path,
    seed: int,
    tagger: str,
    log: Callable[[str], None],
) -> None:
    tagged = preprocess([sentence.text for sentence in sentences] + [tree.text for tree in trees], tagger)
    if not any(tagged):
        raise KgbuildError("The training data has no Korean word. Check the files.")
    log(f"Labelling {len(tagged):,} sentences by rule, for the argument and relation trees.")
    model = _paper_trees(tagged, seed)
    labelled = [(s, words) for s, words in zip(sentences, tagged, strict=False) if s.statements]
    if 0 < len(labelled) < _FEWEST_LABELLED:
        raise KgbuildError(
            f"Only {len(labelled)} sentences have statements. "
            f"Give at least {_FEWEST_LABELLED}, or raw text alone."
        )
    if labelled:
        log(f"Learning attachment from {len(labelled):,} labelled sentences.")
        frames = [(words, labelled_frames(sentence, words)) for sentence, words in labelled]
        from_trees = [
            (words, treebank_frames(tree, words))
            for tree, words in zip(trees, tagged[len(sentences) :], strict=True)
        ]
        model.forests |= learn_attachment(model, frames, from_trees, seed)
    found = SRDF(model, tagger).extract([sentence.text for sentence in dev])
    model.calibration = calibrate(judge(dev, found))
    model.save(out)
    log(f"SRDF triples on dev: {triple_score(dev, found)}. The model is in {out}.")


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
