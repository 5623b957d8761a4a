import json
from itertools import product

import pytest
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from tokenizers.pre_tokenizers import Whitespace
from transformers import (
    AutoModel,
    AutoModelForSeq2SeqLM,
    BertConfig,
    DistilBertConfig,
    PreTrainedTokenizerFast,
    T5Config,
)

import kgbuild
from kgbuild.evaluation.labels import read_labels
from kgbuild.extraction.dualoie.extractor import DualOIE
from kgbuild.extraction.dualoie.spans.runtime import OnnxSpans
from kgbuild.extraction.extractors import Extractors
from kgbuild.extraction.folders import SHIPPED
from kgbuild.training.dualoie.implicit import pseudo_implicit
from kgbuild.training.dualoie.plan import Plan
from kgbuild.training.dualoie.start import starting_model
from kgbuild.training.dualoie.trainer import train_dualoie


@pytest.fixture(autouse=True)
def no_export(request, monkeypatch):
    """An export takes seconds, so most models here run on torch, as those do that cannot be exported."""
    if "exported" not in request.node.name:
        monkeypatch.setattr("kgbuild.extraction.dualoie.spans.export.export", lambda folder: {})


def untrained(folder, kind, config):
    """Small and random, so that whatever the model gets right, training taught it."""
    torch.manual_seed(0)
    kind.from_config(config).save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_file=str(SHIPPED / "en/tokenizer.json")).save_pretrained(folder)
    return folder


@pytest.fixture
def encoder(tmp_path):
    config = BertConfig(hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64)
    return untrained(tmp_path / "encoder", AutoModel, config)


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


def learns(run, labels, start, *options):
    result = run("train", labels, "--lang", "en", "--dev", labels, "--from", start, "--out", "mine", *options)
    assert "The best model, with F1 100.0" in result.stderr
    (statement,) = kgbuild.extract("Old Boris does not sell pears in Rome.", models="mine")
    assert str(statement).lower() == "old boris | does not sell | pears | in > rome | @not"
    assert statement.object.pieces == ((24, 29),)


@pytest.mark.parametrize("prompt", ["predicate", "subject", "object", "none"])
def test_span_decoders_learn_under_each_prompt(run, encoder, labels, prompt):
    learns(run, labels, encoder, "--frozen-epochs", 30, "--prompt", prompt)


def test_an_encoder_without_token_types_is_trained_and_exported(run, labels, tmp_path):
    config = DistilBertConfig(dim=32, n_layers=1, n_heads=2, hidden_dim=64)
    learns(
        run, labels, untrained(tmp_path / "encoder", AutoModel, config), "--frozen-epochs", 30, "--no-dual"
    )
    assert isinstance(Extractors(["mine"], "cpu")["en"].model, OnnxSpans)


def test_text_decoders_learn(run, labels, tmp_path):
    sizes = {"d_model": 64, "d_ff": 128, "d_kv": 16, "num_layers": 1, "num_heads": 4, "dropout_rate": 0.0}
    folder = untrained(
        tmp_path / "t5", AutoModelForSeq2SeqLM, T5Config(vocab_size=50, decoder_start_token_id=0, **sizes)
    )
    words = sorted(
        {word for line in labels.read_text().splitlines() for word in json.loads(line)["text"][:-1].split()}
    )
    tokenizer = Tokenizer(
        WordLevel(
            {
                word: i
                for i, word in enumerate(
                    ["<pad>", "</s>", ".", *words, *(f"<extra_id_{n}>" for n in range(20))]
                )
            }
        )
    )
    tokenizer.pre_tokenizer = Whitespace()
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    learns(run, labels, folder, "--full-epochs", 60, "--rate-factor", 12)


