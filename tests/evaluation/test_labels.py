import json

import pytest

import kgbuild
from kgbuild.core.records import record_line
from kgbuild.evaluation.labels import read_labels


def test_what_extract_prints_can_be_trained_on(write):
    (found,) = kgbuild.extract_sentences("Lena Ortiz, chairman of Telda, said it did not buy Orsa in 2020.")
    (read,) = read_labels([write("a.jsonl", record_line(found), "utf-8-sig")], "en")
    assert [s.phrases for s in read.statements] == [s.phrases for s in found.statements] != []
    assert list(map(str, read.statements)) == list(map(str, found.statements))


def test_plain_strings_get_their_pieces(write):
    statement = {"subject": "Lena Ortiz", "predicate": "is the chairman of", "object": "telda"}
    path = write("a.jsonl", json.dumps({"text": "Lena Ortiz, chairman of Telda.", "statements": [statement]}))
    (statement,) = read_labels([path], "en")[0].statements
    assert [phrase.pieces for phrase in statement.phrases] == [((0, 10),), ("is the", (12, 23)), ((24, 29),)]


@pytest.mark.parametrize(
    "line",
    [
        "not json",
        "[1]",
        '{"statements": []}',
        '{"text": "Hi", "statements": [{"subject": "Hi"}]}',
        '{"text": "Hi", "statements": [{"predicate": {"text": "Hi", "pieces": [[0, 9]]}}]}',
    ],
)
def test_a_bad_line_is_named(write, line):
    with pytest.raises(kgbuild.KgbuildError, match=r"a\.jsonl, line 3: "):
        read_labels([write("a.jsonl", f'{{"text": "Fine."}}\n\n{line}\n')], "en")
