"""Step 5: frames to statements, with SRDF's postposition qualifiers."""

import math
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
_LONGEST_PRODUCT = 64


def statements(text: str, words: Sequence[Word], frame: Frame, confidence: float) -> Iterator[Statement]:
    verb = words[frame.predicate]
    if "?" in words[verb.last].after or (verb.kind == Kind.NOUN and not frame.subjects):
        return

    def phrase(argument: Argument) -> Phrase:
        return _phrase(text, words, argument, is_copula=argument.head == frame.predicate)

    if verb.kind == Kind.VERB:
        predicate = Phrase(verb.stem, ((verb.start, verb.end),))
    elif verb.kind == Kind.COPULA and not verb.negated:
        predicate = Phrase(_COPULA, ((min(verb.content_end, verb.end - 1), verb.end),))
    else:
        predicate = Phrase(_COPULA, (_COPULA,))
    # A list of qualifiers shares the last one's postposition, and each item gives a statement.
    choices: list[list[Qualifier]] = []
    listed: list[Phrase] = []
    for argument, following in zip(frame.qualifiers, [*frame.qualifiers[1:], None], strict=False):
        word = words[argument.head]
        listed.append(phrase(argument))
        if not (
            following
            and words[following.head].marker
            and listed_before(words, following.start) == argument.head
        ):
            marker = word.marker_span and Phrase.cut(text, [word.marker_span], "ko")
            choices.append([Qualifier(marker, value) for value in listed])
            listed = []
    subjects: list[Phrase | None] = [*map(phrase, frame.subjects)] or [None]
    objects: list[Phrase | None] = [*map(phrase, frame.objects)] or [None]
    if math.prod(map(len, choices)) > _LONGEST_PRODUCT:
        choices = [[qualifier] for choice in choices for qualifier in choice]
    speaker, condition = (
        frame.speaker and phrase(frame.speaker),
        frame.condition and _condition(text, words, frame.condition),
    )
    for subject, object_, qualifiers in product(subjects, objects, product(*choices)):
        yield Statement(
            subject,
            predicate,
            object_,
            qualifiers,
            verb.negated,
            frame.uncertain,
            speaker,
            condition,
            confidence,
        )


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


def _phrase(text: str, words: Sequence[Word], argument: Argument, is_copula: bool) -> Phrase:
    first, last = words[argument.start], words[argument.head]
    start, end = first.start, last.content_end
    if (
        last.kind in (Kind.VERB, Kind.COPULA)
        and not is_copula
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
