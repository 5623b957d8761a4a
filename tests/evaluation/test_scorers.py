import json
from collections import defaultdict

import pytest

from kgbuild.evaluation.benchie import benchie_score, read_benchie
from kgbuild.evaluation.carb import carb_scores, read_carb
from kgbuild.evaluation.labels import read_lines


def rows(path):
    return [line.split("\t") for line in read_lines(path) if line.strip()]


@pytest.mark.parametrize(
    ("benchmark", "peer", "published"),
    [
        ("carb", "gen2oie", (53.1, 42.8)),
        ("carb", "imojie", (52.1, 40.2)),
        ("carb", "openie6", (52.0, 45.5)),
        ("saoke", "gen2oie", (45.8, 38.2)),
    ],
)
def test_carb_agrees_with_the_reference_scorer(data, benchmark, peer, published):
    folder, found = data / "benchmarks" / benchmark, defaultdict(list)
    for sentence, confidence, *parts in rows(folder / f"peers/{peer}.tsv.gz"):
        found[sentence].append((parts if parts[-1].strip() else parts[:-1], float(confidence)))
    scores = carb_scores(read_carb(read_lines(folder / "test.tsv")), found, by_character=benchmark == "saoke")
    assert [score.f1 for score, _ in scores] == pytest.approx(published, abs=0.3)


@pytest.mark.parametrize(
    ("peer", "published"),
    [
        ("clausie.en", 33.9),
        ("minie.en", 33.8),
        ("stanford.en", 13.0),
        ("openie6.en", 25.4),
        ("multi2oie.zh", 12.9),
    ],
)
def test_benchie_agrees_with_the_reference_scorer(data, peer, published):
    gold = read_benchie(read_lines(data / f"benchmarks/benchie/gold.{peer[-2:]}.txt"))
    found = [[] for _ in gold]
    for number, *triple in rows(data / f"benchmarks/benchie/peers/{peer}.tsv"):
        found[int(number) - 1].append(triple)
    assert benchie_score(gold, found).f1 == pytest.approx(published, abs=0.3)


def test_auc_rewards_confidence_in_the_right_tuple():
    gold, right, wrong = {"s": [["makes", "A", "B"]]}, ["makes", "A", "B"], ["eats", "C", "D"]
    areas = [
        carb_scores(gold, {"s": [(right, a), (wrong, b)]}, False)[0][1] for a, b in ((0.9, 0.1), (0.1, 0.9))
    ]
    assert areas == [100, 25]


def argument(role, start, end, optional=False):
    return {"role": role, "head": [start, end], "optional": optional}


KOREAN = "오바마는 2009년에 노벨상을 수상했다."
KLUE = [argument("subject", 0, 4), argument("other", 5, 11, optional=True), argument("other", 12, 16)]
LABEL = {"subject": "오바마", "predicate": "수상했다", "object": "노벨상"}
FILES = {
    "KLUE links": (
        {"text": KOREAN, "statements": [{"head": [17, 21], "optional": False, "arguments": KLUE}]},
        "F1 50.0 (precision 50.0, recall 50.0)",
    ),
    "SRDF triples": ({"text": KOREAN, "statements": [LABEL]}, "F1 66.7 (precision 50.0, recall 100.0)"),
    "wrongly plain": ({"text": KOREAN, "statements": [{**LABEL, "uncertain": True}]}, "100.0% (1 of 1)"),
    "exact triples": (
        {
            "text": "Norvik makes pumps.",
            "statements": [{"subject": "NORVIK", "predicate": "makes", "object": "pumps"}],
        },
        "F1 100.0",
    ),
    "CaRB(1-1)": ("Norvik makes pumps .\tmakes\tNorvik\tbig pumps", "F1 85.7 (precision 100.0, recall 75.0)"),
    "BenchIE": (
        "sent_id:1\tNorvik makes pumps .\n1--> Cluster 1:\nNorvik --> makes --> [big] pumps",
        "F1 100.0",
    ),
}


@pytest.mark.parametrize("measure", FILES)
def test_evaluate_knows_each_kind_of_file(run, write, measure):
    content, figure = FILES[measure]
    write("gold", content if isinstance(content, str) else json.dumps(content))
    assert [
        line for line in run("evaluate", "gold").stdout.splitlines() if measure in line and figure in line
    ]


@pytest.mark.parametrize("content", ["", "Just a sentence.", '{"statements": []}', "{broken"])
def test_evaluate_refuses_other_files(run, write, content):
    write("gold", content)
    assert "gold is not a benchmark" in run("evaluate", "gold").stderr


LABELLED = {
    "text": "Norvik makes pumps and sells valves.",
    "statements": [
        {"subject": "Norvik", "predicate": "sells", "object": "valves"},
        {"subject": "Norvik", "predicate": "sells", "object": "pumps"},
    ],
}


def test_groups_and_errors(run, write):
    write("gold", json.dumps(LABELLED))
    output = run("evaluate", "gold", "--groups", "--errors").stdout
    assert "  wrong   Norvik | makes | pumps\n  missed  Norvik | sells | pumps\n" in output
    assert [group for group in ("overlapping", "nested", "1 triplet", "2 triplets") if group in output] == [
        "overlapping",
        "2 triplets",
    ]


def test_a_gold_prompt_leaves_only_the_labels_predicates(run, write):
    write("gold", json.dumps(LABELLED))
    for options, figure in (([], "F1 66.7"), (["--gold-prompt"], "F1 100.0")):
        (line,) = (
            line for line in run("evaluate", "gold", *options).stdout.splitlines() if "predicates" in line
        )
        assert figure in line


def test_a_gold_prompt_passes_over_a_carb_tuple_with_no_predicate(run, write):
    write("gold", "Norvik makes pumps .\tmakes\tNorvik\tpumps\nNorvik makes pumps .\t\tNorvik\tpumps")
    assert "precision 100.0, recall 50.0" in run("evaluate", "gold", "--gold-prompt").stdout
