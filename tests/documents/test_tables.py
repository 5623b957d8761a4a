import csv
import datetime
import gzip
import io
import json
import tracemalloc

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgbuild import Report
from kgbuild.documents import limits, plain_text
from kgbuild.documents.finding import find_sources
from kgbuild.documents.reading import read_documents

SUFFIXES = [".jsonl", ".json", ".csv", ".tsv", ".parquet", ".jsonl.gz"]


@pytest.fixture
def table(write):
    def table(suffix, rows):
        if suffix == ".parquet":
            pq.write_table(pa.Table.from_pylist(rows), file := io.BytesIO())
            return write(f"t{suffix}", file.getvalue())
        if suffix in (".csv", ".tsv"):
            writer = csv.DictWriter(
                file := io.StringIO(), rows[0], delimiter="," if suffix == ".csv" else "\t"
            )
            writer.writeheader()
            writer.writerows(rows)
            return write(f"t{suffix}", file.getvalue(), "utf-8-sig")
        text = (
            json.dumps(rows, indent=1)
            if suffix == ".json"
            else "".join(json.dumps(row) + "\n" for row in rows)
        )
        return write(f"t{suffix}", gzip.compress(text.encode()) if suffix.endswith(".gz") else text)

    return table


def rows_of(result):
    return {name.partition("#")[2]: text for name, text in result.texts.items()}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_row_is_a_document_with_its_metadata(read, table, suffix):
    row = {
        "ID": 7,
        "Title": "Pumps",
        "url": "https://example.org/a b",
        "date": "2009-10-09",
        "Text": 'A, "b"\nc',
    }
    document = read(table(suffix, [row])).document
    assert (document.name, document.text) == (f"t{suffix}#7", 'A, "b"\nc')
    assert (document.title, document.url, document.date) == (
        "Pumps",
        "https://example.org/a%20b",
        "2009-10-09",
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_names_are_unique_and_rows_with_no_text_are_skipped(read, table, suffix):
    ids = ["a", "a (2)", "a", None, "row=4", "e"]
    result = read(
        table(suffix, [{"key": key, "body": "x" * (key != "e")} for key in ids]), text="body", id="key"
    )
    assert (list(rows_of(result)), result.failures) == (["a", "a (2)", "a (2) (2)", "row=4", "row=4 (2)"], [])
    assert f"1 row with no text: t{suffix}#e" in result.omissions
    assert result.report.files_done + sum(d.share for d in result.documents) == pytest.approx(1)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "no field 'text': it has 'key', 'body'. Name one with --text-field"),
        ({"text": "body", "id": "no"}, "--id-field"),
    ],
)
def test_a_missing_field_is_one_failure_that_names_the_option(read, table, suffix, fields, message):
    (failure,) = read(table(suffix, [{"key": "a", "body": "x"}] * 30), **fields).failures
    assert failure.startswith(f"t{suffix} has") and message in failure


@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(SUFFIXES), st.lists(st.text('a,;\t"\n 中😀\u2028\\', max_size=12), min_size=1, max_size=5)
)
def test_any_text_comes_back_whole_across_chunks(read, table, monkeypatch, suffix, texts):
    monkeypatch.setattr(plain_text, "_CHUNK", 37)
    texts = [f"é{text}." for text in texts]
    result = read(table(suffix, [{"id": n, "text": text} for n, text in enumerate(texts)]))
    assert (list(result.texts.values()), result.failures) == (texts, [])


@pytest.mark.parametrize(
    "saved",
    [
        'id;text\r\n1;Pumps, valves\r\n2;"Say ""no"""\r\n',
        'sep=;\nid;text\n1;Pumps, valves\n2;Say "no"',
        'Export of 2024,,\n,,\n ID , Text ,\n1, "Pumps, valves",\n,,\n\n ID , Text ,\n2,"Say ""no""",\n',
        'id|text\r1.0|Pumps, valves\r2|Say "no"\r',
        'id\ttext\n1\tPumps, valves\n2\tSay "no"\n',
        'id,text\n1,"Pumps, valves" \n2,"Say ""no"""\n',
    ],
)
def test_csv_as_spreadsheets_save_it(read, write, saved):
    result = read(write("t.csv", saved))
    assert (result.failures, {k: v.strip() for k, v in rows_of(result).items()}) == (
        [],
        {"1": "Pumps, valves", "2": 'Say "no"'},
    )


def test_quotation_marks_in_unquoted_tsv_are_text(read, write):
    texts = ['"No," she said.', '"Unclosed.', "Plain.", 'A 5" pipe.']
    result = read(write("t.tsv", "text\tn\n" + "".join(f"{text}\t0\n" for text in texts)))
    assert (list(result.texts.values()), result.failures) == (texts, [])


def test_a_single_column_keeps_its_commas(read, write):
    assert list(read(write("t.csv", 'text\nPumps, valves\n"A, b"')).texts.values()) == [
        "Pumps, valves",
        "A, b",
    ]


def test_a_bad_csv_row_costs_only_itself(read, write):
    saved = 'id,text\n1,青禾公司生产水泵\n2,"open\n3,c\n4,too,many\n5,"e"\n6,'.encode() + b"\xff\n7,g"
    result = read(write("t.csv", saved))
    assert list(rows_of(result)) == ["1", "3", "5", "7"]
    assert [failure.split(":")[0] for failure in result.failures] == [f"t.csv, line {n}" for n in (3, 5, 7)]


