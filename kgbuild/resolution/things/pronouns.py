"""Which thing "she", "it" or "they" stands for. Where two things fit, none is chosen."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from kgbuild.resolution.facts import Scope
from kgbuild.resolution.things.mentions import AGENT, ANY, OTHER, PERSON, PLACE, Form
from kgbuild.resolution.things.passages import NOUNS, Entity, Occurrence, Passage

REACH = 3
"""How many sentences back a person or a described thing may lie. Quotations between do not count."""

Candidates = dict[Entity, list[Occurrence]]


@dataclass(frozen=True, slots=True)
class Context:
    passage: Passage
    earlier: list[Passage]
    """Nearest first."""

    def before(self, pointer: Occurrence, reach: int) -> list[list[Occurrence]]:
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


def _unquoted(occurrences: list[Occurrence]) -> list[Occurrence]:
    return [each for each in occurrences if not each.quotation]


def antecedent(pronoun: Occurrence, context: Context) -> Entity | None:
    personal = pronoun.mention.kind == PERSON
    sentences = context.before(pronoun, REACH if personal else 1)
    others = {each.entity for each in pronoun.partners()}
    if pronoun.quotation:
        nearby = (each for near in (context.passage, *context.earlier[:REACH]) for each in near.occurrences)
        others |= {each.entity for each in nearby if each.speaks and not each.quotation}
    sentences = [[each for each in told if not each.describes] for told in sentences]
    tiers = [_candidates(pronoun, told, others) for told in sentences]
    if not any(tiers):
        return None
    found = _person(pronoun, tiers, sentences) if personal else _thing(pronoun, tiers, sentences)
    return found if found and found.scope is not Scope.SENTENCE and not found.ambiguous else None


def _candidates(pronoun: Occurrence, sentence: list[Occurrence], others: set[Entity]) -> Candidates:
    found: Candidates = {}
    for each in sentence:
        if each.entity not in others and fits(pronoun, each):
            found.setdefault(each.entity, []).append(each)
    return found


def fits(pronoun: Occurrence, candidate: Occurrence) -> bool:
    mention, entity = pronoun.mention, candidate.entity
    if candidate.mention.form not in (*NOUNS, Form.PRONOUN) or mention.plural != entity.plural:
        return False
    if mention.kind != PERSON:
        return bool(entity.kind & (mention.kind & pronoun.kind or mention.kind))
    if not entity.kind & PERSON or (mention.gender and entity.gender and mention.gender != entity.gender):
        return False
    return entity.kind == PERSON or (candidate.leads and (entity.named or entity.kind == AGENT))


def _leaders(tier: Candidates) -> list[Entity]:
    return [entity for entity, occurrences in tier.items() if any(each.leads for each in occurrences)]


def _person(pronoun: Occurrence, tiers: list[Candidates], sentences: list[list[Occurrence]]) -> Entity | None:
    for each in reversed(sentences[0]):
        repeated = each.words.lower() == pronoun.words.lower() and each.quotation == pronoun.quotation
        if repeated and each.entity in tiers[0]:
            return each.entity
    distance, nearest = next((distance, tier) for distance, tier in enumerate(tiers) if tier)
    entity = next(iter(nearest)) if len(nearest) == 1 else _foremost(pronoun, nearest)
    if not entity or (pronoun.quotation and not _known_in_quotation(pronoun, entity, nearest[entity])):
        return None
    # After "a study by Perotti", "he" is not whoever came before.
    skipped = [each for told in sentences[1:distance] for each in told]
    if any(map(_may_be_someone, skipped)):
        return None
    # Past another person, only a known gender carries.
    if not entity.gender and any(each.leads and each.entity.kind == PERSON for each in skipped):
        return None
    leads = entity in _leaders(nearest)
    if leads and entity.named and entity.kind == PERSON and not pronoun.quotation:
        return entity
    # A weaker candidate holds only if no earlier subject fits as well.
    earlier = (rival for tier in tiers[distance + 1 :] for rival in _leaders(tier) if rival is not entity)
    if any(rival.named and (rival.kind == PERSON or entity.kind != PERSON) for rival in earlier):
        return None
    if not leads:
        # Not in "In a letter to Amy Lind, she said".
        near = distance == 1 or not pronoun.leads
        return entity if entity.named and near and not pronoun.speaks else None
    if entity.named:
        return entity
    return entity if any(each.mention.kind == PERSON for each in nearest[entity]) else None


def _may_be_someone(occurrence: Occurrence) -> bool:
    entity = occurrence.entity
    # Without capitals, a short subject may be a name that no rule knows.
    unmarked = occurrence.leads and occurrence.mention.form is Form.TERM and len(entity.name) in (3, 4)
    return (entity.named or unmarked) and entity.kind in (ANY, AGENT) and not entity.heads


def _known_in_quotation(pronoun: Occurrence, entity: Entity, occurrences: list[Occurrence]) -> bool:
    """A speaker has not read the sentences around the quotation."""
    within = any(each.quotation == pronoun.quotation for each in occurrences)
    return entity.kind == PERSON and (within or (entity.named and entity.gender is not None))


def _foremost(pronoun: Occurrence, tier: Candidates) -> Entity | None:
    """The subject, if it is being talked about already, or if the others fit less well."""
    leaders = _leaders(tier)
    if pronoun.speaks:
        leaders = [entity for entity in leaders if any(each.speaks for each in tier[entity])] or leaders
    if len(leaders) > 1:
        leaders = [entity for entity in leaders if entity.kind == PERSON]
    if len(leaders) != 1 or not pronoun.leads or pronoun.quotation:
        return None
    (entity,) = leaders
    if any(each.mention.form is Form.PRONOUN or (each.speaks and pronoun.speaks) for each in tier[entity]):
        return entity
    agrees = entity.gender and entity.gender == pronoun.mention.gender
    weaker = (rival.kind != PERSON or (agrees and not rival.gender) for rival in tier if rival is not entity)
    return entity if entity.kind == PERSON and all(weaker) else None


def _thing(pronoun: Occurrence, tiers: list[Candidates], sentences: list[list[Occurrence]]) -> Entity | None:
    """Nearly anything fits "it" or "they", so only a main subject that goes on as the subject counts."""
    candidates = {entity: found for tier in reversed(tiers) for entity, found in tier.items()}
    leaders = _leaders(candidates)
    if len(leaders) != 1 or not pronoun.leads or pronoun.quotation:
        return None
    (entity,) = leaders
    main = (next((each for each in told if each.leads), None) for told in sentences)
    if not (subject := next(filter(None, main), None)) or subject.entity is not entity:
        return None
    if subject.mention.form is Form.PRONOUN:
        return entity
    # In "Norvik collapsed. It was a disaster", "it" is the collapse. A subject that was described is safer.
    acts = entity.named or not entity.kind & OTHER
    if (pronoun.mention.equative or not acts) and not any(draft.states for draft in subject.drafts):
        return None
    objects = {draft.object for draft in subject.drafts}
    rivals = (rival for rival, found in candidates.items() if not objects.isdisjoint(found))
    return None if any(rival is not entity and rival.kind != PLACE for rival in rivals) else entity
