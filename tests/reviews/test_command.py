import csv
import io
import json

import huggingface_hub.constants
import pyarrow.parquet
import pytest

import kgbuild
from kgbuild.documents.fields import Fields
from kgbuild.documents.finding import find_sources
from kgbuild.documents.reading import read_documents

REVIEWS = [
    ("Orsa", "The pizza was delicious."),
    ("Orsa", "The pizza is very tasty."),
    ("Orsa", "The pizza was not delicious."),
    ("=Telda", "The pizza was terrible."),
    ("", "The soup was cold."),
]


@pytest.fixture
def table(write):
    return write("reviews.csv", "Shop,Review\n" + "".join(f"{shop},{text}\n" for shop, text in REVIEWS))


@pytest.mark.usefixtures("encoder")
def test_labels_for_each_shop_of_a_table(run, table):
    result = run("labels", table, "--text-field", "review", "--group-field", "shop", "--format", "csv")
    assert result.exit_code == 0
    assert list(csv.reader(io.StringIO(result.stdout))) == [
        ["group", "subject", "label", "count"],
        ["Orsa", "pizza", "is very tasty", "2"],
        ["Orsa", "pizza", "was not delicious", "1"],
        ["'=Telda", "pizza", "was terrible", "1"],
    ]
    assert "Skipped 1 document with no 'shop'" in result.stderr


@pytest.mark.usefixtures("encoder")
def test_a_graph_gives_the_labels_of_its_reviews(run, table, tmp_path):
    kgbuild.ingest(table, tmp_path / "graph.ttl", text_field="review")
    direct = json.loads(run("labels", table, "--text-field", "review", "--format", "json").stdout)
    assert json.loads(run("labels", "graph.ttl", "--format", "json").stdout) == direct
    assert direct[0]["wordings"] == {"is very tasty": 1, "was delicious": 1}
    assert run("labels", "graph.ttl", "--top", 1).stdout.splitlines() == [
        "group  label          count",
        "-----  -------------  -----",
        "pizza  is very tasty  2",
        "soup   was cold       1",
    ]
    assert run("labels", "graph.ttl", "--group-field", "shop").exit_code == 2


@pytest.mark.usefixtures("encoder")
def test_each_document_can_be_a_shop(run, write):
    write("shops/가.txt", "음식이 맛있다. 음식이 정말 맛있어요. 음식이 맛있지 않았다.")
    write("shops/乙.txt", "烤鸭很好吃。烤鸭不好吃。")
    labels = json.loads(run("labels", "shops", "--by-document", "--format", "json").stdout)
    assert [(each["label"], each["count"]) for each in labels if each["group"] == "가.txt"] == [
        ("맛있다", 2),
        ("맛있지 않다", 1),
    ]
    assert sorted("不" in each["label"] for each in labels if each["group"] == "乙.txt") == [False, True]


@pytest.mark.usefixtures("encoder")
def test_a_wrong_column_is_named(run, table):
    result = run("labels", table, "--text-field", "review", "--group-field", "store")
    assert result.exit_code == 1
    assert "no field 'store'" in result.stderr
    assert "--group-field" in result.stderr


def test_an_encoder_that_cannot_be_had_is_named(run, table, tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    result = run("labels", table, "--text-field", "review")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "could not be downloaded" in result.stderr

    (tmp_path / "empty").mkdir()
    result = run("labels", table, "--text-field", "review", "--encoder", "empty")
    assert result.exit_code == 1
    assert "The encoder empty cannot be loaded" in result.stderr


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.parquet"])
def test_other_tables_give_their_group(tmp_path, name):
    rows = [{"text": "Good.", "shop": shop} for shop in (0, 7, None)]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "rows.parquet")
    sources = find_sources([str(tmp_path / name)], report := kgbuild.Report())
    assert [each.group for each in read_documents(sources, report, Fields(group="shop"))] == ["0", "7", None]


@pytest.mark.usefixtures("encoder")
def test_rows_are_named_by_their_id(run, table):
    arguments = ("--text-field", "review", "--id-field", "shop", "--by-document", "--format", "tsv")
    assert "reviews.csv#Orsa\tpizza\twas delicious\t1" in run("labels", table, *arguments).stdout
