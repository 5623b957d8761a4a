"""Join the names that the text itself calls the same: in brackets, or by "also known as"."""

from collections import defaultdict
from collections.abc import Iterator

from kgbuild.resolution.things.mentions import Form, Mention
from kgbuild.resolution.things.passages import NOUNS, Entity, Occurrence, Passage
from kgbuild.resolution.things.spelling import abbreviates

_BEARERS = (Form.NAME, Form.SURNAME, Form.TERM)


def join_stated_aliases(passages: list[Passage], entities: dict[str, Entity]) -> None:
    claims: dict[str, list[tuple[Occurrence, Mention]]] = defaultdict(list)
    for passage in passages:
        for bearer, alias in (*_in_brackets(passage), *_in_statements(passage)):
            if alias.form in NOUNS and alias.name != bearer.mention.name:
                claims[alias.name].append((bearer, alias))
    joined: dict[Entity, Entity] = {}

    def root(entity: Entity) -> Entity:
        while entity in joined:
            joined[entity] = joined.get(joined[entity], joined[entity])
            entity = joined[entity]
        return entity

    for name, claimants in claims.items():
        if len({root(bearer.entity) for bearer, _ in claimants}) > 1:
            continue
        bearer, alias = claimants[0]
        kept, other = root(bearer.entity), root(entities.get(name) or Entity.of(alias))
        # 'Norvik (the "Company")' gives no name.
        if alias.form is not Form.DESCRIPTION:
            bearer.other_names += (name,)
            if " " not in kept.name and abbreviates(kept.name, other.name):
                kept, other = other, kept
        if kept is not other:
            kept.absorb(other)
            joined[other] = kept
    for passage in passages if joined else ():
        for occurrence in passage.occurrences:
            occurrence.entity = root(occurrence.entity)


def _in_brackets(passage: Passage) -> Iterator[tuple[Occurrence, Mention]]:
    reader, taken = passage.reader, set()
    for bearer in passage.occurrences:
        found = reader.stated_alias.match(passage.sentence.text, bearer.end)
        if found and bearer.end not in taken and _can_bear(bearer, passage):
            alias = passage.read(" ".join(found["alias"].split()), *found.span("alias"))
            if reader.is_alias(bearer.mention, alias, found["announcement"] or ""):
                taken.add(bearer.end)
                yield bearer, alias


def _can_bear(phrase: Occurrence, passage: Passage) -> bool:
    """Brackets may belong to the last of a list, and a term may have been cut out of a longer one."""
    mention = phrase.mention
    if mention.form is not Form.TERM:
        return mention.form in _BEARERS
    last = (each for each in passage.occurrences if each.end == phrase.end and each.start > phrase.start)
    if mention.plural and any(each.entity.named for each in last):
        return False
    starts_a_word = not passage.sentence.text[phrase.start - 1 : phrase.start].isalpha()
    return starts_a_word or any(not draft.equates for draft in phrase.drafts)


def _in_statements(passage: Passage) -> Iterator[tuple[Occurrence, Mention]]:
    for draft in passage.drafts:
        statement, bearer, verb = draft.statement, draft.subject, draft.statement.predicate.text.lower()
        if not (draft.equates and bearer and statement.object and passage.reader.naming.fullmatch(verb)):
            continue
        if bearer.mention.form in _BEARERS and not statement.flags:
            alias = passage.read(statement.object.text, *(statement.object.spans or [(0, 0)])[0])
            if alias.form is not Form.DESCRIPTION and passage.reader.is_alias(bearer.mention, alias, verb):
                yield bearer, alias
