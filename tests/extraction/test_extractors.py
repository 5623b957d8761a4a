import pickle
import shutil
import subprocess
import sys

import pytest

from kgbuild import KgbuildError
from kgbuild.extraction.extractors import Extractors
from kgbuild.extraction.folders import SHIPPED


def test_a_fingerprint_follows_the_model_and_its_tagger(tmp_path):
    shipped = Extractors()
    copy = shutil.copytree(SHIPPED / "ko", tmp_path / "ko")
    assert Extractors([copy], threads=1).fingerprint("ko") == shipped.fingerprint("ko")
    assert Extractors(tagger="okt").fingerprint("ko") != shipped.fingerprint("ko")
    assert Extractors(tagger="okt").fingerprint("en") == shipped.fingerprint("en")
    changed = shutil.copytree(copy, tmp_path / "changed")
    weights = changed / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + b"else")
    assert Extractors([changed]).fingerprint("ko") != shipped.fingerprint("ko")


def test_a_fingerprint_imports_nothing_heavy():
    program = (
        "import sys; from kgbuild.extraction.extractors import Extractors; e = Extractors(device='cpu');"
        "e.fingerprint('en'), e.fingerprint('ko'), e.on_gpu; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"torch", "numpy", "onnxruntime", "kiwipiepy"}.intersection(modules)


def test_extractors_go_to_another_process_without_their_models():
    extractors = Extractors(threads=1)
    found = extractors["ko"].extract(["한빛전자는 공장을 세웠다."])
    sent = pickle.dumps(extractors)
    assert len(sent) < 2000
    assert pickle.loads(sent)["ko"].extract(["한빛전자는 공장을 세웠다."]) == found


@pytest.mark.parametrize(("device", "message"), [("gpu", "Unknown device"), ("cuda:99", "finds no device")])
def test_a_wrong_device_is_named(device, message):
    with pytest.raises(KgbuildError, match=message):
        Extractors(device=device)["en"]
