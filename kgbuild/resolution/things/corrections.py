"""Apply the user's aliases to a document's mentions."""

from dataclasses import replace

from kgbuild.resolution.facts import Scope
from kgbuild.resolution.things.aliases import Aliases
from kgbuild.resolution.things.passages import Entity, Passage
from kgbuild.resolution.things.spelling import plain, unquoted


def correct(passages: list[Passage], aliases: Aliases, document: str) -> None:
    occurrences = [each for passage in passages for each in passage.occurrences]
    entities = {(each.entity.name, each.entity.scope): each.entity for each in occurrences}
    for occurrence in occurrences:
        mention, chosen = occurrence.mention, occurrence.entity
        # A rule for the words themselves comes before one for the node that they were joined to.
        names = (unquoted(plain(occurrence.words)), mention.written, mention.name, chosen.name)
        if node := aliases.node(names, chosen.name, document):
            key = (node.name, Scope.GRAPH if node.shared else Scope.DOCUMENT)
            known = chosen if node.by == chosen.name else Entity.of(mention)
            if key not in entities:
                entities[key] = replace(known, name=key[0], scope=key[1], named=True, heads=set(known.heads))
            occurrence.entity, occurrence.corrected = entities[key], True
            if known is chosen and chosen.scope is Scope.GRAPH:
                occurrence.other_names += (chosen.name,)
        occurrence.other_names = tuple(
            name
            for name in occurrence.other_names
            if not (moved := aliases.node([name], chosen.name, document))
            or moved.name == occurrence.entity.name
        )
