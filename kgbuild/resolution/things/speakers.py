"""Within a quotation, "I" is who says it and "you" is who is told it. A reflexive is its subject."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from kgbuild.resolution.facts import Scope
from kgbuild.resolution.things.mentions import PERSON, Form
from kgbuild.resolution.things.passages import Entity, Occurrence, Passage


def settle_speakers(passages: list[Passage], text: str) -> None:
    parties = _parties(passages, text)
    occurrences = [each for passage in passages for each in passage.occurrences if not each.corrected]
    for each in occurrences:
        if each.quotation and len(found := parties.get((each.quotation, each.mention.form), set())) == 1:
            (entity,) = found
            someone = entity.kind == PERSON or (entity.named and entity.kind & PERSON)
            if someone and not entity.plural and entity.scope is not Scope.SENTENCE:
                each.entity = entity
    for each in occurrences:
        if each.mention.form is Form.REFLEXIVE:
            each.entity = _reflected(each) or each.entity


def _parties(passages: list[Passage], text: str) -> dict[tuple[int, Form], set[Entity]]:
    """The speakers and hearers of each quotation."""
    parties: dict[tuple[int, Form], set[Entity]] = defaultdict(set)
    speakers: list[Occurrence] = []
    end = 0
    for passage in passages:
        sentence, quoted = passage.sentence, passage.quotations.outermost
        told = [each for each in passage.occurrences if not each.quotation]
        # A speaker keeps the floor until the paragraph ends.
        if told or not quoted or "\n" in text[end : sentence.start]:
            speakers = [
                each for each in told if quoted and each.speaks and each.mention.form is not Form.SPEAKER
            ]
        for number, speaker in product(quoted, speakers):
            parties[number, Form.SPEAKER].add(speaker.entity)
            parties[number, Form.HEARER].update(_hearers(speaker, passage))
        end = sentence.end
    return parties


def _hearers(speaker: Occurrence, passage: Passage) -> Iterator[Entity]:
    for draft in speaker.drafts:
        for marker, told in ((None, draft.object), *draft.qualifiers):
            addressed = passage.reader.addressing.fullmatch(marker or draft.statement.predicate.text)
            if addressed and isinstance(told, Occurrence) and not told.quotation:
                yield told.entity


def _reflected(pronoun: Occurrence) -> Entity | None:
    for draft in pronoun.drafts:
        source = draft.speaker if draft.subject is pronoun else draft.subject
        entity = source.entity if source else draft.dropped_subject
        if entity and (entity.plural or not pronoun.mention.plural):
            return entity
    return None
