from pathlib import Path

import pytest
from filelock import FileLock

from kgbuild import KgbuildError
from kgbuild.publishing.site import publish


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def other(write_graph):
    return write_graph([("en", "Mira paints boats.", ("Mira", "paints", "boats"))])


@pytest.fixture
def site(write_graph, news, tmp_path):
    publish(write_graph(news), tmp_path / "kg")
    return tmp_path / "kg"


def test_republishing_removes_stale_pages_and_keeps_the_users_files(site, other, write, tmp_path):
    mine = [write("kg/CNAME", "data.example.org"), write("kg/.git/HEAD", "ref")]
    write("kg/.kgbuild-draft/new/left-by-a-killed-run", "")
    publish(other, site)
    publish(other, tmp_path / "fresh")
    extra = {p.relative_to(site) for p in site.rglob("*")} ^ {
        p.relative_to(tmp_path / "fresh") for p in (tmp_path / "fresh").rglob("*")
    }
    assert extra == {Path("CNAME"), Path(".git"), Path(".git/HEAD")}
    assert [file.read_text() for file in mine] == ["data.example.org", "ref"]


def test_a_folder_that_is_no_site_is_left_alone(other, write, tmp_path):
    write("home/index.html", "mine")
    before = contents(tmp_path)
    with pytest.raises(KgbuildError, match="no kgbuild site"):
        publish(other, tmp_path / "home")
    assert contents(tmp_path) == before


def test_the_users_entry_is_not_overwritten(other, write_graph, news, write, tmp_path):
    publish(other, tmp_path / "kg")
    write("kg/class/notes.txt", "mine")
    before = contents(tmp_path)
    with pytest.raises(KgbuildError, match="in the way"):
        publish(write_graph(news), tmp_path / "kg")
    assert contents(tmp_path) == before


def test_a_marker_cannot_name_files_outside_the_site(site, other, write):
    outside = write("keep.txt", "mine")
    marker = site / ".kgbuild-site"
    marker.write_text(marker.read_text().replace('["', '["../keep.txt", "'))
    publish(other, site)
    assert outside.read_text() == "mine"


def test_a_broken_graph_leaves_the_older_site_whole(site, other):
    before = contents(site)
    other.write_bytes(other.read_bytes() + b"<cut")
    with pytest.raises(KgbuildError, match="cannot be read"):
        publish(other, site)
    assert contents(site) == before


def test_a_failed_swap_is_undone(site, other, monkeypatch):
    before, replace = contents(site), Path.replace

    def failing(source, target):
        if source.parts[-2:] == ("new", "resource"):
            raise OSError(28, "No space left on device")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(KgbuildError, match="No space"):
        publish(other, site)
    assert contents(site) == before


def test_a_sites_own_dump_is_not_replaced(site):
    with pytest.raises(KgbuildError, match="part of the site"):
        publish(site / "dumps/graph.nt.gz", site, without_text=True)


def test_one_run_at_a_time(site, other):
    with FileLock(site / ".kgbuild-lock"), pytest.raises(KgbuildError, match="another run"):
        publish(other, site)
