"""Settle, in the order of the text, all that points back: pronouns, descriptions and dropped subjects."""

from bisect import insort
from collections import Counter, defaultdict
from dataclasses import replace

from kgbuild.resolution.facts import Scope
from kgbuild.resolution.things.mentions import ANY, GROUP, PERSON, Form, Mention
from kgbuild.resolution.things.passages import Draft, Entity, Occurrence, Passage
from kgbuild.resolution.things.pronouns import agrees, antecedent
from kgbuild.resolution.things.salience import Context, foremost

_FURTHEST = 12

Possessions = dict[Entity | None, Entity]
"""The nodes of one phrase, by its owner."""


def settle_references(passages: list[Passage]) -> None:
    possessions: dict[str, Possessions] = defaultdict(dict)
    introduced: Counter[str] = Counter()
    for index, passage in enumerate(passages):
        context = Context(passage, passages[max(index - _FURTHEST, 0) : index][::-1])
        # The speaker is settled before what is said.
        for occurrence in sorted(passage.occurrences, key=lambda each: bool(each.quotation)):
            mention, found = occurrence.mention, None
            if occurrence.corrected:
                continue
            if mention.form is Form.PRONOUN:
                found = antecedent(occurrence, context)
            elif mention.owner:
                occurrence.entity = _possession(occurrence, mention.owner, context, possessions[mention.name])
            elif mention.points_back and not occurrence.describes and not occurrence.entity.named:
                found = _described(occurrence, context)
            if found:
                _take_up(found, occurrence, introduced)
        for draft in passage.drafts:
            if not draft.subject and context.earlier and (subject := _continued_subject(draft, context)):
                draft.dropped_subject = subject.entity
                insort(passage.occurrences, subject, key=lambda each: each.start)


def _take_up(earlier: Occurrence, pointer: Occurrence, introduced: Counter[str]) -> None:
    entity, mention = earlier.entity, pointer.mention
    # "A pump is a machine" is about all pumps. "Norvik opened a plant. It…" is about one plant.
    one = earlier.mention.indefinite and (not earlier.leads or entity.kind == PERSON)
    if one and entity.scope is Scope.GRAPH and not entity.named:
        introduced[entity.name] += 1
        number = f" ({introduced[entity.name]})" if introduced[entity.name] > 1 else ""
        entity = replace(entity, name=entity.name + number, scope=Scope.DOCUMENT, heads=set(entity.heads))
        earlier.entity = entity
    pointer.entity = entity
    if pointer.drafts or pointer.speaks:
        entity.learn(mention.kind, mention.gender)
        entity.named |= earlier.mention.may_be_name and mention.kind == PERSON
        entity.call(mention.head)


def _possession(phrase: Occurrence, owner: Mention, context: Context, known: Possessions) -> Entity:
    """There is one "his father" for each person that "his" stands for."""
    pronoun = replace(phrase, mention=owner, kind=ANY, drafts=[], speaks=False, leads=False)
    entity, found, anyones = phrase.entity, None, bool(phrase.quotation)
    if owner.form is Form.PRONOUN:
        found = earlier.entity if (earlier := antecedent(pronoun, context)) else None
        nearby = (each.entity for sentence in context.before(pronoun) for each in sentence)
        anyones = any(each.named and agrees(pronoun, each) for each in nearby)
    if known and not found and (anyones or None not in known):
        entity.scope = Scope.SENTENCE
        return entity
    if known and found and found not in known:
        entity.name = f"{entity.name} ({found.name})"
    return known.setdefault(found, entity)


def _described(phrase: Occurrence, context: Context) -> Occurrence | None:
    """The thing nearby that the text has called by this noun."""
    mention, reader = phrase.mention, context.passage.reader
    is_firm = mention.head == reader.company

    def is_called(entity: Entity) -> bool:
        return any(reader.is_a(words, mention.head) for words in (*entity.heads, entity.name))

    def fit(candidate: Occurrence) -> float:
        entity = candidate.entity
        if entity.plural or phrase.meets(entity) or candidate.mention.form is Form.VAGUE:
            return 0
        if is_called(entity):
            return 3 if candidate.mention.indefinite and reader.is_a(entity.name, mention.head) else 1
        # A name of which the text says nothing may be meant as well.
        if entity.named and not entity.heads and entity.kind & mention.kind:
            return 1 if is_firm and entity.kind == GROUP else 0.7 if is_firm else 0.35
        return 0

    found = None if phrase.quotation else foremost(context.before(phrase), fit)
    if not found or (entity := found.occurrence.entity).ambiguous:
        return None
    if is_called(entity):
        # Without capitals, a subject such as 青石镇 may be a name.
        unmarked = found.occurrence.leads and not entity.name.isascii() and mention.name != mention.head
        particular = entity.scope is Scope.DOCUMENT or found.occurrence.mention.indefinite or unmarked
        return found.occurrence if entity.named or (particular and found.distance <= 2) else None
    # A verb such as "employs" or "joined" may have shown that a name is a firm's.
    near = found.distance <= 1 and found.weight > 0.4
    acts = entity.kind in (GROUP, GROUP | PERSON) or (near and not entity.kind & PERSON)
    return found.occurrence if is_firm and acts else None


def _continued_subject(draft: Draft, context: Context) -> Occurrence | None:
    """The one name that the sentence before was about, as if it stood before the verb."""
    passage, verb = context.passage, draft.statement.predicate
    needed = passage.reader.of_subject.kind(verb.text)
    if not verb.spans or not passage.reader.continues_subject(draft.statement, passage.sentence):
        return None
    start = verb.spans[0][0]
    # A subject in the sentence itself is likelier, unless it comes after and is no one.
    leaders = (each for each in passage.occurrences if each.leads and each.words and not each.quotation)
    if passage.quotations.at(*verb.spans[0]) or any(
        each.start < start or each.entity.named or each.mention.form is Form.PRONOUN for each in leaders
    ):
        return None
    subjects = [each for each in context.earlier[0].occurrences if each.leads and not each.quotation]
    if not subjects:
        return None
    entity = subjects[0].entity
    rivals = (each.entity for each in subjects if each.entity is not entity)
    if any(each.named or each.kind == entity.kind for each in rivals) or entity.ambiguous:
        return None
    # An order in a manual has no subject either, so the verb or the name must show that someone acts.
    fits = entity.named and entity.kind in (PERSON, GROUP) if needed == ANY else entity.kind & needed
    definite = entity.named or entity.kind != ANY
    if not (fits and definite) or entity.scope is Scope.SENTENCE:
        return None
    if any(each.entity is entity for each in draft.arguments()):
        return None
    entity.learn(needed)
    return Occurrence(Mention("", Form.PRONOUN), "", start, start, 0, entity, leads=True)
