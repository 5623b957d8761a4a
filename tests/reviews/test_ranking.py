from collections import Counter
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.reviews import ranking
from kgbuild.reviews.ranking import rank_labels

# The later pairs of each language have words that allies.txt lacks.
OPPOSITES = {
    "en": "is|good is|bad, is|fast is|slow, is|cheap is|expensive, is|good isn't|good|@not, "
    "is|good is|not_good, spoke||politely spoke||rudely, "
    "is|friendly is|unfriendly, is|sweet is|too_sweet, is|not_bad is|not_good, "
    "is|good_not_cheap is|cheap_not_good, costs|$5 costs|$50, is|good is|less_good, works| stopped_working|, "
    "teaches|C teaches|C#, teaches|C# teaches|C++, is|👍 is|👎, gets|★ gets|★★★★★, "
    "is|transparent is|opaque, is|overpriced is|underpriced, bought|Telda sold|Telda, is|big_win is|big_loss",
    "zh": "口味|好吃 口味|不好吃, 口味|好吃 口味|难吃, 口味|好吃 口味|難吃, 价格|贵 价格|便宜, "
    "速度|快 速度|慢, 口味|不错 口味|不好, "
    "口味|不是不好吃 口味|不好吃, 口味|好吃不贵 口味|贵不好吃, 价格|高 性价比|高, "
    "口味|酥脆 口味|绵软, 评价|大方 评价|吝啬, 评价|锋利 评价|迟钝, 涨了|很多 跌了|很多",
    "ko": "맛있| 맛없|, 맛있| 맛있||@not, 맛없| 맛없||@not, 맛있| 맛있||안, 비싸| 싸|, 빠르| 느리|, "
    "친절하| 불친절하|, 이|최고 이|최악, "
    "짜| 싱겁|, 있| 없|, 날카롭| 무디|, 꼼꼼하| 엉성하|, 열| 닫|",
}


def all_alike(texts):
    """The worst encoder that there can be."""
    return np.ones((len(texts), 1), np.float32)


def counts(labels):
    return [(label.subject, label.label, label.count) for label in labels]


@pytest.mark.parametrize("lang", OPPOSITES)
def test_opposites_stay_apart_whatever_the_encoder(said, lang):
    for pair in OPPOSITES[lang].split(", "):
        reviews = [("Orsa", said(lang, f"Orsa|{each.replace('_', ' ')}")) for each in pair.split()]
        assert [label.count for label in rank_labels(reviews, all_alike)] == [1, 1], pair


@given(
    st.lists(
        st.sampled_from(["好吃", "很好吃", "美味", "一般", "还行", "不好吃", "不太好吃", "难吃", "很差"])
    )
)
def test_no_chain_leads_from_praise_to_blame(said, values):
    labels = rank_labels([("店", said("zh", f"|口味|{value}")) for value in values], all_alike)
    assert sum(label.count for label in labels) == len(values)
    for label in labels:
        praising = {wording in ("口味好吃", "口味很好吃", "口味美味") for wording in label.wordings}
        assert len(praising) == 1


def test_allies_merge_under_the_commonest_wording(said, encoder):
    reviews = {
        "en": ["The pizza|is|delicious"] * 2 + ["pizzas|were|really tasty", "Orsa's pizza|was|delicious"],
        "zh": ["他家的烤鸭|口味|好吃"] * 2
        + ["Orsa的烤鸭|味道|很好吃", "烤鴨|口味|太美味了", "鸡爪|口味|好吃"],
        "ko": ["직원|친절하|"] * 2 + ["종업원|상냥하||정말"],
    }
    reviews["en"] += ["The salad|is|delicious"]
    labels = rank_labels([("Orsa", said(lang, text)) for lang in reviews for text in reviews[lang]], encoder)
    assert counts(labels) == [
        ("pizza", "is delicious", 4),
        ("烤鸭", "口味好吃", 4),
        ("직원", "친절하다", 3),
        ("salad", "is delicious", 1),
        ("鸡爪", "口味好吃", 1),
    ]


def test_the_threshold_decides_among_allies(said, encoder):
    reviews = [("Orsa", said("en", f"It|is|{value}")) for value in ("great", "excellent")]
    assert [len(rank_labels(reviews, encoder, similarity)) for similarity in (0.7, 0.99)] == [1, 2]


def test_only_what_is_asserted_or_denied_makes_a_label(said):
    reviews = {
        "en": ["Soup|may be|good|@maybe", "Soup|is|good|@by", "We|ordered|soup", "No dish|was|warm|@not"],
        "zh": ["|点了|烤鸭", "烤鸭|口味|不好吃|@not", "鱼|口味|不错|@not"],
        "ko": ["국물|맛있||@not", "국물|이|최고|@not"],
    }
    labels = rank_labels(
        [("Orsa", said(lang, text)) for lang in reviews for text in reviews[lang]], all_alike
    )
    assert {label.label for label in labels} == {
        *("was not warm", "口味不好吃", "并非口味不错", "맛있지 않다", "최고이지 않다")
    }
    assert all(label.negated for label in labels)


def test_groups_never_share_a_label(said):
    texts = ["The soup|is|good", "soup|is|good", "Tea|is|good", "It|is|good", "|is|good"]
    labels = rank_labels([(None, said("en", text)) for text in texts], all_alike)
    assert [(label.group, label.count) for label in labels] == [("soup", 2), ("Tea", 1)]


def test_comparisons_do_not_grow_with_the_square_of_a_group(said, monkeypatch):
    compared, einsum = [], np.einsum
    monkeypatch.setattr(ranking, "_RIVALS", 5)
    monkeypatch.setattr(
        np, "einsum", lambda how, many, one: compared.append(len(many)) or einsum(how, many, one)
    )
    reviews = [("Orsa", said("en", f"item {number}|is|good")) for number in range(40)]
    assert len(rank_labels(reviews, lambda texts: np.eye(len(texts), dtype=np.float32))) == 40
    assert max(compared) == 5


def test_no_word_has_two_sets_of_allies():
    lines = files("kgbuild.reviews").joinpath("allies.txt").read_text("utf-8").splitlines()
    words = Counter(word for line in lines if not line.startswith("#") for word in line.lstrip("+-").split())
    assert [word for word, count in words.items() if count > 1] == []
