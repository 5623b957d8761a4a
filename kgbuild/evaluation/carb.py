"""CaRB's scores (Bhardwaj et al., 2019), for files of sentence, predicate and arguments."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import numpy.typing as npt

from kgbuild.core.statements import Statement
from kgbuild.evaluation.scores import Score

Tuple = Sequence[str]
"""The predicate, then the arguments."""
Gold = Mapping[str, Sequence[Tuple]]
Found = Mapping[str, Sequence[tuple[Tuple, float]]]
"""Each sentence's tuples, with their confidence."""
Matches = dict[tuple[int, int], tuple[float, float]]
"""Precision and recall for each pair of a gold tuple and a found one."""

_BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
_SAYING = ("said", "told", "added", "adds", "says")


def read_carb(lines: Iterable[str]) -> dict[str, list[Tuple]]:
    gold: dict[str, list[Tuple]] = {}
    for line in filter(str.strip, lines):
        sentence, predicate, *arguments = (part.strip() for part in line.strip().split("\t"))
        gold.setdefault(sentence, []).append([predicate, *(part for part in arguments if "C: " not in part)])
    return gold


def carb_view(statement: Statement) -> Tuple:
    circumstances = (phrase for each in statement.qualifiers for phrase in (each.marker, each.value))
    rest = " ".join(phrase.text for phrase in (statement.object, *circumstances) if phrase)
    return [statement.predicate.text, str(statement.subject or ""), *([rest] if rest else [])]


def carb_scores(gold: Gold, found: Found, by_character: bool) -> list[tuple[Score, float]]:
    """CaRB, where one tuple may recall several, and CaRB(1-1): each over all output, and its AUC."""
    # What each step down in confidence adds to the count found, and to both measures' precision and recall.
    gains: defaultdict[float, npt.NDArray[np.float64]] = defaultdict(lambda: np.zeros(5))
    for sentence, labelled in gold.items():
        ours, before = found.get(sentence, ()), np.zeros(5)
        matches = _matches(labelled, ours, by_character)
        for threshold in sorted({confidence for _, confidence in ours}, reverse=True):
            kept = {pair: match for pair, match in matches.items() if ours[pair[1]][1] >= threshold}
            now = np.array(_credit(kept))
            gains[threshold], before = gains[threshold] + now - before, now
    totals = np.cumsum(
        [np.zeros(5), *(gains[threshold] for threshold in sorted(gains, reverse=True))], axis=0
    )
    labelled_count, results = sum(map(len, gold.values())), []
    for precise, recalled in ((1, 2), (3, 4)):
        curve = [Score.of(row[precise], int(row[0]), row[recalled], labelled_count) for row in totals]
        precisions = [100, *(point.precision for point in curve[1:])]
        results.append((curve[-1], float(np.trapezoid(precisions, [point.recall for point in curve])) / 100))
    return results


def carb_errors(gold: Gold, found: Found, by_character: bool) -> Iterator[str]:
    """The tuples that share under half of their words with any on the other side."""
    for sentence, labelled in gold.items():
        ours = found.get(sentence, ())
        matches = _matches(labelled, ours, by_character)
        precise = {j for (_, j), (precision, _) in matches.items() if precision >= 0.5}
        recalled = {i for (i, _), (_, recall) in matches.items() if recall >= 0.5}
        lines = [f"  wrong   {' | '.join(own)}" for j, (own, _) in enumerate(ours) if j not in precise]
        lines += [f"  missed  {' | '.join(theirs)}" for i, theirs in enumerate(labelled) if i not in recalled]
        if lines:
            yield from (sentence, *lines)


def _matches(labelled: Sequence[Tuple], ours: Sequence[tuple[Tuple, float]], by_character: bool) -> Matches:
    def words(parts: Tuple) -> Tuple:
        return [" ".join(part) for part in parts] if by_character else parts

    return {
        (i, j): _match(words(theirs), words(own))
        for i, theirs in enumerate(labelled)
        for j, (own, _) in enumerate(ours)
    }


def _credit(matches: Matches) -> list[float]:
    """The count found, then the summed precision and recall for CaRB, and for CaRB(1-1)."""
    best: dict[int, float] = {}
    for (i, _), (_, recall) in matches.items():
        best[i] = max(best.get(i, 0), recall)
    precise = sum(matches[pair][0] for pair in _pair_off({pair: p for pair, (p, _) in matches.items()}))
    paired = [
        matches[pair] for pair in _pair_off({pair: p * r / (p + r or 1) for pair, (p, r) in matches.items()})
    ]
    return [
        len({j for _, j in matches}),
        precise,
        sum(best.values()),
        sum(p for p, _ in paired),
        sum(r for _, r in paired),
    ]


def _pair_off(merits: dict[tuple[int, int], float]) -> list[tuple[int, int]]:
    chosen: list[tuple[int, int]] = []
    for i, j in sorted(merits, key=lambda pair: -merits[pair]):
        if all(i != row and j != column for row, column in chosen):
            chosen.append((i, j))
    return chosen


def _match(gold: Tuple, found: Tuple) -> tuple[float, float]:
    """Precision and recall over the words that the tuples share, part by part."""
    gold, found = ([*each[:2], " ".join(each[2:])] if len(each) > 2 else each for each in (gold, found))
    straight = _shared(gold, found)
    if len(found) == 3 and any(verb in gold[0] for verb in _SAYING):
        return max(straight, _shared(gold, [found[0], found[2], found[1]]))
    return straight


def _shared(gold: Tuple, found: Tuple) -> tuple[float, float]:
    if len(found) < len(gold):
        return 0, 0
    theirs, ours = ([Counter(part.split()) for part in each[: len(gold)]] for each in (gold, found))
    shared = [(their & our).total() for their, our in zip(theirs, ours, strict=True)]
    shared[0] += "be" in ours[0] - theirs[0] and not _BE.isdisjoint(theirs[0])
    if not shared[0]:
        return 0, 0
    return sum(shared) / sum(part.total() for part in ours), sum(shared) / sum(
        part.total() for part in theirs
    )
