import multiprocessing

import pytest

import kgbuild
from kgbuild.extraction.srdf import taggers


def found(text, **options):
    return [str(statement) for statement in kgbuild.extract(text, lang="ko", **options)]


GRAMMAR = {
    "shared subject": ("민수는 책을 읽고 편지를 썼다.", ["민수 | 읽 | 책", "민수 | 쓰 | 편지"]),
    "relative clause": (
        "하와이에서 태어난 오바마는 노벨상을 받았다.",
        ["오바마 | 태어나 | _ | 에서 > 하와이", "오바마 | 받 | 노벨상"],
    ),
    "list": (
        "회사는 냉장고, 세탁기, 에어컨 및 청소기를 판매한다.",
        [f"회사 | 판매하 | {thing}" for thing in ("냉장고", "세탁기", "에어컨", "청소기")],
    ),
    "not only": ("회사는 펌프뿐만 아니라 밸브도 생산한다.", ["회사 | 생산하 | 펌프", "회사 | 생산하 | 밸브"]),
    "verbs in a list": ("회사는 종이를 만들고 수출한다.", ["회사 | 만들 | 종이", "회사 | 수출하 | 종이"]),
    "a group": ("민수와 지영은 남매이다.", ["민수와 지영 | 이 | 남매"]),
    "double subject": ("코끼리는 코가 길다.", ["코끼리 | 길 | _ | 가 > 코"]),
    "copula": ("서울은 대한민국의 수도이다.", ["서울 | 이 | 대한민국의 수도"]),
    "title": (
        "한빛전자 대표 김민수는 서울대학교를 졸업했다.",
        ["김민수 | 이 | 한빛전자 대표", "김민수 | 졸업하 | 서울대학교"],
    ),
    "surname": ("박 장관은 회의에 참석했다.", ["박 장관 | 참석하 | _ | 에 > 회의"]),
    "alias": (
        "국제통화기금(IMF)은 보고서를 냈다.",
        ["국제통화기금 | 내 | 보고서", "국제통화기금 | 이 | IMF"],
    ),
    "unknown name": ("다온에너지는 배터리를 생산한다.", ["다온에너지 | 생산하 | 배터리"]),
    "after all": ("회사는 공장을 닫고 말았다.", ["회사 | 닫 | 공장"]),
    "question": ("회사가 공장을 세웠습니까?", []),
}


@pytest.mark.parametrize("kind", GRAMMAR)
def test_grammar(kind):
    text, expected = GRAMMAR[kind]
    assert found(text) == expected


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("회사는 공장을 안 지었다.", "@not"),
        ("회사는 공장을 못 지었다.", "@not"),
        ("회사는 공장을 짓지 않았다.", "@not"),
        ("회사는 공장을 짓지 못했다.", "@not"),
        ("회사는 공장을 지은 적이 없다.", "@not"),
        ("회사는 공장을 짓지도 사지도 않았다.", "@not"),
        ("그 건물은 공장이 아니다.", "@not"),
        ("회사는 공장을 지을 계획이다.", "@maybe"),
        ("회사는 내년에 공장을 짓는다.", "@maybe"),
        ("회사는 공장을 짓기로 했다.", "@maybe"),
        ("회사는 공장을 지어야 한다.", "@maybe"),
        ("회사는 공장을 짓고 직원을 뽑을 것이다.", "@maybe"),
        ("회사가 공장을 지었다는 소문이 돌았다.", "@maybe"),
        ("비가 오면 회사는 공장을 닫는다.", "@if 비가 오면"),
        ("법원이 허가할 경우 회사는 공장을 짓는다.", "@if 법원이 허가할 경우"),
        ("경찰에 따르면 회사는 공장을 지었다.", "@by 경찰"),
        ('김 대표는 "공장을 닫았다. 곧 연다."라고 말했다.', "@by 김 대표"),
    ],
)
def test_what_is_not_asserted_is_marked(text, flag):
    statements = [s for s in kgbuild.extract(text) if s.object and s.object.text == "공장"]
    assert statements
    assert all(flag in statement.flags for statement in statements)


@pytest.mark.parametrize("tagger", taggers.TAGGERS)
class TestEveryTagger:
    def test_extracts(self, tagger):
        text = "오바마는 노벨상을 수상했다. 회사는 공장을 세우지 않았다."
        assert found(text, tagger=tagger) == ["오바마 | 수상하 | 노벨상", "회사 | 세우 | 공장 | @not"]

    @pytest.mark.parametrize("text", ["", " ", "\u3000", "\n\n", "😀", "\x00"])
    def test_takes_text_with_no_word(self, tagger, text):
        (morphemes,) = taggers.tag(tagger, [text])
        assert not [form for form, *_ in morphemes if form.isalpha()]

    @pytest.mark.parametrize(
        "noise", ["", "   ", "😀😀 ", "𠮷 ", "ㅋㅋ ", "ㄱ ㅏ ", "ㄱㅏ 나ㄴ ", "\u200b\t", "①㈜ "]
    )
    def test_offsets_do_not_drift(self, tagger, noise):
        text = f"{noise}회사는  {noise}공장을\n세웠다😀."
        (morphemes,) = taggers.tag(tagger, [text])
        cuts = {form: text[start:end] for form, _, start, end in morphemes}
        assert (cuts["회사"], cuts["공장"]) == ("회사", "공장")

    def test_works_after_a_fork(self, tagger):
        expected = found("회사는 공장을 세웠다.", tagger=tagger)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            in_child = pool.apply_async(kgbuild.extract, ["회사는 공장을 세웠다."], {"tagger": tagger}).get(
                120
            )
        assert list(map(str, in_child)) == expected == found("회사는 공장을 세웠다.", tagger=tagger) != []


def test_a_missing_extra_names_the_remedy(run, monkeypatch):
    from kgbuild.extraction.srdf.taggers import jvm

    monkeypatch.setattr(jvm, "find_spec", lambda name: None)
    monkeypatch.setattr(jvm, "_worker", jvm._worker.__wrapped__)
    assert (
        'pip install ".[konlpy]"' in run("extract", "--tagger", "okt", stdin="회사는 공장을 세웠다.").stderr
    )


def test_two_long_lists_do_not_multiply():
    makers, goods = (", ".join(f"{word}{n}" for n in range(100)) for word in ("공장", "제품"))
    assert 100 <= len(found(f"{makers}, 본사가 {goods}, 부품을 만든다.")) <= 202
