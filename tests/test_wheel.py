import os
import subprocess
import sys
import zipfile


def test_the_wheel_is_whole_and_small(root, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=root, check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 100_000_000
    zipfile.ZipFile(wheel).extractall(tmp_path)

    def run(*args):
        wheel_first = {**os.environ, "PYTHONPATH": str(tmp_path)}
        return subprocess.check_output(
            [sys.executable, *args], cwd=tmp_path, env=wheel_first, encoding="utf-8"
        )

    assert run("-c", "import kgbuild; print(kgbuild.__file__)").startswith(str(tmp_path))
    assert run("-m", "kgbuild", "ontology", "--shapes") == (root / "ontologies/shapes.ttl").read_text()
    run("-m", "kgbuild", "ingest", root / "examples", "--out", "graph.nt")
    graph = (tmp_path / "graph.nt").read_text(encoding="utf-8")
    assert all(f"/resource/{name}>" in graph for name in ("Marie_Curie", "屠呦呦", "세종"))
