"""Join the names that a document uses for one thing."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from kgbuild.resolution.facts import Scope
from kgbuild.resolution.things.mentions import (
    AGENT,
    ANY,
    GROUP,
    NO_PERSON,
    OTHER,
    PERSON,
    Form,
    Kinds,
    Mention,
    Short,
)
from kgbuild.resolution.things.passages import NAMES, NOUNS, Entity, Occurrence, Passage
from kgbuild.resolution.things.stated_aliases import join_stated_aliases

_LEAD = 5
"""For how many sentences a short name may run ahead of its full name, as in a headline."""
_MOST_BEARERS = 8
"""A short name that more things bear is left alone, which also keeps the work linear."""
_LONGEST_UNMARKED_NAME = 8


@dataclass(slots=True, eq=False)
class _Wording:
    """Where a document uses one name or term."""

    mention: Mention
    entity: Entity
    first: tuple[int, int]
    """Its first sentence, and its place in that."""
    among_kin: bool
    """Whether it first comes up beside a word like "wife", and so may be a relative's name."""
    uses: list[tuple[int, Occurrence]] = field(default_factory=list)

    def move_to(self, entity: Entity) -> None:
        entity.absorb(self.entity)
        self.entity = entity
        for _, use in self.uses:
            use.entity = entity


def join_names(passages: list[Passage]) -> None:
    wordings = _gather(passages)
    _learn_classes(passages)
    for wording in wordings.values():
        _learn_from_verbs(wording)
    _join_plainer(wordings)
    _join_shorter(wordings)
    for wording in wordings.values():
        # "Ford" is one thing everywhere once it is known to be no one's surname.
        if wording.mention.form is Form.SURNAME and not wording.entity.kind & PERSON:
            wording.entity.scope = Scope.GRAPH
    join_stated_aliases(passages, {name: wording.entity for name, wording in wordings.items()})


def _gather(passages: list[Passage]) -> dict[str, _Wording]:
    wordings: dict[str, _Wording] = {}
    for index, passage in enumerate(passages):
        among_kin = bool(passage.reader.kinship.search(passage.sentence.text))
        for use in passage.occurrences:
            mention = use.mention
            if mention.form not in NOUNS or mention.owner:
                continue
            if not (known := wordings.get(mention.name)):
                known = wordings[mention.name] = _Wording(mention, use.entity, (index, use.start), among_kin)
            known.uses.append((index, use))
            known.entity.learn(mention.kind, mention.gender)
            use.entity = known.entity
    return wordings


def _learn_classes(passages: list[Passage]) -> None:
    """From "Norvik is a company" and "the actress Lena Ortiz"."""
    for passage, draft in ((each, draft) for each in passages for draft in each.drafts):
        text, thing, what = passage.sentence.text, draft.subject, draft.object
        if not thing or draft.statement.negated:
            continue
        if draft.states and (words := passage.reader.class_in(draft.statement.predicate.text)):
            noun = passage.read(words, 0, 0)
            thing.entity.call(noun.head)
            thing.entity.learn(NO_PERSON if noun.kind == OTHER else ANY if noun.kind & OTHER else noun.kind)
            thing.entity.learn(ANY, noun.gender)
        if not (draft.equates and isinstance(what, Occurrence)):
            continue
        if what.mention.form in NAMES and thing.mention.form in (Form.TERM, Form.DESCRIPTION):
            thing, what = what, thing
            thing.leads |= what.leads
        what.describes = True
        if what.mention.form is Form.TERM and not (what.mention.head or what.mention.plural):
            thing.entity.call(what.mention.name)
        if what.mention.head == what.mention.name:
            # As what someone is, 대통령 is the office. Elsewhere it is whoever holds it.
            what.entity = replace(what.entity, scope=Scope.GRAPH)
        if what.mention.head and what.mention.form not in NAMES and not what.mention.plural:
            thing.entity.call(what.mention.head)
            # "테슬라 회장" is Tesla's chairman.
            owns = text[thing.end : what.start].isspace() and not thing.mention.shorts
            if what.mention.kind == OTHER:
                thing.entity.learn(NO_PERSON if not thing.mention.shorts else ANY)
            elif not (what.mention.kind & OTHER or owns):
                thing.kind = what.mention.kind
                thing.entity.learn(what.mention.kind, what.mention.gender)


def _learn_from_verbs(wording: _Wording) -> None:
    entity, mention = wording.entity, wording.mention
    # People make and sell things too.
    personal = mention.form is Form.NAME and any(
        short.kind == PERSON and not (short.needs_proof or short.is_first_word) for short in mention.shorts
    )
    for _, use in wording.uses:
        acts = all(draft.subject is use for draft in use.drafts)
        entity.learn(GROUP | PERSON if personal and acts and use.kind == GROUP else use.kind)
    # Without capitals, only this shows that 华为 or 세종 is a name.
    if mention.form is Form.TERM and mention.kind == ANY and 1 < len(mention.name) <= _LONGEST_UNMARKED_NAME:
        entity.named = entity.kind in (PERSON, GROUP) and not entity.plural and " " not in mention.name


