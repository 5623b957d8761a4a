from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import kgbuild
from kgbuild.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(
            "the training and benchmark data, which is not in the repository, is not in ../shared/data"
        )
    return folder


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *args, stdin=None: CliRunner().invoke(
        main, list(map(str, args)), stdin, catch_exceptions=False
    )


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture(scope="session")
def awkward_folder(tmp_path_factory):
    """Text that breaks IRIs, literals and XML."""
    folder = tmp_path_factory.mktemp("awkward")
    (folder / "names #1.txt").write_text(
        'Tom "Ace" Reyes founded 100% Juice (Asia) Ltd. He teaches C#, Java and C.\n\n'
        'The tool saves its log in C:\\new\\table\x0c as """quoted""" text <b> & more.\n\n'
        "青禾公司在成都生产水泵。\n\n한빛전자는 2009년에 공장을 세웠다😀.",
        encoding="utf-8",
    )
    return folder


@pytest.fixture(scope="session")
def examples_graph(tmp_path_factory):
    path = tmp_path_factory.mktemp("examples") / "graph.ttl"
    kgbuild.ingest(ROOT / "examples", path)
    return path
