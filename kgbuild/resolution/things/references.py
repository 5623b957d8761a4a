"""Settle, in the order of the text, all that points back: pronouns, descriptions and dropped subjects."""

from collections import defaultdict
from dataclasses import replace

from kgbuild.resolution.facts import Scope
from kgbuild.resolution.things.mentions import ANY, GROUP, PERSON, Form, Mention
from kgbuild.resolution.things.passages import Draft, Entity, Occurrence, Passage
from kgbuild.resolution.things.pronouns import REACH, Context, antecedent, fits

_FURTHEST = 8

Possessions = dict[Entity | None, Entity]
"""The nodes of one phrase, by its owner."""


def settle_references(passages: list[Passage]) -> None:
    possessions: dict[str, Possessions] = defaultdict(dict)
    for index, passage in enumerate(passages):
        context = Context(passage, passages[max(index - _FURTHEST, 0) : index][::-1])
        # The speaker is settled before what is said.
        for occurrence in sorted(passage.occurrences, key=lambda each: bool(each.quotation)):
            mention, found = occurrence.mention, None
            if occurrence.corrected:
                continue
            if mention.form is Form.PRONOUN:
                if found := antecedent(occurrence, context):
                    found.learn(mention.kind, mention.gender)
            elif mention.owner:
                found = _possession(occurrence, mention.owner, context, possessions[mention.name])
            elif mention.points_back and not occurrence.describes and not occurrence.entity.named:
                found = _described(occurrence, context)
            occurrence.entity = found or occurrence.entity
        for draft in passage.drafts:
            if not draft.subject and context.earlier:
                draft.dropped_subject = _continued_subject(draft, context)


def _possession(phrase: Occurrence, owner: Mention, context: Context, known: Possessions) -> Entity:
    """There is one "his father" for each person that "his" stands for."""
    pronoun = replace(phrase, mention=owner, kind=ANY, drafts=[], speaks=False, leads=True)
    entity, found, anyones = phrase.entity, None, bool(phrase.quotation)
    if owner.form is Form.PRONOUN:
        found = antecedent(pronoun, context)
        nearby = (each for sentence in context.before(pronoun, REACH) for each in sentence)
        anyones = any(each.entity.named and fits(pronoun, each) for each in nearby)
    if known and not found and (anyones or None not in known):
        entity.scope = Scope.SENTENCE
        return entity
    if known and found and found not in known:
        entity.name = f"{entity.name} ({found.name})"
    return known.setdefault(found, entity)


def _described(phrase: Occurrence, context: Context) -> Entity | None:
    """The one thing nearby that the text has called by this noun, if it has a name."""
    head = phrase.mention.head
    told = [each for sentence in context.before(phrase, REACH) for each in sentence if not each.describes]
    nearby = {each.entity for each in told}
    fitting = {entity for entity in nearby if head in entity.heads}
    if head == context.passage.reader.company:
        # A verb such as "employs" or "acquired" may have shown that a name is a firm's.
        fitting |= {entity for entity in nearby if entity.named and entity.kind == GROUP and not entity.heads}
    if len(fitting) != 1 or phrase.quotation:
        return None
    (entity,) = fitting
    # Unless it was a subject, a subject of which the text says nothing may be meant as well.
    subjects = {each.entity for each in told if each.leads and each.entity.named}
    if entity not in subjects and any(each.kind & phrase.mention.kind for each in subjects):
        return None
    return entity if entity.named and entity.kind & phrase.mention.kind and not phrase.meets(entity) else None


def _continued_subject(draft: Draft, context: Context) -> Entity | None:
    """The one name that the sentence before was about."""
    passage, before, verb = context.passage, context.earlier[0], draft.statement.predicate
    if not verb.spans or not passage.reader.continues_subject(draft.statement, passage.sentence):
        return None
    # A subject in the sentence itself is likelier, unless it comes after and is no one.
    leaders = (each for each in passage.occurrences if each.leads and not each.quotation)
    if passage.quotations.at(*verb.spans[0]) or any(
        each.start < verb.spans[0][0] or each.entity.named or each.mention.form is Form.PRONOUN
        for each in leaders
    ):
        return None
    subjects = [each.dropped_subject for each in before.drafts if each.dropped_subject]
    subjects += [each.entity for each in before.occurrences if each.leads and not each.quotation]
    if not subjects or not (entity := subjects[0]).named:
        return None
    rivals = any(each is not entity and (each.named or each.kind == entity.kind) for each in subjects)
    needed = passage.reader.of_subject.kind(verb.text)
    able = entity.kind & needed and (needed != ANY or entity.kind in (PERSON, GROUP))
    return (
        entity
        if able and not rivals and all(each.entity is not entity for each in draft.arguments())
        else None
    )