def test_the_dual_task_reaches_the_shared_encoder(run, encoder, labels, tmp_path):
    def encoder_weights(out, gamma):
        run(
            "train",
            labels,
            "--lang",
            "en",
            "--dev",
            labels,
            "--from",
            encoder,
            "--out",
            out,
            "--gamma",
            gamma,
            "--full-epochs",
            2,
        )
        return load_file(tmp_path / out / "model.safetensors")["encoder.embeddings.LayerNorm.weight"]

    first = encoder_weights("a", 0.6)
    assert first.equal(encoder_weights("b", 0.6))
    assert not first.equal(encoder_weights("c", 60))


def test_a_stopped_run_resumes(encoder, labels, tmp_path):
    sentences, log = read_labels([labels], "en"), []

    def stop_after_one_epoch(message):
        if message.startswith("epoch 1/"):
            raise KeyboardInterrupt

    def train(epochs, log):
        train_dualoie(
            sentences, sentences[:2], Plan("en", str(encoder), epochs, 0), tmp_path / "mine", "cpu", log
        )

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


def test_new_unstated_words_leave_the_model_as_it_was(write):
    statement = {"subject": "Anna", "predicate": "flavour", "object": "sweet"}
    sentences = read_labels(
        [write("a.jsonl", json.dumps({"text": "Anna: sweet", "statements": [statement]}))], "en"
    )
    grown = starting_model(Plan("en", str(SHIPPED / "en")), sentences).eval()
    assert grown.settings.unstated[-1] == "flavour"
    text = "Lena Ortiz, chairman of Telda, left."
    assert list(map(str, DualOIE(grown).extract([text])[0])) == list(map(str, kgbuild.extract(text)))


def test_a_model_from_a_later_release_is_refused(write, tmp_path):
    write("later/model.json", '{"format": 2, "kind": "dualoie-spans", "lang": "en"}')
    with pytest.raises(kgbuild.KgbuildError, match="Upgrade kgbuild"):
        kgbuild.extract("Norvik makes pumps.", models=tmp_path / "later")


def test_a_hub_id_is_downloaded_without_any_pickle(run, monkeypatch):
    asked = {}

    def download(name, allow_patterns):
        asked[name] = allow_patterns
        return SHIPPED / "en"

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    assert "pumps" in run("extract", "--model", "someone/model", stdin="Norvik makes pumps.").stdout
    assert asked == {"someone/model": ["model.json", "model.safetensors", "tokenizer.json"]}


def test_pickled_weights_are_refused(run, encoder, labels):
    (encoder / "model.safetensors").rename(encoder / "pytorch_model.bin")
    result = run("train", labels, "--lang", "en", "--dev", labels, "--from", encoder, "--out", "mine")
    assert "with safetensors weights" in result.stderr


def test_a_pseudo_implicit_example_lacks_its_predicate(labels):
    (first, *_) = pseudo_implicit(read_labels([labels], "en"), {"buys"})
    (statement,) = first.statements
    assert (first.text, statement.predicate.pieces) == ("Anna red apples in Rome.", ("buys",))
    assert first.text[slice(*statement.object.pieces[0])] == "red apples"


def test_bootstrapping_takes_verdicts_between_rounds(run, write, labels, tmp_path):
    texts = ["Anna, a nurse, left Rome.", "Carl, a baker, sells bread.", "Carl buys pears in Oslo today."]
    write("raw.jsonl", "\n".join(json.dumps({"text": text}) for text in texts))
    command = [
        "bootstrap",
        labels,
        "--lang",
        "en",
        "--dev",
        labels,
        "--unlabelled",
        "raw.jsonl",
        "--out",
        "work",
    ]
    assert "has 2 candidates" in run(*command).stderr
    file = tmp_path / "work/candidates-1.jsonl"
    assert json.loads(file.read_text().splitlines()[0])["candidate"] == "Anna | is | a nurse"
    assert "has no verdict yet" in run(*command).stderr
    file.write_text(file.read_text().replace('"accept": ""', '"accept": "Yes"', 1).replace('""', "false", 1))
    second = run(*command).stderr
    assert "and 1 accepted" in second
    assert "has 0 candidates" in second
