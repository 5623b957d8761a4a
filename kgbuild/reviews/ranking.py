"""Merge the remarks that say the same, and rank them. This is the DualOIE paper's application."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from kgbuild.core.statements import Sentence
from kgbuild.reviews import SIMILARITY
from kgbuild.reviews.encoder import Vectors
from kgbuild.reviews.remarks import Remark, remark
from kgbuild.reviews.stances import stance
from kgbuild.stores.spelling import fold

_RIVALS = 1000
"""A remark is compared with at most so many, the most frequent, so time is linear even in one large group."""


@dataclass(frozen=True, slots=True)
class Label:
    group: str
    subject: str
    """What in the group it is about, such as a dish. Empty for the group itself."""
    label: str
    count: int
    negated: bool
    wordings: dict[str, int]
    """Those that were merged, each with its subject and its count."""
    example: str


def rank_labels(
    reviews: Iterable[tuple[str | None, Sentence]],
    encode: Callable[[Sequence[str]], Vectors],
    similarity: float = SIMILARITY,
) -> list[Label]:
    """Each sentence comes with its group, such as its shop, or with None to group by subject.

    The largest group comes first, and in it the most frequent label. In a tie, opinions go before facts.
    """
    names: defaultdict[str, Counter[str]] = defaultdict(Counter)
    # Remarks merge only within one camp, so no chain of likenesses leads from an opinion to its opposite.
    camps: defaultdict[tuple[str, Hashable], Counter[Remark]] = defaultdict(Counter)
    examples: dict[tuple[str, Remark], str] = {}
    for group, sentence in reviews:
        found = (remark(statement, sentence.lang, group) for statement in sentence.statements)
        for name, said in dict.fromkeys(filter(None, found)):
            names[key := fold(name)][name] += 1
            camps[key, _camp(said)][said] += 1
            examples.setdefault((key, said), sentence.text)

    # Most camps have one wording, and need no encoder.
    disputed = (set(parts) for camp in camps.values() for parts in zip(*map(_cores, camp), strict=True))
    texts = sorted({text for wordings in disputed if len(wordings) > 1 for text in wordings})
    vectors = dict(zip(texts, encode(texts) if texts else (), strict=True))

    sizes = {key: spellings.total() for key, spellings in names.items()}
    ranked = []
    for (key, _), camp in camps.items():
        for members in _merged(camp, vectors, similarity):
            best, wordings = members[0], Counter[str]()
            for each in members:
                wordings[f"{each.subject} {each.label}".strip()] += camp[each]
            name, example = names[key].most_common(1)[0][0], examples[key, best]
            label = Label(
                name, best.subject, best.label, wordings.total(), best.negated, dict(wordings), example
            )
            judges = any(stance(part, best.lang).judges for part in (best.predicate, best.value))
            ranked.append(((-sizes[key], key, -label.count, not judges, label.subject, label.label), label))
    return [label for _, label in sorted(ranked, key=itemgetter(0))]


def _camp(said: Remark) -> Hashable:
    subject, predicate, value = (
        stance(part, said.lang) for part in (said.subject, said.predicate, said.value)
    )
    # Encoders rate most Chinese and Korean dishes as alike, so there the last word, the head, must agree.
    head = bool(said.subject) if said.lang == "en" else subject.key[-1:]
    return said.lang, said.negated, head, subject.listed, predicate.key, value.key


def _cores(said: Remark) -> tuple[str, ...]:
    subject, predicate, value = (
        stance(part, said.lang).core for part in (said.subject, said.predicate, said.value)
    )
    return subject, predicate + "다" * (said.lang == "ko"), value


def _merged(camp: Counter[Remark], vectors: dict[str, Vectors], similarity: float) -> Iterator[list[Remark]]:
    """Each remark joins the most frequent one that it is like in subject, predicate and object."""
    equal: defaultdict[tuple[str, ...], list[Remark]] = defaultdict(list)
    for said in sorted(camp, key=lambda said: (-camp[said], len(said.label), said.label, said.subject)):
        equal[_cores(said)].append(said)
    order = sorted(equal, key=lambda cores: -sum(camp[said] for said in equal[cores]))
    differing = [place for place, parts in enumerate(zip(*order, strict=True)) if len(set(parts)) > 1]
    if not differing:
        yield from equal.values()
        return
    width = len(vectors[order[0][differing[0]]])
    leaders = np.empty((min(len(order), _RIVALS), len(differing), width), np.float32)
    merged: list[list[Remark]] = []
    for cores in order:
        parts = np.stack([vectors[cores[place]] for place in differing])
        alike = (np.einsum("lpw,pw->lp", leaders[: len(merged)], parts) > similarity).all(axis=1)
        if alike.any():
            merged[alike.argmax()] += equal[cores]
        else:
            leaders[len(merged) : len(merged) + 1] = parts
            merged.append(equal[cores])
    yield from (sorted(members, key=lambda said: -camp[said]) for members in merged)
