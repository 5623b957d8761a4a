import functools
import http.server
import os
import pickle
import threading
import zipfile

import pytest

from kgbuild import KgbuildError, Report
from kgbuild.documents.finding import find_sources
from kgbuild.documents.reading import read_documents


def test_names_are_paths_below_the_folder(read, write, tmp_path):
    write("one/people/A.TXT", "a")
    write("two/b.txt", "b")
    assert list(read(tmp_path / "one").texts) == ["people/A.TXT"]
    assert list(read(tmp_path / "one", tmp_path / "two").texts) == ["one/people/A.TXT", "two/b.txt"]


def test_equal_names_are_told_apart(read, write):
    files = [write("2023/news/a.txt", "old"), write("2024/news/a.txt", "new")]
    expected = {"2023/news/a.txt": "old", "2024/news/a.txt": "new"}
    assert read(*files).texts == expected
    assert read(*(file.parent for file in files)).texts == expected


def test_names_that_differ_only_in_their_unicode_form_are_told_apart(read, write, tmp_path):
    write("c/caf\u00e9.txt", "one")
    write("c/cafe\u0301.txt", "two")
    assert read(tmp_path / "c").texts == {"café.txt": "two", "café (2).txt": "one"}


def test_a_file_is_read_once_and_link_loops_and_hidden_files_not_at_all(read, write, tmp_path):
    file = write("c/a.txt", "a")
    for hidden in (".git/b.txt", "._a.txt", "~$draft.docx", "__MACOSX/a.txt"):
        write(f"c/{hidden}", "b")
    (tmp_path / "c/loop").symlink_to(tmp_path / "c")
    (tmp_path / "c/self.txt").symlink_to(tmp_path / "c/self.txt")
    (tmp_path / "c/z.txt").symlink_to(file)
    os.mkfifo(tmp_path / "c/pipe.txt")
    result = read(tmp_path / "c", file)
    assert (result.texts, result.failures) == ({"a.txt": "a"}, [])
    assert "pipe.txt" in result.omissions


def test_a_link_upwards_does_not_bring_in_what_lies_beside_the_corpus(read, write, tmp_path):
    write("c/deep/a.txt", "a")
    write("private.txt", "b")
    write("other/linked/c.txt", "c")
    write("other/private.txt", "d")
    for link, target in (("c/deep/up", "../.."), ("c/linked", "../other/linked"), ("other/linked/up", "..")):
        (tmp_path / link).symlink_to(target)
    assert read(tmp_path / "c").texts == {"deep/a.txt": "a", "linked/c.txt": "c"}


def test_a_file_name_that_is_not_utf8_still_makes_a_name(read, write, tmp_path):
    write(os.fsdecode(b"caf\xe9.txt"), "a")
    assert list(read(tmp_path).texts) == ["caf\\xe9.txt"]


def test_excluded_files_and_folders_are_not_found(write, tmp_path):
    write("c/a.txt", "a")
    outputs = [write("c/report.txt", "b"), write("c/shards/0.txt", "b").parent]
    assert [source.name for source in find_sources([tmp_path / "c"], Report(), outputs)] == ["a.txt"]


def test_kgbuilds_own_output_is_not_read_and_is_no_failure(run, read, write, tmp_path):
    write("c/a.txt", "한빛전자는 펌프를 만든다.")
    write("c/records.jsonl", run("extract", "c").stdout)
    for graph in ("g.ttl", "g.nq.gz", "g.xml", "g.jsonld"):
        assert run("ingest", "c", "--out", f"c/{graph}", "--report", "c/report.json").exit_code == 0
    write("c/site/.kgbuild-site", "")
    write("c/site/resource/a.html", "<p>Norvik makes pumps.")
    result = read(tmp_path / "c")
    assert (list(result.texts), result.failures) == (["a.txt"], [])


def test_the_examples_give_their_texts_only(read, root):
    result = read(root / "examples")
    assert ({name[-4:] for name in result.texts}, result.failures) == ({".txt"}, [])


@pytest.fixture
def archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        for name in ("c/a.txt", "c/deep/b.txt", "c/.git/c.txt", "c/site/.kgbuild-site", "c/site/d.txt"):
            archive.writestr(name, name)
    return tmp_path / "c.zip"


@pytest.mark.parametrize(
    ("inner", "expected"),
    [
        ("c", {"a.txt": "c/a.txt", "deep/b.txt": "c/deep/b.txt"}),
        ("c/deep/b.txt", {"b.txt": "c/deep/b.txt"}),
        ("c/*.txt", {"a.txt": "c/a.txt"}),
        ("", {"c/a.txt": "c/a.txt", "c/deep/b.txt": "c/deep/b.txt"}),
    ],
)
def test_a_url_is_named_like_a_folder_and_its_sources_can_be_pickled(archive, inner, expected):
    sources = pickle.loads(pickle.dumps(find_sources([f"zip://{inner}::{archive}"], Report())))
    assert {d.name: d.text for d in read_documents(sources, Report())} == expected


def test_a_file_url_is_a_local_path(write, tmp_path):
    write("c d/a.txt", "a")
    out = write("c d/out.txt", "b")
    for url in (f"file://{tmp_path}/c d", (tmp_path / "c d").as_uri()):
        assert [source.name for source in find_sources([url], Report(), [out])] == ["a.txt"]


@pytest.fixture
def server(tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://ada:hunter2@127.0.0.1:{server.server_port}"
        server.shutdown()


def test_credentials_reach_no_name_and_no_message(read, write, server):
    write("a b.csv", "text\nNorvik makes pumps.")
    write("page/index.html", "<!DOCTYPE html><p>Telda makes <a href='x.html'>valves</a>.")
    result = read(f"{server}/a%20b.csv?token=hunter2", f"{server}/page/")
    assert result.texts == {"a b.csv#row=1": "Norvik makes pumps.", "page": "Telda makes valves."}
    assert "hunter2" not in repr(find_sources([f"{server}/a%20b.csv"], Report()))
    with pytest.raises(KgbuildError, match=r"missing\.txt cannot be read: No such file") as fault:
        read(f"{server}/missing.txt?token=hunter2")
    assert "hunter2" not in str(fault.value)


@pytest.mark.parametrize(("url", "cause"), [("nowhere://a", "not known"), ("memory://none", "No such file")])
def test_a_bad_url_is_named_with_its_cause(read, url, cause):
    with pytest.raises(KgbuildError, match=f"{url} cannot be read: .*{cause}"):
        read(url)
