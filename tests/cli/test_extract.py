import json
import os
import resource
import subprocess
import sys
import unicodedata

import pytest


def records(result):
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_record(run):
    (_, record) = records(run("extract", stdin="Hello! Telda did not buy Orsa in 2020."))
    assert 0.5 < record["statements"][0].pop("confidence") <= 1
    assert record == {
        "lang": "en",
        "text": "Telda did not buy Orsa in 2020.",
        "document": "stdin",
        "start": 7,
        "statements": [
            {
                "subject": {"text": "Telda", "pieces": [[0, 5]]},
                "predicate": {"text": "did not buy", "pieces": [[6, 17]]},
                "object": {"text": "Orsa", "pieces": [[18, 22]]},
                "qualifiers": [
                    {
                        "marker": {"text": "in", "pieces": [[23, 25]]},
                        "value": {"text": "2020", "pieces": [[26, 30]]},
                    }
                ],
                "negated": True,
                "uncertain": False,
                "speaker": None,
                "condition": None,
            }
        ],
    }


def test_lines_gives_one_record_for_each_line_as_given(run, write):
    lines = [
        "  Norvik makes pumps . It is big . ",
        "12345",
        "x" * 4000,
        "One\u2028line\x0conly",
        "Ils sont tous partis.",
    ]
    write("a.txt", "\r\n \r\n".join(lines))
    for options in (["--lang", "en"], []):
        assert [record["text"] for record in records(run("extract", "--lines", *options, "a.txt"))] == lines


def test_pieces_count_in_the_line_as_given(run):
    line = unicodedata.normalize("NFD", "한빛전자는 펌프를 만든다.")
    (record,) = records(run("extract", "--lines", stdin=line))
    found = record["statements"][0]["object"]
    assert (record["text"], found["text"]) == (line, "펌프")
    assert line[slice(*found["pieces"][0])] == unicodedata.normalize("NFD", "펌프")


def test_offsets_count_code_points_of_the_printed_text(run, write):
    write("a.txt", "😀𠮷田创办了青禾公司。\r\n蓝川公司收购了青禾公司。\r\n", "utf-8-sig")
    text, found = run("text", "a.txt").stdout, records(run("extract", "a.txt"))
    assert [record["start"] for record in found] == [0, 12]
    for record in found:
        start, end = record["statements"][0]["object"]["pieces"][0]
        assert text[record["start"] :][start:end] == "青禾公司"


def test_the_table_is_for_reading(run):
    lines = run("extract", "--format", "table", stdin="Norvik did not acquire Telda.").stdout.splitlines()
    assert lines[0] == "Norvik did not acquire Telda."
    assert lines[3].startswith("  Norvik   did not acquire  Telda   @not")


def test_an_empty_result_says_why(run):
    result = run("extract", stdin="東京は日本の首都です。")
    assert result.stdout == ""
    assert "another language (ja): stdin:1" in result.stderr


def test_the_locale_does_not_matter(write):
    path = write("한빛.txt", "한빛전자는 펌프를 만든다.", "cp949")
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output = subprocess.check_output([sys.executable, "-m", "kgbuild", "extract", path], env=environment)
    record = json.loads(output)
    assert (record["document"], record["statements"][0]["object"]["text"]) == ("한빛.txt", "펌프")


def test_min_confidence_filters_and_counts(run):
    text = "Having left Oslo, the crew, which was tired, sailed south and hoped to reach Lima or Quito."
    levels = sorted(s["confidence"] for s in records(run("extract", stdin=text))[0]["statements"])
    result = run("extract", "--min-confidence", levels[1], stdin=text)
    assert sorted(s["confidence"] for s in records(result)[0]["statements"]) == levels[1:]
    assert "Skipped 1 statement of confidence under" in result.stderr


def test_half_a_surrogate_pair_stays_an_escape(run, write):
    write("a.jsonl", '{"text": "Norvik makes pumps \\ud83d"}')
    assert records(run("extract", "a.jsonl", "--lines"))[0]["text"] == "Norvik makes pumps \ud83d"


@pytest.mark.parametrize("name", ["extract", "text"])
def test_a_full_output_is_explained_and_a_closed_pipe_is_not(write, tmp_path, monkeypatch, name):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    command = [sys.executable, "-m", "kgbuild", name, write("a.txt", "Norvik makes pumps.")]
    with (tmp_path / "out").open("w") as out:
        full = subprocess.run(
            command,
            stdout=out,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5, 5)),
        )
    assert (full.returncode, full.stderr.count(b"\n")) == (1, 1)
    assert full.stderr.startswith(b"Error: Standard output cannot be written")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
