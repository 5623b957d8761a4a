import gzip
import json
import os
import random
import threading
import tracemalloc
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgbuild.documents import formats, limits

SAVED = {
    "a.txt": "{}",
    "a.md": "{}\n",
    "a.html": "<html><body><p>{}</p></body></html>",
    "a.csv": "id,text\r\n1,{}\r\n",
    "a.tsv": "text\tid\n{}\t1",
    "a.jsonl": '{{"text": "{}"}}\n',
}


@pytest.mark.parametrize("name", [*SAVED, "a.jsonl.gz", "A.TXT.GZ"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            ("Renée opened a café.", e)
            for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")
        ),
        ("Lyon lies on the Rhône.", "cp1252"),
        ("It cost £5 – or “about” €6.", "cp1252"),
        ("café “x”", "cp1252"),
        *(("Norvik’s owner said “no”.", e) for e in ("gb18030", "big5", "cp949", "cp1252")),
        ("Type ~{ or +AGE- here.", "ascii"),
        ("青禾公司生产水泵。", "gb18030"),
        ("😀𠮷田创办了青禾公司。", "utf-16"),
        ("王敏創辦了青禾公司。", "big5"),
        ("한빛전자는 펌프를 만든다.", "cp949"),
        pytest.param("plain words " * 30_000 + "in a café", "cp1252", id="late-accent"),
    ],
)
def test_every_common_encoding_gives_the_same_text(read, write, name, text, encoding):
    data = SAVED[name.lower().removesuffix(".gz")].format(text).encode(encoding)
    assert (
        read(write(name, gzip.compress(data) if name.lower().endswith(".gz") else data)).document.text == text
    )


def test_text_is_nfc_with_plain_line_ends_and_fit_for_xml(read, write):
    saved = unicodedata.normalize("NFD", "\ufeff한빛 café\r\nsecond\x0cpage\rend")
    assert read(write("a.txt", saved)).texts == {"a.txt": "한빛 café\nsecond page\nend"}


def test_one_bad_byte_does_not_turn_utf8_into_another_encoding(read, write):
    (failure,) = read(write("a.txt", "青禾公司生产水泵。".encode() * 9 + b"\xff.")).failures
    assert failure.startswith("a.txt is damaged: byte 243 is not utf-8")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("image.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "is not text (image/png)"),
        ("image.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "is not text (image/png)"),
        ("cut.txt.gz", gzip.compress(b"Norvik makes pumps.")[:-9], "is damaged"),
        ("a.pdf", b"%PDF-1.4", "is damaged"),
        ("a.docx", b"PK\x03\x04", "is damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "is encrypted"),
        ("a.hwpx", b"text", "is damaged"),
        ("a.hwp", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .hwpx"),
        ("a.parquet", b"PAR1", "is damaged"),
        ("a.doc", b"x", "Save it as .docx"),
        ("a.XLSX", b"x", "Save it as .csv"),
        ("a.tar.gz", b"x", "Unpack it"),
        ("a.xml", b"<a>Text</a>", "name it to read it as plain text"),
    ],
)
def test_an_unreadable_document_is_named_with_its_cause(read, write, tmp_path, name, content, cause):
    write("good.txt", "fine")
    write(name, content)
    result = read(tmp_path)
    (failure,) = result.failures
    assert result.texts == {"good.txt": "fine"}
    assert failure.startswith(name) and cause in failure and str(tmp_path) not in failure
    assert result.report.files_done == 1


def test_what_is_no_document_is_skipped_unless_it_is_named(read, write, tmp_path):
    write("logo.png", b"\x89PNG")
    script = write("run.py", "print()")
    result = read(tmp_path)
    assert (result.texts, result.failures) == ({}, [])
    assert "logo.png, run.py" in result.omissions
    assert read(script).texts == {"run.py": "print()"}


@pytest.mark.parametrize("suffix", formats.readers())
def test_an_empty_file_is_no_failure(read, write, suffix):
    assert read(write(f"a{suffix}", "")).document.text == ""


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([".md", ".html"]), st.text('<>/p a="\n#*|-[]()&;`中\0\ud7ff', max_size=40))
def test_any_markup_is_read(read, write, suffix, text):
    assert not read(write(f"a{suffix}", f"\ufeff{text} " + "word " * 40)).failures


def test_a_pipe_that_is_named_is_read(read, tmp_path):
    os.mkfifo(pipe := tmp_path / "a.csv")
    threading.Thread(target=pipe.write_bytes, args=[gzip.compress(b"text\nhello")]).start()
    assert read(pipe).document.text == "hello"


@pytest.mark.parametrize("name", ["big.txt", "big.txt.gz", "big.html"])
def test_a_document_past_the_limit_is_refused(read, write, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_MARKUP" if name.endswith("html") else "MAX_BYTES", limits.MIB)
    data = random.Random(0).randbytes(limits.MIB // 2 + 1).hex().encode()
    (failure,) = read(write(name, gzip.compress(data) if name.endswith("gz") else data)).failures
    assert failure == f"{name} is over 1 MiB. Split it into smaller files."


@pytest.mark.parametrize("name", ["bomb.txt.gz", "bomb.jsonl.gz"])
@pytest.mark.parametrize("members", [1, 40], ids=["one member", "many"])
def test_a_gzip_bomb_is_refused_before_its_first_row(read, write, name, members):
    line = json.dumps({"text": "Norvik makes pumps."}).encode() + b"\n"
    bomb = write(name, gzip.compress(line * (1_600_000 // members), 6) * members * 10)
    tracemalloc.start()
    result = read(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (result.texts, peak < 100 * limits.MIB) == ({}, True)
    assert result.failures[0].startswith(f"{name} unpacks to over 200 times its size")
