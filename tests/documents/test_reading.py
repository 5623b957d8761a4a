import io
import os
import unicodedata

import pytest

from kgbuild import KgbuildError, Report
from kgbuild.documents import plain_text
from kgbuild.documents.finding import find_sources
from kgbuild.documents.reading import read_documents


def read(*paths):
    report = Report()
    return {d.name: d.text for d in read_documents(find_sources(paths, report), report)}, report


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            ("Renée opened a café.", e)
            for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")
        ),
        ("Lyon lies on the Rhône.", "cp1252"),
        ("It cost £5 – or “about” €6.", "cp1252"),
        ("Type ~{ or +AGE- here.", "ascii"),
        ("青禾公司生产水泵。", "gb18030"),
        ("王敏創辦了青禾公司。", "big5"),
        ("한빛전자는 펌프를 만든다.", "cp949"),
        pytest.param("plain words " * 30_000 + "in a café", "utf-8", id="late-accent"),
    ],
)
def test_every_common_encoding_gives_the_same_text(write, text, encoding):
    assert read(write("a.txt", text, encoding))[0] == {"a.txt": text}


def test_text_is_nfc_with_plain_line_ends_and_fit_for_xml(write):
    saved = unicodedata.normalize("NFD", "\ufeff한빛 café\r\nsecond\x0cpage\rend")
    assert read(write("a.txt", saved))[0] == {"a.txt": "한빛 café\nsecond page\nend"}


def test_names_are_paths_below_the_folder(write, tmp_path):
    write("one/people/A.TXT", "a")
    write("two/b.txt", "b")
    assert list(read(tmp_path / "one")[0]) == ["people/A.TXT"]
    assert list(read(tmp_path / "one", tmp_path / "two")[0]) == ["one/people/A.TXT", "two/b.txt"]


def test_equal_names_are_told_apart(write, tmp_path):
    files = [write("2023/news/a.txt", "old"), write("2024/news/a.txt", "new")]
    expected = {"2023/news/a.txt": "old", "2024/news/a.txt": "new"}
    assert read(*files)[0] == expected
    assert read(*(file.parent for file in files))[0] == expected


def test_a_file_is_read_once_and_link_loops_and_hidden_files_not_at_all(write, tmp_path):
    file = write("c/a.txt", "a")
    write("c/.git/b.txt", "b")
    write("c/._a.txt", "b")
    (tmp_path / "c/loop").symlink_to(tmp_path / "c")
    (tmp_path / "c/z.txt").symlink_to(file)
    os.mkfifo(tmp_path / "c/pipe.txt")
    texts, report = read(tmp_path / "c", file)
    assert texts == {"a.txt": "a"}
    assert "pipe.txt" in next(report.omissions())


def test_a_file_name_that_is_not_utf8_still_makes_a_name(write, tmp_path):
    write(os.fsdecode(b"caf\xe9.txt"), "a")
    assert list(read(tmp_path)[0]) == ["caf\\xe9.txt"]


def test_unreadable_documents_are_named_and_the_rest_is_read(write, tmp_path):
    write("good.txt", "fine")
    write("image.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    write("paper.pdf", b"%PDF-1.4")
    write("logo.png", b"\x89PNG")
    texts, report = read(tmp_path)
    assert texts == {"good.txt": "fine"}
    assert [failure.split()[0] for failure in report.failures] == ["image.txt", "paper.pdf:"]
    assert "logo.png" in next(report.omissions())


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(plain_text, "MAX_BYTES", 100)
    with pytest.raises(KgbuildError, match=r"big\.txt is over .* Split it"):
        plain_text.read_text(io.BytesIO(b"a" * 101), "big.txt")
