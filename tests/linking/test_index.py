from concurrent.futures import ThreadPoolExecutor

import pytest

from kgbuild.core.errors import KgbuildError
from kgbuild.linking import index, linker

DBR = "http://dbpedia.org/resource/"
TEXT = "Ann | visited | Oslo"


@pytest.fixture
def table(write):
    return write("names.csv", f"Oslo,{DBR}A")


def built(folder):
    (path,) = folder.glob("*.sqlite")
    return path, path.stat().st_mtime_ns


def test_an_index_is_built_once_and_again_when_its_source_changes(link, table, tmp_path):
    link([table], cache=tmp_path)
    first = built(tmp_path)
    assert link([table], TEXT, cache=tmp_path) == [("Oslo", "A")]
    assert built(tmp_path) == first
    table.write_text(f"Oslo,{DBR}B")
    assert link([table], TEXT, cache=tmp_path) == [("Oslo", "B")]
    assert built(tmp_path) != first


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:5000], lambda data: data.replace(b"/A", b"/Z")]
)
def test_a_damaged_index_is_rebuilt(link, table, tmp_path, damage):
    link([table], cache=tmp_path)
    path, _ = built(tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    assert link([table], TEXT, cache=tmp_path) == [("Oslo", "A")]


def test_another_version_is_replaced(link, table, tmp_path, monkeypatch):
    link([table], cache=tmp_path)
    monkeypatch.setattr(index, "VERSION", 99)
    assert link([table], TEXT, cache=tmp_path) == [("Oslo", "A")]
    assert "-v99-" in built(tmp_path)[0].name


def test_runs_at_the_same_time_share_an_index(link, table, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: link([table], TEXT, cache=tmp_path), range(4)))
    assert found == [[("Oslo", "A")]] * 4


def test_a_large_source_is_indexed_for_all_outputs(link, table, tmp_path, monkeypatch):
    monkeypatch.setattr(linker, "SHARED_INDEX_BYTES", 10)
    monkeypatch.setattr(linker, "user_cache_path", lambda name: tmp_path / name)
    link([table])
    assert not (tmp_path / "kgbuild").exists()
    link([table], cache=tmp_path / "one")
    first = built(tmp_path / "kgbuild/links")
    link([table], cache=tmp_path / "two")
    assert built(tmp_path / "kgbuild/links") == first


def test_a_cache_that_cannot_be_written_is_named(link, table):
    with pytest.raises(KgbuildError, match="cannot be indexed in"):
        link([table], cache=table / "cache")
