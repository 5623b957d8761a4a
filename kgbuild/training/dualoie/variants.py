"""Copies of labelled sentences as headlines, contracts and notes would write them."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from kgbuild.core.statements import Sentence

_SHARE = 0.015


def variants(sentences: Iterable[Sentence], rng: random.Random) -> Iterator[Sentence]:
    """A few sentences in capitals, title case or lower case, or without their full stop.

    Offsets stay as they are, and training reads only those.
    """
    for sentence in sentences:
        text = sentence.text
        if sentence.lang == "en":
            for recase in (str.upper, str.lower, _title_case):
                if rng.random() < _SHARE and len(recase(text)) == len(text):
                    yield replace(sentence, text=recase(text))
        if rng.random() < _SHARE and text[:-1].strip() and text[-1] in ".。" and not _labels_end(sentence):
            yield replace(sentence, text=text[:-1])


def _title_case(text: str) -> str:
    return re.sub(r"(?<!\S)[a-z]", lambda letter: letter.group().upper(), text)


def _labels_end(sentence: Sentence) -> bool:
    phrases = (phrase for statement in sentence.statements for phrase in statement.phrases)
    return any(end == len(sentence.text) for phrase in phrases for _, end in phrase.spans)
