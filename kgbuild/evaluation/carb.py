"""CaRB's scores (Bhardwaj et al., 2019), for files of sentence, predicate and arguments."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from kgbuild.core.statements import Statement
from kgbuild.evaluation.scores import Score

Tuple = Sequence[str]
"""The predicate, then the arguments."""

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


def carb_scores(
    gold: Mapping[str, Sequence[Tuple]], found: Mapping[str, Sequence[Tuple]], by_character: bool
) -> tuple[Score, Score]:
    """CaRB, where one tuple may recall several, and CaRB(1-1)."""
    precise = recalled = precise_alone = recalled_alone = 0.0
    for sentence, labelled in gold.items():
        ours = found.get(sentence, ())
        if by_character:
            labelled, ours = (
                [[" ".join(part) for part in each] for each in side] for side in (labelled, ours)
            )
        pairs = {
            (i, j): _match(theirs, own) for i, theirs in enumerate(labelled) for j, own in enumerate(ours)
        }
        recalled += sum(
            max((pairs[i, j][1] for j in range(len(ours))), default=0) for i in range(len(labelled))
        )
        precise += sum(pairs[pair][0] for pair in _pair_off({pair: p for pair, (p, _) in pairs.items()}))
        for pair in _pair_off({pair: p * r / (p + r or 1) for pair, (p, r) in pairs.items()}):
            precise_alone, recalled_alone = precise_alone + pairs[pair][0], recalled_alone + pairs[pair][1]
    count, labelled_count = (
        sum(len(found.get(sentence, ())) for sentence in gold),
        sum(map(len, gold.values())),
    )
    return Score.of(precise, count, recalled, labelled_count), Score.of(
        precise_alone, count, recalled_alone, labelled_count
    )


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
