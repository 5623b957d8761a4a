"""A store folder is the user's data."""

import subprocess
import sys
import threading

import pyoxigraph
import pytest

from kgbuild import KgbuildError
from kgbuild.stores.folders import INCOMING, NAME_INDEX, clone, store_files
from kgbuild.stores.loading.load import load
from kgbuild.stores.searching import find_nodes
from kgbuild.stores.targets import open_target, query

NAMED = '<urn:kg:resource/{0}> <http://www.w3.org/2000/01/rdf-schema#label> "{0}"@en .'


def size(target):
    return len(query(target, "SELECT * { ?s ?p ?o }"))


@pytest.fixture
def path(tmp_path, document):
    load(document("a.txt", 1), tmp_path / "store")
    return tmp_path / "store"


def test_it_is_a_plain_oxigraph_database_in_both_directions(path, write):
    assert len(pyoxigraph.Store.read_only(str(path))) == 4
    foreign = pyoxigraph.Store(path.with_name("foreign"))
    foreign.load(NAMED.format("McKay"), pyoxigraph.RdfFormat.N_TRIPLES)
    del foreign
    assert find_nodes(open_target(path.with_name("foreign")), "mckay")
    load(write("more.nt", NAMED.format("DeWitt")), path.with_name("foreign"))
    assert all(find_nodes(open_target(path.with_name("foreign")), name) for name in ("mckay", "dewitt"))


def test_a_folder_that_is_no_store_is_left_alone(write, document, tmp_path):
    notes = write("papers/notes.txt", "mine")
    for destination in (notes.parent, notes):
        with pytest.raises(KgbuildError, match="is not a store"):
            load(document("a.txt", 1), destination, replace=True)
    with pytest.raises(KgbuildError, match="neither a store nor"):
        open_target(notes.parent)
    assert [file.name for file in notes.parent.iterdir()] == ["notes.txt"]


def test_the_users_files_permissions_and_links_stay(path, write, document, tmp_path):
    write("store/notes/LOG", "mine")
    path.chmod(0o700)
    (tmp_path / "link").symlink_to(path)
    load(document("a.txt", 2, 9), tmp_path / "link", replace=True)
    assert (path / "notes/LOG").read_text() == "mine"
    assert (path.stat().st_mode & 0o777, size(path), (tmp_path / "link").is_symlink()) == (0o700, 10, True)
    assert not [*tmp_path.glob(".*"), *path.glob(".*")]


def test_during_a_load_readers_see_the_old_graph_and_writers_are_refused(path, document):
    seen = []

    def look(step, done, total):
        if step == "Checking":
            seen.append(size(path))
            with pytest.raises(KgbuildError, match="Another program is writing"):
                load(document("c.txt", 3), path)

    load(document("b.txt", 2), path, progress=look)
    assert (seen, size(path)) == ([4], 8)


def test_a_store_that_a_server_has_open_is_not_loaded_into(empty_oxigraph, tmp_path, document):
    with pytest.raises(KgbuildError, match="Another program is writing"):
        load(document("a.txt", 1), tmp_path / "data")


@pytest.mark.parametrize("other_graphs", [[], ["urn:other"]])
def test_an_open_target_follows_loads_and_never_sees_a_part(path, document, write, other_graphs):
    for graph in other_graphs:
        load(write("other.nt", NAMED.format("McKay")), path, graph=graph)
    versions = [document("a.txt", version, 3 + version % 2 * 96) for version in range(2, 6)]
    loader = threading.Thread(target=lambda: [load(version, path, replace=True) for version in versions])
    target, sizes = open_target(path), set()
    loader.start()
    while loader.is_alive():
        sizes |= {size(target), size(path)}
    assert sizes <= {4 + len(other_graphs), 100 + len(other_graphs)}
    assert size(target) == 100 + len(other_graphs)


def test_names_follow_loads(path, write):
    target = open_target(path)
    for name in ("McKay", "DeWitt"):
        load(write("g.nt", NAMED.format(name)), path, replace=True)
        assert [node.label for node in find_nodes(target, "mckay") + find_nodes(target, "dewitt")] == [name]


def test_a_killed_load_changes_nothing(path, document):
    script = (
        "import os, sys; from kgbuild.stores.loading.load import load\n"
        "load(*sys.argv[1:], replace=True, progress=lambda step, *_: step == 'Checking' and os._exit(9))"
    )
    new = document("a.txt", 2, 9)
    assert subprocess.run([sys.executable, "-c", script, new, path]).returncode == 9
    assert size(path) == 4
    load(new, path, replace=True)
    assert size(path) == 10
    assert not list(path.parent.rglob(".*"))


@pytest.mark.parametrize("removed", [0, 1, 5, None])
def test_a_load_killed_while_it_exchanges_the_files_loses_nothing(path, document, tmp_path, removed):
    load(document("a.txt", 3, 9), tmp_path / "new")
    clone(tmp_path / "new", path / INCOMING)
    for file in store_files(path)[:removed]:
        file.unlink()
    assert size(path) == 10
    assert load(document("b.txt", 2), path).after == len(pyoxigraph.Store.read_only(str(path))) == 14


def test_a_load_writes_nothing_outside_its_folder(document, write, tmp_path, monkeypatch):
    """So the folder may be a mount point, the working folder, or in a read-only one."""
    graphs, mine = [document("a.txt", version) for version in (1, 2)], tmp_path / "disk"
    write("disk/lost+found/x", "")
    monkeypatch.chdir(mine)
    before = tmp_path.stat().st_mtime_ns, mine.stat().st_ino
    for graph in graphs:
        load(graph, ".", replace=True)
        assert size(".") == 4
    assert (tmp_path.stat().st_mtime_ns, mine.stat().st_ino) == before


def test_a_disk_without_hard_links(path, document, monkeypatch):
    def refuse(link, target):
        raise PermissionError

    monkeypatch.setattr(type(path), "hardlink_to", refuse)
    load(document("b.txt", 2), path)
    assert len(pyoxigraph.Store.read_only(str(path))) == 8


def test_damage_is_named(path):
    (path / NAME_INDEX).write_text("not an index" * 100)
    with pytest.raises(KgbuildError, match="index of names is damaged"):
        find_nodes(open_target(path), "x")
    next(path.glob("MANIFEST-*")).write_text("nor a manifest")
    with pytest.raises(KgbuildError, match="cannot be opened"):
        size(path)
