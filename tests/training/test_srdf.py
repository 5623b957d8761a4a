import gzip
import json

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

import kgbuild
from kgbuild.extraction.srdf.extractor import preprocess
from kgbuild.extraction.srdf.features import Features
from kgbuild.training.srdf.treebanks import read_treebank, treebank_frames
from kgbuild.training.srdf.trees import export_boosted, fit_tree


@pytest.mark.parametrize("classes", [2, 4])
def test_stored_boosted_trees_predict_as_scikit_learn_does(classes):
    rng = np.random.default_rng(0)
    rows = rng.integers(0, 40, (3000, 5), dtype=np.uint8) * 3
    labels = (rows[:, 0] % 7 + rows[:, 1] % 5 + rows[:, 3] // 30) % classes
    fitted = HistGradientBoostingClassifier(max_iter=8, categorical_features=[0, 1]).fit(rows, labels)
    unseen = rng.integers(0, 255, (700, 5), dtype=np.uint8)
    for each in (rows, unseen):
        assert export_boosted(fitted).probabilities(each) == pytest.approx(
            fitted.predict_proba(each), abs=1e-5
        )


def test_a_stored_tree_keeps_what_it_learned():
    rows = np.random.default_rng(0).integers(0, 9, (500, 2), dtype=np.uint8)
    labels = (rows[:, 0] == 4) * 1 + (rows[:, 1] > 6)
    assert (fit_tree(Features(rows, 1), labels, 0).scores(rows).argmax(axis=1) == labels).all()


def test_raw_text_alone_gives_the_papers_model(run, write, root):
    texts = (path.read_text(encoding="utf-8") for path in (root / "examples/ko").iterdir())
    lines = [json.dumps({"text": s.text}) for text in texts for s in kgbuild.extract_sentences(text)]
    write("raw.jsonl", "\n".join(lines))
    assert run("train", "raw.jsonl", "--lang", "ko", "--dev", "raw.jsonl", "--out", "mine").exit_code == 0
    (statement,) = kgbuild.extract("버락 오바마는 2009년에 노벨상을 수상했다.", models="mine")
    assert str(statement) == "버락 오바마 | 수상하 | 노벨상 | 에 > 2009년"


def test_labels_teach_attachment(run, write, data):
    lines = gzip.decompress((data / "statements/ko.train.jsonl.gz").read_bytes()).splitlines()
    write("train.jsonl", b"\n".join(lines[:500]))
    write("dev.jsonl", b"\n".join(lines[-50:]))
    treebank = data / "treebanks/ko_gsd-ud-dev.conllu.gz"
    assert (
        run("train", "train.jsonl", treebank, "--lang", "ko", "--dev", "dev.jsonl", "--out", "mine").exit_code
        == 0
    )
    found = kgbuild.extract("하와이에서 태어난 오바마는 노벨상을 수상했다.", models="mine")
    assert [statement.subject.text for statement in found] == ["오바마", "오바마"]


def test_a_treebank_gives_each_verb_the_last_words_of_its_nouns(write):
    tokens = [
        ("버락", 5, "nsubj"),
        ("오바마는", 1, "flat"),
        ("책과", 5, "obj"),
        ("꽃을", 3, "conj"),
        ("샀다", 0, "root"),
    ]
    lines = [
        f"{n}\t{form}\t_\t_\t_\t_\t{head}\t{link}\t_\t_" for n, (form, head, link) in enumerate(tokens, 1)
    ]
    (tree,) = read_treebank(write("a.conllu", "\r\n".join(["# text = ignored", *lines])))
    (frame,) = treebank_frames(tree, *preprocess([tree.text], "kiwi"))
    assert (frame.predicate, [a.head for a in frame.subjects], [a.head for a in frame.objects]) == (
        4,
        [1],
        [2, 3],
    )
    with pytest.raises(kgbuild.KgbuildError, match=r"b\.conllu, line 2"):
        list(read_treebank(write("b.conllu", lines[0].replace("5", "0") + "\n2\tbroken")))
