"""Steps 2 and 5 as the paper has them: labels from tag patterns, and attachment by position."""

from collections.abc import Sequence

from kgbuild.extraction.srdf.frames import Argument, Frame, Link
from kgbuild.extraction.srdf.words import Kind, Word


def is_relation(word: Word, index: int) -> bool:
    return word.first == index and word.kind in (Kind.VERB, Kind.COPULA)


def argument_label(word: Word) -> Link:
    if word.kind == Kind.NOUN and word.first >= 0:
        if word.marker in ("이", "가", "께서", "은", "는") and word.particle_tag != "JKC":
            return Link.SUBJECT
        if word.marker in ("을", "를"):
            return Link.OBJECT
    return Link.NONE


def attach_by_position(
    words: Sequence[Word], relations: Sequence[bool], labels: Sequence[int]
) -> list[Frame]:
    """An argument belongs to the relation on its right. A relation with no subject keeps the last one."""
    frames: list[Frame] = []
    subjects: list[Argument] = []
    objects: list[Argument] = []
    qualifiers: list[Argument] = []
    for i, word in enumerate(words):
        if relations[i]:
            own = [Argument(i, compound_start(words, i))] if word.kind == Kind.COPULA else objects
            frames.append(Frame(i, subjects, own, qualifiers))
            objects, qualifiers = [], []
        elif labels[i] == Link.SUBJECT:
            subjects = [Argument(i, compound_start(words, i))]
        elif labels[i] == Link.OBJECT:
            objects = [Argument(i, compound_start(words, i))]
        elif (
            word.kind == Kind.NOUN
            and word.first == i
            and word.marker
            and word.particle_tag not in ("JKG", "JC")
        ):
            qualifiers.append(Argument(i, compound_start(words, i)))
    return frames


def compound_start(words: Sequence[Word], head: int) -> int:
    """The first of the bare nouns, determiners and genitives that run up to a noun."""
    while head:
        word = words[head - 1]
        if word.first < 0 or word.after.strip('"') or word.kind not in (Kind.NOUN, Kind.DETERMINER):
            break
        if word.marker not in ("", "의"):
            break
        head -= 1
    return head
