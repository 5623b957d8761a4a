"""Step 5: frames to statements, with SRDF's postposition qualifiers."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from kgbuild.core.statements import Phrase, Qualifier, Statement
from kgbuild.extraction.srdf.coordination import listed_before
from kgbuild.extraction.srdf.frames import Argument, Frame
from kgbuild.extraction.srdf.rules import compound_start
from kgbuild.extraction.srdf.words import Kind, Word

_COPULA = "이"
_QUOTING_END = re.compile("(?<=[다라자냐])(?:고|며|면서)$")
_QUOTES = re.compile("[\"'“”‘’「」『』《》〈〉<>]")
_ASIDE = re.compile(r"(?P<age>[1-9][0-9])(?:세|[·,] ?[가-힣].*)?|[A-Z][A-Za-z0-9 .&-]+|[一-鿿]{2,}")
_PERSON_SUFFIXES = ("씨", "군", "양")
_MOST_FROM_TWO_LISTS = 6


def statements(text: str, words: Sequence[Word], frame: Frame, confidence: float) -> Iterator[Statement]:
    """One for each item of the frame's lists."""
    verb = words[frame.predicate]
    if "?" in words[verb.last].after or (verb.kind == Kind.NOUN and not frame.subjects):
        return
    count = 1

    def phrase(argument: Argument) -> Phrase:
        return _phrase(text, words, argument, as_noun=argument.head >= frame.predicate)

    def items(listed: list[Argument]) -> list[Phrase]:
        """A later list stays whole if splitting it too would give many statements."""
        nonlocal count
        if count > 1 and count * len(listed) > _MOST_FROM_TWO_LISTS:
            return [phrase(Argument(listed[-1].head, listed[0].start))]
        count *= max(len(listed), 1)
        return list(map(phrase, listed))

    subjects: list[Phrase | None] = [*items(frame.subjects)] or [None]
    objects: list[Phrase | None] = [*items(frame.objects)] or [None]
    qualifiers = []
    for listed in _qualifier_lists(words, frame):
        span = words[listed[-1].head].marker_span
        marker = span and Phrase.cut(text, [span], "ko")
        qualifiers.append([Qualifier(marker, value) for value in items(listed)])
    predicate, speaker = _predicate(verb), frame.speaker and phrase(frame.speaker)
    condition = frame.condition and _condition(text, words, frame.condition)
    status = (verb.negated, frame.uncertain, speaker, condition)
    for subject, object_, chosen in product(subjects, objects, product(*qualifiers)):
        yield Statement(subject, predicate, object_, chosen, *status, confidence)


def _predicate(verb: Word) -> Phrase:
    if verb.kind == Kind.VERB:
        return Phrase(verb.stem, ((verb.start, verb.end),))
    if verb.kind == Kind.COPULA and not verb.negated:
        return Phrase(_COPULA, ((min(verb.content_end, verb.end - 1), verb.end),))
    return Phrase(_COPULA, (_COPULA,))


def _qualifier_lists(words: Sequence[Word], frame: Frame) -> list[list[Argument]]:
    """In 서울과 부산에서, both names share the last one's postposition."""
    lists: list[list[Argument]] = []
    for argument in reversed(frame.qualifiers):
        if (
            lists
            and words[lists[0][-1].head].marker
            and listed_before(words, lists[0][0].start) == argument.head
        ):
            lists[0].insert(0, argument)
        else:
            lists.insert(0, [argument])
    return lists


def asides(text: str, words: Sequence[Word], confidence: float) -> Iterator[Statement]:
    """What brackets say of a name: another spelling, 국제통화기금(IMF), or an age, 김민수(42)."""
    for i, word in enumerate(words):
        found = word.aside and word.kind == Kind.NOUN and _ASIDE.fullmatch(text, *word.aside)
        if not found or (found["age"] and word.first_tag != "NNP" and word.lemma not in _PERSON_SUFFIXES):
            continue
        start = i if found["age"] else compound_start(words, i)
        start = max((j + 1 for j in range(start, i) if words[j].marker or words[j].aside), default=start)
        name = _phrase(text, words, Argument(i, start), False)
        relation, value = ("나이", found.span("age")) if found["age"] else (_COPULA, found.span())
        yield Statement(
            name, Phrase(relation, (relation,)), Phrase.cut(text, [value], "ko"), confidence=confidence
        )


def _phrase(text: str, words: Sequence[Word], argument: Argument, as_noun: bool) -> Phrase:
    first, last = words[argument.start], words[argument.head]
    start, end = first.start, last.content_end
    if (
        last.kind in (Kind.VERB, Kind.COPULA)
        and not as_noun
        and (last.ending_tag != "ETM" or last.marker or last.kind == Kind.VERB)
    ):
        end = last.particle_start if last.particle else last.end
        end = start + len(_QUOTING_END.sub("", text[start:end]).rstrip("\"'”’.!?"))
    end = max(end, last.start + 1)
    if len(_QUOTES.findall(text, start, end)) % 2:  # take in the other half of a pair
        if first.before and _QUOTES.match(text, start - 1):
            start -= 1
        elif _QUOTES.match(text, end):
            end += 1
    return Phrase.cut(text, [(start, end)], "ko")


def _condition(text: str, words: Sequence[Word], argument: Argument) -> Phrase:
    last = words[argument.head]
    return Phrase.cut(
        text, [(words[argument.start].start, last.marker_span[1] if last.marker_span else last.end)], "ko"
    )
