"""Labelled statements as frames."""

from bisect import bisect_right
from collections.abc import Sequence

from kgbuild.core.statements import Phrase, Sentence
from kgbuild.extraction.srdf.frames import Argument, Frame
from kgbuild.extraction.srdf.words import Kind, Word


def labelled_frames(sentence: Sentence, words: Sequence[Word]) -> list[Frame]:
    starts = [word.start for word in words]

    def word_at(offset: int) -> int:
        return max(bisect_right(starts, offset) - 1, 0)

    def add(arguments: list[Argument], phrase: Phrase | None) -> None:
        if phrase and phrase.spans:
            start, end = phrase.spans[-1]
            head, first = word_at(end - 1), word_at(start)
            first += words[first].end <= start  # the phrase opens with a quotation mark
            if all(argument.head != head for argument in arguments):
                arguments.append(Argument(head, min(first, head)))

    frames: dict[int, Frame] = {}
    for statement in sentence.statements if words else ():
        is_copula = statement.predicate.text == "이"
        holder = statement.object if is_copula else statement.predicate
        if not holder or not holder.spans:
            continue
        offset = holder.spans[-1][1] - 1
        word = words[word_at(offset)]
        if word.aside and word.aside[0] <= offset < word.aside[1]:
            continue
        predicate = word.first if word.first >= 0 and not is_copula else word_at(offset)
        if not is_copula and words[predicate].kind != Kind.VERB:
            continue
        frame = frames.setdefault(predicate, Frame(predicate, [], [], []))
        frame.uncertain |= statement.uncertain
        add(frame.subjects, statement.subject)
        add(frame.objects, statement.object)
        for qualifier in statement.qualifiers:
            add(frame.qualifiers, qualifier.value)
    return list(frames.values())
