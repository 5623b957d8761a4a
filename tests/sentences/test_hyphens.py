import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild import Phrase, Statement
from kgbuild.sentences.hyphens import with_whole_words


def words(text):
    """What an extractor sees as words, each with what its offsets cut out of the text."""

    def extract(texts):
        return [
            tuple(Statement(None, Phrase(w[0], (w.span(),)), None) for w in re.finditer(r"\S+", texts[0]))
        ]

    phrases = [statement.predicate for statement in with_whole_words(extract, [text])[0]]
    return [(phrase.text, text[slice(*phrase.spans[0])]) for phrase in phrases]


@pytest.mark.parametrize(
    ("wrapped", "whole"),
    [
        ("manu-\nfactures", "manufactures"),
        ("Nor-  \n  vik", "Norvik"),
        ("manu\xadfactures", "manufactures"),
        ("state-\nowned", "state-owned"),
        ("Rolls-\nRoyce", "Rolls-Royce"),
        ("COVID-\n19", "COVID-19"),
        ("French-\nspeaking", "French-speaking"),
    ],
)
def test_a_cut_word_is_seen_whole_and_keeps_its_offsets(wrapped, whole):
    assert words(f"A {wrapped} {wrapped} b") == [("A", "A"), *[(whole, wrapped)] * 2, ("b", "b")]


def test_a_hanging_hyphen_stays():
    assert [word for word, _ in words("short-\nand long-term")] == ["short-", "and", "long-term"]


@given(st.text("ab-\n \xad", max_size=30))
def test_offsets_cut_out_the_same_letters(text):
    assert all(re.findall("[ab]", word) == re.findall("[ab]", cut) for word, cut in words(text))
