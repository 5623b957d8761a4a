"""How well a mention fits "she", "it" or "they", and when the best fit is still not good enough."""

from kgbuild.resolution.facts import Scope
from kgbuild.resolution.things.mentions import AGENT, ANY, OTHER, PERSON, PLACE, Form
from kgbuild.resolution.things.passages import NOUNS, Entity, Occurrence
from kgbuild.resolution.things.salience import Context, Foremost, foremost

_LEAST_FOR_A_THING = 0.4
"""Nearly anything fits "it", so what has faded or was only an aside does not count."""


def antecedent(pronoun: Occurrence, context: Context) -> Occurrence | None:
    personal = pronoun.mention.kind == PERSON
    sentences = context.before(pronoun) if personal else context.before(pronoun, 2)
    others = {each.entity for each in pronoun.partners()}
    if pronoun.quotation:
        nearby = (each for near in (context.passage, *context.earlier[:4]) for each in near.occurrences)
        others |= {each.entity for each in nearby if each.speaks and not each.quotation}
    follows_subject = any(each.leads for each in context.passage.occurrences if each.start <= pronoun.start)
    if not (follows_subject or pronoun.drafts):
        return None  # "In his youth, Tom sailed" points ahead.
    if pronoun.leads and not any(each.leads for each in sentences[0]):
        # In "In a letter to Amy Lind, she said", she is not Amy.
        sentences[0] = [each for each in sentences[0] if each.mention.form is Form.PRONOUN]

    def fit(candidate: Occurrence) -> float:
        if candidate.entity in others or candidate.mention.form not in (*NOUNS, Form.PRONOUN):
            return 0
        weight = (_fit_of_person if personal else _fit_of_thing)(pronoun, candidate)
        if candidate.entity.scope is Scope.SENTENCE:
            return weight * 0.7 * bool(candidate.drafts or candidate.speaks)
        return weight * (2 if pronoun.speaks and candidate.speaks else 1)

    found = foremost(sentences, fit)
    if not found or (entity := found.occurrence.entity).scope is Scope.SENTENCE or entity.ambiguous:
        return None
    sure = (_is_the_person if personal else _is_the_thing)(pronoun, found, sentences)
    return found.occurrence if sure else None


def agrees(pronoun: Occurrence, entity: Entity) -> bool:
    mention = pronoun.mention
    genders = {mention.gender, entity.gender} - {None}
    return bool(entity.kind & mention.kind) and mention.plural == entity.plural and len(genders) < 2


def _fit_of_person(pronoun: Occurrence, candidate: Occurrence) -> float:
    entity = candidate.entity
    if not agrees(pronoun, entity):
        return 0
    if entity.kind == PERSON:
        mention = candidate.mention
        # In "appointed Tom as manager", the manager is no one else.
        someone = mention.form is Form.PRONOUN or mention.points_back or mention.owner
        return 1 if entity.named or candidate.leads or someone else 0.5
    if entity.named:
        return 0.7 if not entity.kind & OTHER else 0.5 if candidate.leads else 0.35
    # Without capitals, a short subject may be a name that no list has.
    return 0.4 * (candidate.leads and (candidate.mention.may_be_name or entity.kind == AGENT))


def _is_the_person(pronoun: Occurrence, found: Foremost, sentences: list[list[Occurrence]]) -> bool:
    candidate, entity = found.occurrence, found.occurrence.entity
    if pronoun.quotation and candidate.quotation != pronoun.quotation:
        # A speaker has not read the sentences around the quotation.
        return entity.named and entity.gender is not None
    others = [
        (distance, each)
        for distance, told in enumerate(sentences)
        for each in told
        if each.entity.kind == PERSON and each.entity is not entity and not each.describes
    ]
    # Only a known gender carries past another person, or tells who is who in 他很尊敬她.
    passed = any(each.leads for distance, each in others if 0 < distance < found.distance)
    paired = any(each.mention.form is Form.PRONOUN and each.mention.gender for each in pronoun.partners())
    if (passed or paired) and not entity.gender:
        return False
    prominent = candidate.leads or candidate.mention.form is Form.PRONOUN
    if prominent and entity.kind == PERSON and entity.named:
        return True
    if prominent and entity.kind == PERSON and candidate.mention.kind == PERSON:
        return found.distance <= 2 and bool(candidate.mention.gender or not pronoun.quotation)
    # A weaker candidate holds only if no person that fits has been a subject.
    if any(each.leads and each.entity.named and agrees(pronoun, each.entity) for _, each in others):
        return False
    mention, near = candidate.mention, found.distance <= 1
    if not prominent:
        known = entity.kind == PERSON or (entity.named and not entity.kind & OTHER and candidate.drafts)
        one = entity.named or mention.points_back or (mention.indefinite and entity.gender)
        return bool(known and one) and near
    if entity.named:
        return found.distance <= 2
    acts = any(draft.object or draft.qualifiers for draft in candidate.drafts)
    return mention.may_be_name and acts and near and not others


def _fit_of_thing(pronoun: Occurrence, candidate: Occurrence) -> float:
    entity, needed = candidate.entity, pronoun.kind & pronoun.mention.kind
    if not agrees(pronoun, entity):
        # "They" may also be a firm, or two people whom the text names one by one.
        return 0.6 * (pronoun.mention.plural and candidate.leads and entity.named)
    weight = 1.0
    if needed and needed != pronoun.mention.kind:
        weight = 1 if not entity.kind & ~PERSON & ~needed else 0.7 if entity.kind & needed else 0.5
    if candidate.leads or not pronoun.leads:
        return weight * (0.6 if _is_place(candidate) and not candidate.leads else 1)
    # A subject goes on as the subject, unless the sentence has brought up something new to describe.
    described = any(draft.states for draft in pronoun.drafts)
    vague = not (entity.named or candidate.mention.indefinite or candidate.mention.form is Form.DESCRIPTION)
    after_preposition = all(" " in draft.relation for draft in candidate.drafts)
    if _is_place(candidate) or after_preposition or (vague and not described):
        return weight * 0.7
    return weight * (1.2 if candidate.mention.indefinite else 1)


def _is_place(candidate: Occurrence) -> bool:
    return candidate.entity.kind == PLACE or candidate.mention.is_place_name


def _is_the_thing(pronoun: Occurrence, found: Foremost, sentences: list[list[Occurrence]]) -> bool:
    candidate, entity = found.occurrence, found.occurrence.entity
    if not agrees(pronoun, entity) or candidate.quotation != pronoun.quotation or found.distance > 1:
        return False
    goes_on = candidate.mention.form is Form.PRONOUN
    # In "Norvik collapsed. It was a disaster", "it" is the collapse. A subject that was described is safer.
    if pronoun.leads and pronoun.mention.equative:
        return candidate.leads and (goes_on or any(draft.states for draft in candidate.drafts))
    definite = entity.named or candidate.mention.indefinite or candidate.mention.points_back
    may_be_goods = not pronoun.leads and pronoun.mention.kind != AGENT
    several = entity.plural and (entity.kind == PERSON or may_be_goods)
    main_subject = candidate is next((each for each in sentences[found.distance] if each.leads), None)
    prominent = goes_on or main_subject or definite or several
    return prominent and found.weight >= _LEAST_FOR_A_THING and (pronoun.kind != ANY or not pronoun.quotation)
