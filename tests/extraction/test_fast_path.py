"""The span models on ONNX Runtime."""

import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kgbuild
from kgbuild.evaluation.labels import read_labels
from kgbuild.extraction.dualoie.extractor import DualOIE
from kgbuild.extraction.dualoie.spans.graphs import GRAPHS, graphs_of
from kgbuild.extraction.dualoie.storage import load_model
from kgbuild.extraction.extractors import Extractors
from kgbuild.extraction.folders import SHIPPED

EXPORT = "kgbuild.extraction.dualoie.spans.export.export"


@pytest.fixture(scope="module", params=["en", "zh"])
def lang(request):
    return request.param


@pytest.fixture(scope="module")
def texts(root, lang):
    texts = [sentence.text for sentence in read_labels([root / f"examples/labels/{lang}.ndjson"], lang)[:60]]
    return [*texts, " ".join(texts[:12]), "a", " . "]


@pytest.fixture(scope="module")
def unrounded(lang, texts):
    """Without `tidy`, whose rounding would hide most differences in the last bits."""

    def extract(texts, threads):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("kgbuild.extraction.dualoie.extractor.tidy", tuple)
            return DualOIE(Extractors(device="cpu")[lang].model, threads).extract(texts)

    return extract, {text: extract([text], 1)[0] for text in texts}


@settings(max_examples=6)
@given(st.randoms(use_true_random=True), st.integers(2, 90), st.integers(1, 3))
def test_neither_batch_nor_threads_change_one_bit(unrounded, rng, size, threads):
    extract, alone = unrounded
    batch = rng.choices(list(alone), k=size)
    assert extract(batch, threads) == [alone[text] for text in batch]


def test_the_graphs_agree_with_the_torch_modules(lang, texts):
    fast, exact = Extractors(device="cpu")[lang], DualOIE(load_model(SHIPPED / lang))
    pairs = list(zip(fast.extract(texts), exact.extract(texts), strict=True))
    same = [pair for pair in pairs if list(map(str, pair[0])) == list(map(str, pair[1]))]
    gaps = [abs(a.confidence - b.confidence) for pair in same for a, b in zip(*pair, strict=True)]
    assert len(same) > 0.85 * len(pairs)
    assert sum(gaps) / len(gaps) < 0.01


def test_unsigned_weights_give_the_same_result(lang, texts, monkeypatch):
    """As on an x86 without VNNI."""
    usual = Extractors(device="cpu")[lang].extract(texts[:12])
    monkeypatch.setattr("kgbuild.extraction.dualoie.spans.runtime._saturates", lambda product: True)
    assert DualOIE.load(SHIPPED / lang, "cpu").extract(texts[:12]) == usual


def test_shipped_models_run_without_torch_and_leave_no_trace(tmp_path):
    """torch would mean an export. ONNX Runtime's telemetry would keep its queue in the home folder."""
    program = "import sys, kgbuild; print(*kgbuild.extract(sys.argv[1], device='cpu'), *sys.modules)"
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    printed = subprocess.check_output(
        [sys.executable, "-c", program, "Norvik makes pumps. 青禾公司生产水泵。"],
        env=environment | {"HOME": str(tmp_path), "PYTHONUTF8": "1"},
        encoding="utf-8",
    )
    assert printed.startswith("Norvik | makes | pumps 青禾公司 | 生产 | 水泵")
    assert not {"torch", "transformers"}.intersection(printed.split())
    assert not list(tmp_path.iterdir())


def test_graphs_hold_no_weights_and_no_paths(lang):
    with ZipFile(SHIPPED / lang / GRAPHS) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert len(content) < 1_000_000
    assert b".py" not in content


@pytest.mark.parametrize("fault", ["missing", "damaged", "another model's"])
def test_graphs_are_exported_once_for_a_folder_without_its_own(tmp_path, monkeypatch, fault):
    folder, right, exported = shutil.copytree(SHIPPED / "en", tmp_path / "en"), graphs_of(SHIPPED / "en"), []
    match fault:
        case "missing":
            (folder / GRAPHS).unlink()
        case "damaged":
            (folder / GRAPHS).write_bytes((folder / GRAPHS).read_bytes()[:9000])
        case _:
            shutil.copy(SHIPPED / "zh" / GRAPHS, folder)
    monkeypatch.setattr(EXPORT, lambda folder: exported.append(folder) or right)
    assert graphs_of(folder) == graphs_of(folder) == right
    assert exported == [folder]


def test_damaged_weights_are_named(tmp_path):
    folder = shutil.copytree(SHIPPED / "en", tmp_path / "en")
    shutil.copy(SHIPPED / "zh/model.safetensors", folder)
    with pytest.raises(kgbuild.KgbuildError, match="cannot be loaded"):
        kgbuild.extract("Norvik makes pumps.", models=folder)
