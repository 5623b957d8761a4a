import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.sentences.boundaries import sentence_spans


def sentences(text):
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    ("joint", "expected"),
    [
        (" ", ["Dr. Lee left the U.S. in 1990.", "Prices rose 3.5%.", '"Why?" he asked.']),
        ("", ["“工厂已经停产。”厂长说。", "他说：“好。走吧。”", "工人走了。"]),
        ("", ["协约国撤离了。", "1936年，德军回来了！", "iPhone很贵。"]),
        (" ", ['A 5" pipe broke.', 'He said "in 1990".', 'A 6" pipe held.']),
        (
            " ",
            [
                "Jordan exports potash.",
                "Ms. Jordan met Dr. He and Amb. Lind at Ft. Worth.",
                "It took 5 ms.",
                "So.",
            ],
        ),
        (" ", ["He joined Norvik Inc.", "Ms. Ortiz read Vol. 12 at 9 a.m. Monday.", "It cost approx. $5."]),
        ("", ["「我們贏了！」教練表示。", "球迷很高興。"]),
        (" ", ['김 대표는 "공장을 닫았다. 곧 연다."라고 말했다.', "행사는 2024. 3. 5. 열렸다."]),
        (" ", ["그는 “좋다.” 하고 웃었다.", "존 F. 케네디가 왔다."]),
        (" ", ["대변인이 말했습니다.", "“직원들이 배치되었습니다."]),
        (
            " ",
            ["Norvik makes pumps.", "青禾公司生产水泵。", "한빛전자는 펌프를 만든다.", "😀 So does Telda."],
        ),
        ("\n", ["A heading with no full stop", "The paragraph starts here."]),
        ("\n", ["Norvik buys Telda", "Orsa sells a U.S. plant", "Prices fall"]),
        ("\n", ["norvik makes pumps.", "telda makes valves."]),
        ("\n", ["公司简介", "青禾公司生产水泵。"]),
    ],
)
def test_sentences_are_cut_where_a_reader_would(joint, expected):
    assert sentences(joint.join(expected)) == expected


@pytest.mark.parametrize("width", [55, 60, 72, 80, 100])
def test_hard_wraps_change_nothing(width):
    expected = [
        "The committee, which had met in private for most of the winter, awarded Ada Lind and Tomas Berg the "
        "Northern Prize for Engineering in March 1921.",
        "Both of them had worked for the Norvik Pump Company since it was founded.",
    ]
    text = "Results of the winter meeting\n" + textwrap.fill(" ".join(expected), width)
    assert sentences(text) == ["Results of the winter meeting", *expected]


def test_wrapped_chinese_is_one_sentence():
    sentence = (
        "青禾公司是一家位于四川成都的水泵制造企业，其产品销往亚洲和欧洲的三十多个国家和地区的大型水厂。"
    )
    assert list(sentence_spans(textwrap.fill(sentence, 20))) == [(0, len(sentence) + 2)]


def test_list_and_heading_markers_are_left_out():
    text = "# Products\n- Norvik makes pumps\n- it sells valves\n2. Telda makes pipes."
    assert sentences(text) == ["Products", "Norvik makes pumps", "it sells valves", "Telda makes pipes."]


@given(st.text('Ab 1.\n"“”。다中😀?\u3000\u2028(\x85', max_size=60))
def test_spans_are_ordered_and_lose_no_letter(text):
    spans = list(sentence_spans(text))
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)
    assert [c for start, end in spans for c in text[start:end] if c.isalpha()] == [
        c for c in text if c.isalpha()
    ]


@pytest.mark.parametrize(
    "table",
    [
        "| Firm | Note |\n|------|------|\n| Norvik and | it makes pumps |",
        "Firm\tNote\nNorvik and\tit makes pumps",
        "Firm           Note\nNorvik and     it makes pumps",
    ],
)
def test_each_cell_of_a_table_stands_alone(table):
    found = sentences(f"These are the firms of\n{table}\nTelda makes valves.")
    expected = [
        "These are the firms of",
        "Firm",
        "Note",
        "Norvik and",
        "it makes pumps",
        "Telda makes valves.",
    ]
    assert [sentence for sentence in found if "--" not in sentence] == expected


def test_a_number_that_begins_a_wrapped_line_is_no_list_marker():
    text = "Ada Lind founded the Norvik Pump Company in Bergen when she turned\n45. She sold it later."
    assert sentences(text)[0].endswith("turned 45.")


@pytest.mark.parametrize(
    "sentence", ["青禾公司说：“好。走吧。”", 'Dr. Lee said "Go. Now."', "A" + "a" * 9000 + "."]
)
def test_a_very_long_line_is_cut_like_a_short_one(sentence):
    count = 30_000 // len(sentence)
    assert sentences(" ".join([sentence] * count)) == [sentence] * count
