"""The same text gives the same statements in every format, with offsets that `kgbuild text` bears out."""

import csv
import html
import json
import textwrap
import unicodedata

import docx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hwpx import HwpxDocument

PARAGRAPHS = [
    "A heading with no full stop",
    textwrap.fill(
        "The committee, which had met in private for most of the winter, awarded Ada Lind a prize.", 72
    ),
    "😀𠮷田创办了青禾公司。",
    unicodedata.normalize("NFD", "한빛전자는 공장을 세웠다😀."),
    " ",
    "\u3000",
    "Norvik supplies " + ", ".join(f"Plant {n}" for n in range(2000)) + ".",
    "Lyon lies on the Rhône.",
]
TEXT = "\r\n\r\n".join(PARAGRAPHS)


def save(path):
    if path.suffix in (".docx", ".hwpx"):
        document = docx.Document() if path.suffix == ".docx" else HwpxDocument.new()
        for paragraph in PARAGRAPHS:
            document.add_paragraph(paragraph)
        (document.save if path.suffix == ".docx" else document.save_to_path)(path)
    elif path.suffix == ".parquet":
        pq.write_table(pa.table({"text": [TEXT]}), path)
    else:
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            if path.suffix == ".csv":
                csv.writer(file).writerows([["text"], [TEXT]])
            elif path.suffix == ".html":
                file.writelines(f"<p>{html.escape(paragraph)}\r\n" for paragraph in PARAGRAPHS)
            else:
                file.write(json.dumps({"text": TEXT}) if path.suffix == ".jsonl" else TEXT)


def extracted(run, path):
    result = run("extract", path)
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr


def triples(records):
    statements = (statement for record in records for statement in record["statements"])
    return [[(s[role] or {}).get("text") for role in ("subject", "predicate", "object")] for s in statements]


@pytest.mark.parametrize("suffix", [".md", ".html", ".docx", ".hwpx", ".jsonl", ".csv", ".parquet"])
def test_a_format_gives_the_statements_of_plain_text(run, tmp_path, suffix):
    save(plain := tmp_path / "a.txt")
    save(path := tmp_path / f"a{suffix}")
    records, summary = extracted(run, path)
    assert len(records) == 5 and triples(records) == triples(extracted(run, plain)[0])
    assert {"Lyon", "한빛전자"} <= {subject for subject, _, _ in triples(records)}
    assert f"1 sentence of over 3,000 characters: {path.name}" in summary
    text = run("text", path, *(["--row", 1] if "#" in records[0]["document"] else [])).stdout
    assert all(text.startswith(record["text"], record["start"]) for record in records)


def test_a_word_cut_at_a_line_end_of_plain_text_is_extracted_whole(run, write):
    records, _ = extracted(run, write("a.txt", "Norvik manu-\nfactures pumps."))
    assert triples(records) == [["Norvik", "manufactures", "pumps"]]
    assert records[0]["statements"][0]["object"]["pieces"] == [[22, 27]]
