"""Predicates and their arguments from a CoNLL-U dependency treebank."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Span
from kgbuild.evaluation.labels import read_lines
from kgbuild.extraction.srdf.frames import Argument, Frame
from kgbuild.extraction.srdf.words import Kind, Word

_SUBJECTS = ("nsubj", "csubj", "dislocated")
_QUALIFIERS = ("obl", "iobj", "advmod", "advcl")


@dataclass(frozen=True, slots=True)
class Token:
    span: Span
    head: int
    """Its place among the sentence's tokens; -1 for the root."""
    relation: str


@dataclass(frozen=True, slots=True)
class Tree:
    text: str
    tokens: list[Token]


def is_treebank(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(".conllu")


def read_treebank(path: Path) -> Iterator[Tree]:
    for filled, lines in groupby(enumerate(read_lines(path), 1), lambda line: bool(line[1].strip())):
        rows = [(number, line) for number, line in lines if filled and line.partition("\t")[0].isdigit()]
        text, tokens = "", []
        for number, line in rows:
            fields = line.split("\t")
            if len(fields) != 10 or not fields[6].isdecimal() or int(fields[6]) > len(rows):
                raise KgbuildError(
                    f"{path}, line {number}: a CoNLL-U token needs ten fields, the seventh its head."
                )
            _, form, _, _, _, _, head, relation, _, other = fields
            tokens.append(Token((len(text), len(text + form)), int(head) - 1, relation.partition(":")[0]))
            text += form if "SpaceAfter=No" in other else form + " "
        if tokens:
            yield Tree(text.rstrip(), tokens)


def treebank_frames(tree: Tree, words: Sequence[Word]) -> list[Frame]:
    """Each verb's own nouns. A tree does not show the subjects that a verb shares."""
    starts = [word.start for word in words]
    children: list[list[int]] = [[] for _ in tree.tokens]
    for i, token in enumerate(tree.tokens):
        if 0 <= token.head < i:
            children[token.head].append(i)

    def last_word(token: int) -> int:
        """Universal Dependencies heads a name or a compound by its first word."""
        parts = [child for child in children[token] if tree.tokens[child].relation == "flat"]
        return max(bisect_right(starts, tree.tokens[max([token, *parts])].span[0]) - 1, 0)

    frames: dict[int, Frame] = {}
    for i, token in enumerate(tree.tokens if words else ()):
        verb = words[last_word(token.head)].first if token.head >= 0 else -1
        if verb < 0 or words[verb].kind not in (Kind.VERB, Kind.COPULA):
            continue
        frame = frames.setdefault(verb, Frame(verb, [], [], []))
        items = [
            last_word(item) for item in (i, *children[i]) if item == i or tree.tokens[item].relation == "conj"
        ]
        nouns = [Argument(item, item) for item in items if words[item].kind == Kind.NOUN and item < verb]
        if token.relation in _SUBJECTS:
            (frame.qualifiers if frame.subjects else frame.subjects).extend(nouns)
        elif token.relation == "obj":
            frame.objects += nouns
        elif token.relation in _QUALIFIERS:
            frame.qualifiers += nouns
    return list(frames.values())