def _join_plainer(wordings: dict[str, _Wording]) -> None:
    """Where a document has both "Norvik Inc." and "Norvik", the latter is what other documents will use."""
    longer = defaultdict(list)
    for wording in wordings.values():
        if wording.mention.plainer in wordings:
            longer[wording.mention.plainer].append(wording)
    surnames = {s.name for wording in wordings.values() for s in wording.mention.shorts if s.kind == PERSON}
    for name, variants in longer.items():
        short = wordings[name]
        # "Tom I. Reyes" is no rival of "Tom Ian Reyes".
        abridged = {each.name for variant in variants for each in variant.mention.shorts}
        long, *rivals = [each for each in variants if each.mention.name not in abridged] or variants
        shared = short.mention.is_place_name or short.entity.scope is not Scope.GRAPH or name in surnames
        heads_text = short.first == (0, 0) and not short.uses[0][1].drafts
        came_first = short.first[0] <= long.first[0] and not heads_text
        relative = long.mention.kind == PERSON and (short.among_kin or came_first)
        apart = not short.entity.kind & long.entity.kind or any(
            use.meets(long.entity) for _, use in short.uses
        )
        if not (rivals or shared or relative or apart):
            long.move_to(short.entity)


def _join_shorter(wordings: dict[str, _Wording]) -> None:
    bearers: dict[str, list[tuple[_Wording, Short]]] = defaultdict(list)
    for wording in wordings.values():
        for short in wording.mention.shorts:
            bearers[short.name].append((wording, short))

    # Longer names go first, and then titled ones: a title tells which of two people is meant.
    def order(wording: _Wording) -> tuple[int, bool]:
        return -(wording.mention.bare or wording.mention.name).count(" "), not wording.mention.bare

    for wording in sorted(wordings.values(), key=order):
        key = wording.mention.bare or wording.mention.name
        if key in bearers and (fuller := _fuller(wording, bearers[key][: _MOST_BEARERS + 1])):
            _complete(wording, fuller)
        elif wording.mention.bare and Short(key, PERSON) not in wording.mention.shorts:
            untitled = wordings.get(key, wording).entity
            wording.move_to(untitled if untitled.kind == PERSON else wording.entity)


def _fuller(wording: _Wording, bearers: list[tuple[_Wording, Short]]) -> list[tuple[_Wording, Kinds]]:
    """The names that this one can be short for, and as what."""
    mention, uses = wording.mention, [use for _, use in wording.uses]
    someones = mention.form in NAMES and bool(mention.kind & PERSON)
    personal = someones and any(PERSON in (use.mention.kind, use.kind) or use.speaks for use in uses)
    # Without capitals, a firm's short name may be an ordinary word.
    acts = mention.form is not Form.TERM or any(use.leads or use.kind == GROUP for use in uses)
    found = []
    for full, short in bearers:
        kind = full.entity.kind
        if full.mention.form is Form.TERM:
            proven = kind == PERSON and any(use.leads for _, use in full.uses)
        elif short.is_first_word:
            proven = kind == PERSON and not mention.bare
        elif short.kind == PERSON:
            proven = not short.needs_proof or kind == PERSON or personal or (kind == AGENT and someones)
        else:
            proven = acts and (not short.needs_proof or kind == short.kind)
        # "Ms. Ortiz" completes "Ortiz", but not "Mr. Ortiz", and only if nothing completes her.
        titled = full.mention.bare == short.name
        spent = titled and (mention.bare or full.entity.name != full.mention.name)
        if full is not wording and kind & short.kind and proven and not spent:
            found.append((full, short.kind))
    return found


def _complete(short: _Wording, fuller: list[tuple[_Wording, Kinds]]) -> None:
    """Decide each use of a short name by itself: one document may mean both a founder and a firm."""
    own = short.entity
    people = [full.entity for full, kind in fuller if kind == PERSON]
    contested = people and any(
        not _kind(use) & PERSON or any(map(use.meets, people)) for _, use in short.uses
    )
    unsettled = Entity(
        own.name, Scope.DOCUMENT, own.kind, own.gender, own.plural, True, set(), ambiguous=True
    )
    for index, use in short.uses:
        fitting = {full.entity: full for full, kind in reversed(fuller) if _fits(use, full.entity, kind)}
        introduced = [full for full in fitting.values() if full.first[0] <= index] or list(fitting.values())
        doubtful = contested or (use.mention.is_place_name and not use.leads)
        undecided = doubtful and _kind(use) & PERSON and _kind(use) != PERSON
        if undecided or len(introduced) > 1 or len(fuller) > _MOST_BEARERS:
            use.entity = unsettled if fitting else own
        elif introduced and _introduces(introduced[0], short):
            use.entity = introduced[0].entity
            use.entity.learn(_kind(use), use.mention.gender)
    entity, *others = {use.entity for _, use in short.uses}
    if not others:
        short.move_to(entity)
        # What acts, and goes by a surname, is a person.
        if entity in people and (entity.kind == AGENT or any(use.leads for _, use in short.uses)):
            entity.learn(PERSON)
    elif contested:
        own.kind = own.kind & NO_PERSON or NO_PERSON


def _kind(use: Occurrence) -> Kinds:
    """A title outweighs the verb, and the verb a list of names."""
    mention = use.mention
    if mention.form is Form.TERM:
        return PERSON if mention.bare else use.kind
    return mention.kind if mention.bare or mention.written or mention.kind == NO_PERSON else use.kind


def _fits(use: Occurrence, entity: Entity, kind: Kinds) -> bool:
    mention = use.mention
    if mention.is_place_name and (kind != PERSON or not (mention.kind & PERSON or use.kind == PERSON)):
        return False
    if mention.bare and mention.gender and entity.gender and mention.gender != entity.gender:
        return False
    return bool(kind & _kind(use)) and not use.meets(entity)


def _introduces(full: _Wording, short: _Wording) -> bool:
    """A life of "Luther" that later names "his father, Hans Luther" is not about Hans."""
    return full.first < short.first or (full.first[0] <= short.first[0] + _LEAD and not full.among_kin)
