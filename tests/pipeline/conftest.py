import itertools
import time

import pytest

import kgbuild

FIRMS = ["Norvik", "Telda", "Orsa", "Brenna", "Kolvik", "Salto", "Ardent", "Velmar", "Quill", "Hestia"]
GOODS = ["pumps", "valves", "cables", "boats", "lamps", "ovens", "chairs", "tyres", "drills", "nets"]
TOWNS = ["Bergen", "Lima", "Porto", "Osaka", "Quito", "Perth", "Turin", "Cork", "Pune", "Graz"]


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """2,000 different sentences: enough for several processes, and for a kill to land half-way."""
    folder = tmp_path_factory.mktemp("corpus")
    sentences = [
        f"{firm} {verb} {goods} in {town}."
        for firm, verb, goods, town in itertools.product(FIRMS, ("makes", "sold"), GOODS, TOWNS)
    ]
    for number in range(40):
        (folder / f"{number:02}.txt").write_text(" ".join(sentences[number::40]))
    return folder


@pytest.fixture(scope="session")
def fresh(corpus, tmp_path_factory):
    """The corpus's graph, from one process and no cache."""
    path = tmp_path_factory.mktemp("fresh") / "graph.nq"
    kgbuild.ingest(corpus, path, cache=False, workers=1)
    return path.read_bytes()


@pytest.fixture(scope="session")
def few(corpus, tmp_path_factory):
    """Files with 300 sentences, which make two batches, and their graph."""
    files, path = sorted(corpus.iterdir())[:6], tmp_path_factory.mktemp("few") / "graph.nq"
    kgbuild.ingest(files, path, cache=False)
    return files, path.read_bytes()


@pytest.fixture
def wait_until():
    def wait_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait_until
