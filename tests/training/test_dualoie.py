import json
import shutil
from itertools import product

import pytest
from transformers import BertConfig, BertModel

import kgbuild
from kgbuild.evaluation.labels import read_labels
from kgbuild.extraction.folders import SHIPPED
from kgbuild.training.dualoie.trainer import Plan, train_dualoie


@pytest.fixture
def encoder(tmp_path):
    """Small and untrained, so that whatever the model gets right, training taught it."""
    config = BertConfig(hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64)
    BertModel(config).save_pretrained(tmp_path / "encoder")
    shutil.copy(SHIPPED / "en/tokenizer.json", tmp_path / "encoder")
    return tmp_path / "encoder"


@pytest.fixture
def labels(write):
    lines = [
        {
            "text": f"{who} {verb} {what} in {where}.",
            "statements": [
                {
                    "subject": who,
                    "predicate": verb,
                    "object": what,
                    "qualifiers": [{"marker": "in", "value": where}],
                    "negated": "not" in verb,
                }
            ],
        }
        for who, verb, what, where in product(
            ("Anna", "Old Boris", "Carl"),
            ("buys", "does not sell"),
            ("red apples", "pears"),
            ("Rome", "Oslo"),
        )
    ]
    return write("labels.jsonl", "\n".join(map(json.dumps, lines)))


def test_a_new_model_learns_and_can_be_used(run, encoder, labels):
    stages = ["--frozen-epochs", 30, "--full-epochs", 1]
    result = run(
        "train", labels, "--lang", "en", "--dev", labels, "--from", encoder, "--out", "mine", *stages
    )
    assert "The best model, with F1 100.0" in result.stderr
    (statement,) = kgbuild.extract("Old Boris does not sell pears in Rome.", models="mine")
    assert str(statement) == "Old Boris | does not sell | pears | in > Rome | @not"


def test_a_stopped_run_resumes(encoder, labels, tmp_path):
    sentences, log = read_labels([labels], "en"), []

    def stop_after_one_epoch(message):
        if message.startswith("epoch 1/"):
            raise KeyboardInterrupt

    def train(epochs, log):
        train_dualoie(sentences, sentences[:2], Plan("en", encoder, epochs, 0), tmp_path / "mine", "cpu", log)

    with pytest.raises(KeyboardInterrupt):
        train(2, stop_after_one_epoch)
    with pytest.raises(kgbuild.KgbuildError, match="other data or options"):
        train(3, log.append)
    train(2, log.append)
    assert [message[:9] for message in log if message.startswith("epoch")] == ["epoch 2/2"]
    assert not (tmp_path / "mine/checkpoint.safetensors").exists()


def test_training_goes_on_from_the_shipped_model(run, labels):
    assert run("train", labels, "--lang", "en", "--dev", labels, "--out", "mine").exit_code == 0
    assert (
        "did not acquire" in run("extract", "--model", "mine", stdin="Norvik did not acquire Telda.").stdout
    )


def test_a_model_from_a_later_release_is_refused(write, tmp_path):
    write("later/model.json", '{"format": 2, "kind": "dualoie-spans", "lang": "en"}')
    with pytest.raises(kgbuild.KgbuildError, match="Upgrade kgbuild"):
        kgbuild.extract("Norvik makes pumps.", models=tmp_path / "later")
