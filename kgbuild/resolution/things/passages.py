"""A document's sentences, with every mention of a thing and the part that it plays."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kgbuild.core.statements import LANGUAGES, Phrase, Sentence, Statement
from kgbuild.resolution.facts import Scope, Value
from kgbuild.resolution.languages import rules
from kgbuild.resolution.things.mentions import ANY, Form, Gender, Kinds, Mention, Reader, Setting
from kgbuild.resolution.things.quotations import Quotations, quotations
from kgbuild.resolution.things.spelling import plain, unquoted
from kgbuild.resolution.wording import literal, wording

_LONGEST_HEADING = 40
_MOST_HEADS = 32
"""Of the nouns that a document calls one thing, the first ones count. This keeps the work linear."""

NAMES = (Form.NAME, Form.SURNAME)
NOUNS = (*NAMES, Form.TERM, Form.DESCRIPTION)


@dataclass(slots=True, eq=False)
class Entity:
    """A thing, and what the document has told of it."""

    name: str
    scope: Scope
    kind: Kinds
    gender: Gender | None
    plural: bool
    named: bool
    heads: set[str]
    ambiguous: bool = False
    """Whether it stands for a short name that the document gives to several things."""

    @classmethod
    def of(cls, mention: Mention) -> "Entity":
        form, heads = mention.form, {mention.head} - {""}
        shared = form in (Form.NAME, Form.TERM)
        scope = Scope.GRAPH if shared else Scope.DOCUMENT if form in NOUNS else Scope.SENTENCE
        return cls(mention.name, scope, mention.kind, mention.gender, mention.plural, form in NAMES, heads)

    def learn(self, kind: Kinds, gender: Gender | None = None) -> None:
        """Earlier evidence wins over later."""
        self.kind = self.kind & kind or self.kind
        self.gender = self.gender or gender

    def absorb(self, other: "Entity") -> None:
        self.learn(other.kind, other.gender)
        self.named |= other.named
        self.call(*sorted(other.heads))

    def call(self, *heads: str) -> None:
        self.heads.update(filter(None, heads[: max(_MOST_HEADS - len(self.heads), 0)]))


@dataclass(slots=True, eq=False)
class Occurrence:
    mention: Mention
    words: str
    start: int
    end: int
    quotation: int
    entity: Entity
    kind: Kinds = ANY
    """What its verbs and prepositions allow."""
    leads: bool = False
    """Whether it is the subject of a clause, or a speaker."""
    speaks: bool = False
    describes: bool = False
    """Whether it only says what another thing is."""
    drafts: list["Draft"] = field(default_factory=list)
    other_names: tuple[str, ...] = ()
    corrected: bool = False

    def partners(self) -> Iterator["Occurrence"]:
        """The other arguments of its statements, which are other things."""
        for draft in self.drafts:
            if not draft.equates:
                yield from (each for each in draft.arguments() if each is not self)

    def meets(self, entity: Entity) -> bool:
        return any(each.entity is entity for each in self.partners())


@dataclass(slots=True, eq=False)
class Draft:
    """A fact whose things are not settled yet."""

    statement: Statement
    relation: str
    equates: bool
    """Whether its subject and object are one thing."""
    states: bool
    """Whether it describes its subject, as "is" and "was built" do."""
    subject: Occurrence | None = None
    object: Occurrence | Value | None = None
    qualifiers: tuple[tuple[str | None, Occurrence | Value], ...] = ()
    speaker: Occurrence | None = None
    dropped_subject: Entity | None = None

    def arguments(self) -> list[Occurrence]:
        parts = (self.subject, self.object, *(value for _, value in self.qualifiers))
        return [part for part in parts if isinstance(part, Occurrence)]


@dataclass(slots=True, eq=False)
class Passage:
    sentence: Sentence
    reader: Reader
    quotations: Quotations
    drafts: list[Draft] = field(default_factory=list)
    occurrences: list[Occurrence] = field(default_factory=list)
    """In the order of the text."""

    def read(self, words: str, start: int, end: int, kind: Kinds = ANY) -> Mention:
        return self.reader.read(unquoted(plain(words)), Setting(self.sentence.text, start, end, kind))


def read_passages(sentences: Sequence[Sentence]) -> list[Passage]:
    by_language = defaultdict(list)
    sentences = [sentence for sentence in sentences if sentence.lang in LANGUAGES]
    for sentence in sentences:
        by_language[sentence.lang].append(sentence)
    readers = {lang: rules(lang, "things").Things(alike) for lang, alike in by_language.items()}
    quoted = quotations([sentence.text for sentence in sentences])
    passages = [Passage(s, readers[s.lang], q) for s, q in zip(sentences, quoted, strict=True)]
    for passage in passages:
        _fill(passage)
    return passages


def _fill(passage: Passage) -> None:
    sentence, reader = passage.sentence, passage.reader
    words = wording(sentence.lang)
    found: dict[Phrase, Occurrence] = {}

    def occurrence(phrase: Phrase, kind: Kinds) -> Occurrence:
        if not (known := found.get(phrase)):
            spans = phrase.spans or [(0, 0)]
            start, end = spans[0][0], spans[-1][1]
            mention = passage.read(phrase.text, start, end, kind)
            quotation = passage.quotations.at(start, end)
            known = found[phrase] = Occurrence(
                mention, phrase.text, start, end, quotation, Entity.of(mention)
            )
        known.kind = known.kind & kind or known.kind
        return known

    def argument(phrase: Phrase, link: str, kind: Kinds) -> Occurrence | Value:
        return literal(phrase, link, sentence) or occurrence(phrase, kind)

    for statement in sentence.statements:
        verb = statement.predicate.text.lower()
        equates = bool(reader.copula.fullmatch(verb) or reader.naming.fullmatch(verb))
        draft = Draft(statement, words.relation(statement), equates, bool(reader.copula.match(verb)))
        if statement.subject:
            subject = draft.subject = occurrence(statement.subject, reader.of_subject.kind(verb))
            subject.leads |= reader.is_clause(statement, sentence)
            subject.speaks |= bool(reader.saying.search(verb))
        if statement.object:
            draft.object = argument(statement.object, draft.relation, reader.of_object.kind(verb))
        for qualifier in statement.qualifiers:
            marker = qualifier.marker and words.marker(qualifier.marker.text)
            value = argument(qualifier.value, marker or "", reader.of_qualifier.kind(marker or ""))
            draft.qualifiers += ((marker, value),)
        if statement.speaker:
            draft.speaker = occurrence(statement.speaker, ANY)
            draft.speaker.leads = draft.speaker.speaks = True
        for each in draft.arguments():
            each.drafts.append(draft)
        passage.drafts.append(draft)

    ends = {(each.start, each.end) for each in found.values() if each.mention.form in NAMES}
    taken = {place for start, end in ends for place in range(start, end)}
    for (start, end), kind in reader.names_in(sentence.text):
        if start not in taken and end - 1 not in taken:
            name = " ".join(sentence.text[start:end].split())
            if passage.read(name, start, end, kind).form in (*NAMES, Form.PRONOUN):
                occurrence(Phrase(name, ((start, end),)), kind)
    if not sentence.statements and len(sentence.text) <= _LONGEST_HEADING:
        heading = Phrase(" ".join(sentence.text.split()), ((0, len(sentence.text)),))
        if heading.text and passage.read(heading.text, 0, len(sentence.text)).form is Form.NAME:
            occurrence(heading, ANY).leads = True
    passage.occurrences = sorted(found.values(), key=lambda each: (each.start, -each.end))
