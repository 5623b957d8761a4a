"""The shipped models on kinds of sentence that extractors get wrong. None of these was trained on."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kgbuild
from kgbuild.evaluation.labels import read_labels
from kgbuild.evaluation.scores import triple_score
from kgbuild.extraction.extractors import Extractors
from kgbuild.extraction.folders import SHIPPED

CASES = {
    "Barack Obama was awarded the Nobel Prize in 2009.": [
        "Barack Obama | was awarded | the Nobel Prize | in > 2009"
    ],
    "Norvik did not acquire Telda.": ["Norvik | did not acquire | Telda | @not"],
    "Norvik not only acquired Telda but also sold Orsa.": [
        "Norvik | acquired | Telda",
        "Norvik | sold | Orsa",
    ],
    "Norvik designs and sells pumps and valves.": [
        f"Norvik | {verb} | {thing}" for verb in ("designs", "sells") for thing in ("pumps", "valves")
    ],
    "Mira and Tomas are siblings.": ["Mira and Tomas | are | siblings"],
    "Mira lives in Trinidad and Tobago.": ["Mira | lives in | Trinidad and Tobago"],
    "If the council approves the plan, Norvik will build a dam.": [
        "the council | approves | the plan | @maybe",
        "Norvik | will build | a dam | @if the council approves the plan",
    ],
    'Lena Ortiz claimed: "Norvik owns the mine."': [
        "Lena Ortiz | claimed | Norvik owns the mine",
        "Norvik | owns | the mine | @by Lena Ortiz",
    ],
    "Lena Ortiz was raised in Bergen.": ["Lena Ortiz | was raised in | Bergen"],
    "THE TENANT MUST NOTIFY THE OWNER.": ["THE TENANT | MUST NOTIFY | THE OWNER | @maybe"],
    "He teaches C#, C++ and C.": [f"He | teaches | {name}" for name in ("C#", "C++", "C")],
    "Ana Silva founded 50/50 Films (UK) Ltd.": ["Ana Silva | founded | 50/50 Films (UK) Ltd."],
    "李明使用C++和F#。": ["李明 | 使用 | C++", "李明 | 使用 | F#"],
    "This pump is waterproof.": ["This pump | is | waterproof"],
    "The crew sailed to Bergen.": ["The crew | sailed to | Bergen"],
    "Lyon lies on the Rhône.": ["Lyon | lies on | the Rhône"],
    "青禾公司没有收购蓝川公司。": ["青禾公司 | 没有收购 | 蓝川公司 | @not"],
    "青禾公司生产水泵、阀门和电机。": [f"青禾公司 | 生产 | {thing}" for thing in ("水泵", "阀门", "电机")],
    "如果议会批准该计划，青禾公司将修建水坝。": [
        "议会 | 批准 | 该计划 | @maybe",
        "青禾公司 | 将修建 | 水坝 | @if 议会批准该计划",
    ],
    "王敏称，青禾公司拥有该矿山。": ["王敏 | 称 | 青禾公司拥有该矿山", "青禾公司 | 拥有 | 该矿山 | @by 王敏"],
    "버락 오바마는 2009년에 노벨상을 수상했다.": ["버락 오바마 | 수상하 | 노벨상 | 에 > 2009년"],
    "한빛전자는 누리소프트를 인수하지 않았다.": ["한빛전자 | 인수하 | 누리소프트 | @not"],
    "한빛전자는 펌프와 밸브를 생산한다.": ["한빛전자 | 생산하 | 펌프", "한빛전자 | 생산하 | 밸브"],
    "의회가 계획을 승인하면 한빛건설은 댐을 건설할 것이다.": [
        "의회 | 승인하 | 계획 | @maybe",
        "한빛건설 | 건설하 | 댐 | @if 의회가 계획을 승인하면",
    ],
    "김민수는 한빛전자가 광산을 소유한다고 주장했다.": [
        "한빛전자 | 소유하 | 광산 | @by 김민수",
        "김민수 | 주장하 | 한빛전자가 광산을 소유한다",
    ],
    "한빛전자는 공장을 세웠다😀.\n \n\u3000\n누리소프트는 게임을 만든다.": [
        "한빛전자 | 세우 | 공장",
        "누리소프트 | 만들 | 게임",
    ],
}


@pytest.mark.parametrize("text", CASES)
def test_case(text):
    assert [str(statement) for statement in kgbuild.extract(text)] == CASES[text]


def test_a_sentence_past_the_window_is_read_to_its_end():
    clauses = [f"the plant number {n} makes pumps for the northern market" for n in range(30)]
    text = "; ".join(clauses) + "; and Lena Ortiz founded Telda."
    (sentence,) = kgbuild.extract_sentences(text)
    last = sentence.statements[-1]
    assert str(last) == "Lena Ortiz | founded | Telda"
    assert text[slice(*last.object.pieces[0])] == "Telda"


@pytest.mark.parametrize("lang", ["en", "zh", "ko"])
def test_statements_do_not_depend_on_their_batch(lang):
    texts, extractor = [text for text in CASES if "\n" not in text], Extractors()[lang]
    assert extractor.extract(texts) == [extractor.extract([text])[0] for text in texts]


FRAGMENTS = [
    *(
        "Norvik",
        " makes ",
        "pumps",
        " and ",
        "[SEP]",
        "青禾公司",
        "生产",
        "，",
        "𠮷",
        "회사는 ",
        "공장을 ",
        "세웠다",
        "고 ",
        "면 ",
    ),
    *("😀", "\u200b", "\u0301", "\u3000", "\n", '"', "“", "(", ")", ".", ", ", "12", "İ", "_"),
]


@pytest.mark.parametrize("lang", ["en", "zh", "ko"])
@settings(max_examples=60)
@given(st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=14).map("".join))
def test_every_offset_cuts_out_its_own_words(lang, text):
    for statement in Extractors()[lang].extract([text])[0]:
        assert 0 <= statement.confidence <= 1
        for phrase in statement.phrases:
            assert phrase.text.strip()
            assert all(0 <= start < end <= len(text) for start, end in phrase.spans)
            if lang != "ko" or phrase is not statement.predicate:
                cut = "".join(p if isinstance(p, str) else text[p[0] : p[1]] for p in phrase.pieces)
                assert "".join(cut.split()) == "".join(phrase.text.split())


@pytest.mark.parametrize(("lang", "floor"), [("en", 73.2), ("zh", 57.2), ("ko", 62)])
def test_accuracy_on_dev(data, lang, floor):
    dev = read_labels([data / "statements" / f"{lang}.dev.jsonl.gz"], lang)
    found = Extractors()[lang].extract([sentence.text for sentence in dev])
    assert triple_score(dev, found).f1 >= floor


@pytest.mark.parametrize("lang", ["en", "zh", "ko"])
def test_a_model_is_small_and_holds_no_pickle(lang):
    files = list((SHIPPED / lang).iterdir())
    assert {file.suffix for file in files} == {".json", ".safetensors", *([] if lang == "ko" else [".zip"])}
    assert sum(file.stat().st_size for file in files) <= 40_000_000


def test_cuda_agrees_with_the_cpu():
    if not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("no CUDA device")
    for text, expected in CASES.items():
        assert [str(statement) for statement in kgbuild.extract(text, device="cuda")] == expected