def test_a_bad_json_row_costs_only_itself(read, write):
    lines = [
        '{"text": "cut',
        '{"text": "a"}',
        "",
        "[1]",
        '{"text": 5}',
        "{}",
        "[" * 100_000,
        '{"text": ["b", "c"]}',
    ]
    result = read(write("t.jsonl", "\n".join(lines)))
    assert rows_of(result) == {"row=2": "a", "row=7": "b\n\nc"}
    assert [failure.split(":")[0] for failure in result.failures] == [
        f"t.jsonl, line {n}" for n in (1, 4, 5, 6, 7)
    ]


def test_many_bad_rows_are_counted(read, write):
    result = read(write("t.jsonl", '{"text": "a"}\n' + "no\n" * 500))
    assert (len(result.failures), result.failures[-1]) == (21, "t.jsonl: 480 more rows could not be read.")


def test_a_row_past_the_limit_costs_only_itself(read, write, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROW", limits.MIB)
    result = read(write("t.jsonl", "".join(f'{{"text": "{"a" * n}"}}\n' for n in (1, 3 * limits.MIB, 2))))
    assert list(result.texts.values()) == ["a", "aa"]
    assert result.failures == ["t.jsonl, line 2: it is over 1 MiB. Mend or remove it."]


@pytest.mark.parametrize("suffix", [".jsonl", ".parquet"])
def test_nested_fields(read, table, suffix):
    row = {"page": {"body": "a", "key": 3}, "metadata": {"url": "https://example.org/"}}
    document = read(table(suffix, [row]), text="page.body", id="page.key").document
    assert (document.name, document.text, document.url) == (f"t{suffix}#3", "a", "https://example.org/")


def test_parquet_bytes_and_timestamps(read, table):
    document = read(
        table(".parquet", [{"text": "é".encode(), "date": datetime.datetime(2009, 10, 9, 8)}])
    ).document
    assert (document.text, document.date) == ("é", "2009-10-09")


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".jsonl.gz"])
def test_memory_does_not_grow_with_the_rows(table, suffix):
    def peak(count):
        sources = find_sources(
            [table(suffix, [{"id": f"{n:0900}", "text": "a" * 2000} for n in range(count)])], Report()
        )
        tracemalloc.start()
        assert sum(1 for _ in read_documents(sources, Report())) == count
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(3000) < 1.2 * peak(600)


def test_the_text_command_prints_rows_and_picks_one(run, table):
    path = table(".csv", [{"id": "a", "body": "One."}, {"id": "", "body": "Two."}])
    assert (
        run("text", path, "--text-field", "body").stdout
        == "==> t.csv#a <==\nOne.\n\n==> t.csv#row=2 <==\nTwo.\n\n"
    )
    assert [run("text", path, "--text-field", "body", "--row", row).stdout for row in ("a", 2)] == [
        "One.",
        "Two.",
    ]
    for options, message in (([], "--text-field"), (["--text-field", "body", "--row", "b"], "no row 'b'")):
        result = run("text", path, *options)
        assert (result.exit_code, message in result.stderr) == (1, True)


def test_a_cell_that_says_text_is_not_taken_for_the_header(read, write):
    (failure,) = read(
        write("t.csv", "id,type,body\n1,text,Norvik makes pumps.\n2,text,So does Telda.")
    ).failures
    assert "it has 'id', 'type', 'body'" in failure


def test_a_row_of_html_is_read_as_html_and_other_rows_as_they_are(read, table):
    texts = ["<h1>Pumps</h1><p>Norvik &amp; <b>Telda</b></p>", "Use <b> for bold."]
    result = read(table(".jsonl", [{"text": text} for text in texts]))
    assert list(result.texts.values()) == ["Pumps\n\nNorvik & Telda", texts[1]]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_row_keeps_its_group(read, table, suffix):
    assert read(table(suffix, [{"text": "a", "shop": 7}]), group="shop").document.group == "7"


@pytest.mark.parametrize(
    "content",
    [
        '{"name": "site", "scripts": {"text": "make"}}',
        '[\n{"file": "a.txt", "year": 2009},\n{"file": "b.txt"}\n]',
        '{\n"strict": true, // a comment\n}',
        *("[1, 2]", "[]", "{}", "null"),
    ],
)
def test_a_folders_json_that_holds_no_texts_is_skipped(read, write, tmp_path, content):
    write("metadata.json", content)
    result = read(tmp_path)
    assert (result.texts, result.failures) == ({}, [])
    assert "of JSON with no field 'text': metadata.json" in result.omissions


@pytest.mark.parametrize(
    ("content", "cause"),
    [('[\n{"Text": "Norvik makes', "is damaged"), (json.dumps([{"body": "word " * 99}]), "--text-field")],
)
def test_a_folders_json_whose_texts_cannot_be_read_is_a_failure(read, write, tmp_path, content, cause):
    write("news.json", content, "utf-16")
    assert cause in read(tmp_path).failures[0]


def test_json_that_is_named_must_hold_texts(read, write):
    assert "--text-field" in read(write("package.json", '{"name": "site"}')).failures[0]
