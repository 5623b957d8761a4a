"""SRDF's steps, end to end."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from kgbuild.core.statements import Statement
from kgbuild.extraction.srdf.attachment import attach
from kgbuild.extraction.srdf.chunks import chunk
from kgbuild.extraction.srdf.coordination import complete_lists
from kgbuild.extraction.srdf.features import argument_tree_features, relation_tree_features
from kgbuild.extraction.srdf.frames import Frame
from kgbuild.extraction.srdf.model import Model
from kgbuild.extraction.srdf.rules import attach_by_position
from kgbuild.extraction.srdf.statements import asides, statements
from kgbuild.extraction.srdf.status import mark_status
from kgbuild.extraction.srdf.table import Flags, Indices, Table
from kgbuild.extraction.srdf.taggers import tag
from kgbuild.extraction.srdf.words import Word, read_words
from kgbuild.extraction.tidy import tidy

_ASIDE_PROBABILITY = 0.7


def preprocess(texts: Sequence[str], tagger: str, threads: int | None = None) -> list[list[Word]]:
    tagged = zip(texts, tag(tagger, texts, threads), strict=True)
    return [chunk(read_words(text, found)) for text, found in tagged]


def detect(model: Model, table: Table) -> tuple[Flags, Indices]:
    """Step 4: what the paper's two trees say of each word."""
    relations = model.forests["relation"].scores(relation_tree_features(table).values).argmax(axis=1) == 1
    return relations, model.forests["argument"].scores(argument_tree_features(table).values).argmax(axis=1)


class SRDF:
    def __init__(self, model: Model, tagger: str, threads: int | None = None) -> None:
        self.model, self.tagger, self.threads = model, tagger, threads

    @classmethod
    def load(cls, folder: Path, tagger: str, threads: int | None) -> "SRDF":
        return cls(Model.load(folder), tagger, threads)

    def extract(self, texts: Sequence[str]) -> list[tuple[Statement, ...]]:
        sentences = preprocess(texts, self.tagger, self.threads)
        found = []
        for text, words, frames in zip(texts, sentences, self.frames(sentences), strict=True):
            complete_lists(words, frames)
            mark_status(words, frames)
            each = (
                statements(text, words, frame, self.model.calibration(frame.probability)) for frame in frames
            )
            found.append(tidy(chain(*each, asides(text, words, self.model.calibration(_ASIDE_PROBABILITY)))))
        return found

    def frames(self, sentences: list[list[Word]]) -> list[list[Frame]]:
        frames: list[list[Frame]] = [[] for _ in sentences]
        if not any(sentences):
            return frames
        table = Table(sentences, self.model.lexicon)
        relations, labels = detect(self.model, table)
        if "link" not in self.model.forests:
            starts = zip(sentences, table.offsets, strict=True)
            return [
                attach_by_position(
                    words, relations[at : at + len(words)].tolist(), labels[at : at + len(words)].tolist()
                )
                for words, at in starts
            ]
        for frame in attach(table, self.model.forests, relations, labels):
            sentence = table.sentence[frame.predicate]
            frame.shift(-int(table.offsets[sentence]))
            frames[sentence].append(frame)
        return frames
