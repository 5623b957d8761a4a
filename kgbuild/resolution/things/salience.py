"""Which of the things mentioned so far a reader has in mind. Where two come close, none is chosen."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from kgbuild.resolution.things.mentions import Form
from kgbuild.resolution.things.passages import Entity, Occurrence, Passage

_FADING = (1.5, 1, 0.3, 0.1, 0.03)
"""What a mention still weighs, by how many sentences back it lies. Quotations between do not count."""
_SUBJECT, _OBJECT, _OWNER, _ASIDE = 1, 0.625, 0.5, 0.375
_MARGIN = 1.75
"""Over the runner-up. A subject alone does not have it over its object."""


@dataclass(frozen=True, slots=True)
class Context:
    passage: Passage
    earlier: list[Passage]
    """Nearest first."""

    def before(self, pointer: Occurrence, reach: int = len(_FADING) - 1) -> list[list[Occurrence]]:
        """The mentions before it in its own sentence, then those of each earlier one."""
        own = [each for each in self.passage.occurrences if each.end <= pointer.start]
        if pointer.quotation:
            return [own, *(passage.occurrences for passage in self.earlier[:reach])]
        # The writer does not point into a quotation.
        return [_unquoted(own), *islice(self._narration(), reach)]

    def _narration(self) -> Iterator[list[Occurrence]]:
        for passage in self.earlier:
            if (told := _unquoted(passage.occurrences)) or not passage.quotations.outermost:
                yield told


class Foremost(NamedTuple):
    occurrence: Occurrence
    """The thing's nearest mention."""
    distance: int
    weight: float


def foremost(sentences: list[list[Occurrence]], fit: Callable[[Occurrence], float]) -> Foremost | None:
    """A mention weighs more the nearer it is, the greater its part, and the better it fits."""
    totals: dict[Entity, float] = defaultdict(float)
    nearest: dict[Entity, tuple[Occurrence, int]] = {}
    for distance, told in enumerate(sentences):
        greatest: dict[Entity, tuple[float, Occurrence]] = {}
        for each in told:
            weight = 0 if each.describes else fit(each)
            if weight and (weight := weight * _part(each)) > greatest.get(each.entity, (0,))[0]:
                greatest[each.entity] = weight, each
        for entity, (weight, each) in greatest.items():
            totals[entity] += weight * _FADING[distance]
            nearest.setdefault(entity, (each, distance))
    ranked = nlargest(2, totals, key=totals.__getitem__)
    if not ranked or any(totals[ranked[0]] < _MARGIN * totals[rival] for rival in ranked[1:]):
        return None
    return Foremost(*nearest[ranked[0]], totals[ranked[0]])


def _part(occurrence: Occurrence) -> float:
    # In "Lena founded Norvik, which makes pumps", Norvik is above all an object.
    objects = [draft for draft in occurrence.drafts if draft.object is occurrence and not draft.equates]
    if occurrence.leads and not objects:
        return _SUBJECT
    if any(not draft.states for draft in objects):
        return _OBJECT
    return _OWNER if occurrence.mention.form is Form.PRONOUN else _ASIDE


def _unquoted(occurrences: list[Occurrence]) -> list[Occurrence]:
    return [each for each in occurrences if not each.quotation]
