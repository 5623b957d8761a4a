"""Step 5: frames to statements, with SRDF's postposition qualifiers."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product

from kgbuild.core.statements import Phrase, Qualifier, Statement
from kgbuild.extraction.srdf.frames import Argument, Frame
from kgbuild.extraction.srdf.words import Kind, Word

_COPULA = "이"
_QUOTING_END = re.compile("(?<=[다라자냐])(?:고|며|면서)$")
_QUOTES = re.compile("[\"'“”‘’「」『』《》〈〉<>]")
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
        if not (following and _is_listed(words, argument, following)):
            marker = word.marker_span and Phrase.cut(text, [word.marker_span], "ko")
            choices.append([Qualifier(marker, value) for value in listed])
            listed = []
    subjects, objects = ([*map(phrase, found)] or [None] for found in (frame.subjects, frame.objects))
    if math.prod(map(len, choices)) > _LONGEST_PRODUCT:
        choices = [[qualifier] for choice in choices for qualifier in choice]
    speaker, condition = frame.speaker and phrase(frame.speaker), frame.condition and _condition(text, words, frame.condition)
    for subject, object_, qualifiers in product(subjects, objects, product(*choices)):
        yield Statement(subject, predicate, object_, qualifiers, verb.negated, frame.uncertain, speaker, condition, confidence)


def _is_listed(words: Sequence[Word], argument: Argument, following: Argument) -> bool:
    word, beside = words[argument.head], following.start == argument.head + 1
    if word.kind != Kind.NOUN or not words[following.head].marker:
        return False
    joined = word.particle_tag == "JC" or (not word.marker and word.after.endswith((",", "·")) and word.tag != "NNB")
    return (beside and joined) or (not word.marker and words[argument.head + 1].lemma in ("및", "또는"))


def _phrase(text: str, words: Sequence[Word], argument: Argument, is_copula: bool) -> Phrase:
    first, last = words[argument.start], words[argument.head]
    start, end = first.start, last.content_end
    if last.kind in (Kind.VERB, Kind.COPULA) and not is_copula and (last.ending_tag != "ETM" or last.marker or last.kind == Kind.VERB):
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
    return Phrase.cut(text, [(words[argument.start].start, last.marker_span[1] if last.marker_span else last.end)], "ko")
