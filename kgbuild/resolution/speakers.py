"""Within a quotation, "I" is who says it and "you" is who is told it. A reflexive is its subject."""

from collections import defaultdict
from collections.abc import Iterator

from kgbuild.resolution.facts import Scope
from kgbuild.resolution.mentions import PERSON, Form
from kgbuild.resolution.passages import Entity, Occurrence, Passage


def settle_speakers(passages: list[Passage]) -> None:
    parties: dict[tuple[int, Form], set[Entity]] = defaultdict(set)
    for passage in passages:
        for number in passage.quotations.outermost:
            for each in passage.occurrences:
                if each.speaks and not each.quotation and each.mention.form is not Form.SPEAKER:
                    parties[number, Form.SPEAKER].add(each.entity)
                    parties[number, Form.HEARER].update(_hearers(each, passage))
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


def _hearers(speaker: Occurrence, passage: Passage) -> Iterator[Entity]:
    for draft in speaker.drafts:
        for marker, told in ((None, draft.object), *draft.qualifiers):
            addressed = passage.reader.addressing.fullmatch(marker or draft.statement.predicate.text)
            if addressed and isinstance(told, Occurrence) and not told.quotation:
                yield told.entity


def _reflected(pronoun: Occurrence) -> Entity | None:
    for draft in pronoun.drafts:
        source = draft.speaker if draft.subject is pronoun else draft.subject
        if entity := source.entity if source else draft.dropped_subject:
            return entity
    return None
