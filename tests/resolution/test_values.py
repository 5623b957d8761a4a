import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Store

from kgbuild import Phrase, Sentence
from kgbuild.core.statements import LANGUAGES
from kgbuild.resolution.tables import listed, read_table
from kgbuild.resolution.wording import literal

LINKS = {"en": "reach", "zh": "为", "ko": "이"}


def read(lang, case, sentence="{}"):
    """`case` is the words, after their relation or marker and a ">" if that matters."""
    link, words = case.split(">") if ">" in case else (LINKS[lang], case)
    start = sentence.index("{}")
    value = literal(
        Phrase(words, ((start, start + len(words)),)), link, Sentence(lang, sentence.format(words))
    )
    assert not value or value.datatype or value.text == words
    return "thing" if not value else str(value) if value.datatype else "text"


def cases(**by_language):
    return [(lang, case) for lang, listing in by_language.items() for case in listing.split(" | ")]


SAME_VALUE = {
    "date 1961-08-04": cases(
        en="August 4, 1961 | 4th of Aug. 1961 | Friday, 4 August 1961 | 4-Aug-1961 | 1961-08-04",
        zh="1961年8月4日 | 一九六一年八月四日 | 民國50年8月4日 | 1961 年 8 月 4 號 | １９６１年８月４日",
        ko="1961년 8월 4일 | 1961. 8. 4. | 지난 1961년 8월 4일 | 1961년 8월 4일(금)",
    ),
    "date 2024-12-25": cases(en="25/12/2024 | 12/25/2024"),
    "gYearMonth 2019-03": cases(en="March 2019", zh="二〇一九年三月 | 2019年3月份", ko="2019년 3월"),
    "gYear 2009": cases(
        en="in>2009 | be born in>2009 | from>2009 | the year 2009 | AD 2009",
        zh="2009年 | 民國98年 | 民国九十八年 | 二零零九年 | 西元2009年 | 成立于>2009",
        ko="2009년 | 2009년도 | 서기 2009년",
    ),
    "gYear 2000": cases(zh="于>2000年 | >2000年 | 二〇〇〇年", ko="에>2000년"),
    "gYear 2100": cases(en="by>2100", zh="到>2100年", ko="까지>2100년"),
    "gYear 0476": cases(en="in>476 | 476 CE", zh="于>476年 | 公元476年", ko="에>476년"),
    "gYear -0220": cases(en="221 BC | 221 B.C.E.", zh="公元前221年 | 前221年", ko="기원전 221년"),
    "date -0043-03-15": cases(en="15 March 44 BC", zh="公元前44年3月15日", ko="기원전 44년 3월 15일"),
    "integer 30000000": cases(
        en="30 million | thirty million | 30,000,000",
        zh="三千万 | 3000萬 | 0.3亿",
        ko="3천만 | 삼천만 | 3,000만",
    ),
    "integer 120000000": cases(
        en="one hundred and twenty million", zh="一亿二千万 | 1億2000萬", ko="1억 2천만"
    ),
    "integer 10005": cases(zh="一万零五", ko="1만 5"),
    "integer 1500": cases(en="have a population of>1500 | fifteen hundred", zh="人口为>1500"),
    "decimal -3.5": cases(en="-3.5 | −3.5", zh="负三点五"),
    "integer 4500000 USD": cases(
        en="$4.5 million | US$4.5m | $4.5 Million | 4.5 million dollars | USD 4,500,000",
        zh="450万美元 | 四百五十萬美元",
        ko="450만 달러 | 450만달러",
    ),
    "integer 4100000 EUR": cases(en="€4.1 million | 4.1mn euros", zh="410万欧元", ko="410만 유로"),
    "integer 350000000 CNY": cases(en="350 million yuan", zh="3.5亿元 | 人民幣3.5億元", ko="3억 5천만 위안"),
    "integer 30000000 KRW": cases(en="₩30 million", zh="三千万韩元", ko="3천만 원 | 삼천만 원"),
    "integer 2000 KRW": cases(ko="이천 원 | 2천원"),
    "integer 500 TWD": cases(en="NT$500", zh="新臺幣500元 | 500元新台币"),
    "integer 500 ¥": cases(en="¥500"),
    "integer 500 pound": cases(en="500 pounds", ko="500파운드"),
    "integer 12 %": cases(en="twelve percent | 12% | 12 per cent", zh="百分之十二 | １２％", ko="12퍼센트"),
    "decimal 0.5 %": cases(en="0.5%", zh="百分之零点五"),
    "integer 40 km": cases(
        en="40 km | 40km | forty kilometres | 40 km long", zh="40公里 | 四十千米", ko="40㎞"
    ),
    "integer 8 km2": cases(en="8 km² | 8 square kilometers", zh="8平方公里", ko="8㎢"),
    "integer 300 employee": cases(
        en="300 employees", zh="300名员工 | 三百位員工", ko="직원 300명 | 300명의 직원"
    ),
    "integer 12 person": cases(en="twelve people", zh="十二人", ko="열두 명 | 12명"),
    "integer 30 year": cases(en="30 years | 30 years old", zh="30岁 | 持续>三十年", ko="동안>30년 | 만 30세"),
    "text": cases(
        en="01/02/2024 | February 30, 2001 | 1.234 | 1,23 | 007 | score>1500"
        " | more than 500 | about $4.5 million"
        " | 10-20 km | 5 to 10 percent | at least twelve people | in>March | in>26 | the 1990s | in>3000",
        zh="三千多 | 约3.5亿元 | 300多名员工 | 10至20公里 | 一万五 | 3亿5千 | 长达>2000年"
        " | 两千年 | 98年3月 | 2019年13月 | 1662年二月 | 前三年 | 2000年前 | 三四年 | 八点三十分",
        ko="1억 2천 | 3조 | 약 300명 | 300여 명 | 500명 이상 | 10~20km"
        " | 동안>2000년 | 98년 3월 | 2023년 2월 29일",
    ),
    "thing": cases(
        en="Apollo 11 | 7-Eleven | write>1984 | 3M | 50 Cent | 60 Minutes | Seven | One Direction | 10² | 5G"
        " | two electric ferries | one student | 20th Century Fox | May Day",
        zh="三星 | 万科 | 百度 | 三亚 | 五一 | 九一八 | 十堰 | 58同城 | 一名员工 | 一间仓库"
        " | 四川 | 八点三十",
        ko="이천 | 천안 | 오만 | 사천 | 삼성 | 만세 | 조명 | 사원 | 구미 | 11번가 | 사망자 12명",
    ),
}


@pytest.mark.parametrize(
    ("lang", "case", "value"), [(*case, value) for value, listing in SAME_VALUE.items() for case in listing]
)
def test_value(lang, case, value):
    assert read(lang, case) == value


@pytest.mark.parametrize(
    ("lang", "case", "sentence", "value"),
    [
        ("en", "$5", "A ticket costs {} in Canada.", "integer 5 dollar"),
        ("en", "5 pounds", "It weighs {}.", "integer 5 lb"),
        ("en", "from>1500", "Staff rose from {} last year.", "text"),
        ("zh", "500元", "門票為{}。", "integer 500 元"),
        ("zh", "500元", "台北的门票为{}。", "integer 500 元"),
        ("zh", ">2000年", "这座城市已有{}的历史。", "text"),
        ("zh", "写>1984", "奥威尔写了《{}》。", "thing"),
        ("ko", ">2000년", "전통은 {} 동안 이어졌다.", "text"),
    ],
)
def test_the_sentence_settles_what_the_words_leave_open(lang, case, sentence, value):
    assert read(lang, case, sentence) == value


def in_myriads(number, scales):
    groups = [(number // 10 ** (4 * power) % 10**4, scale) for power, scale in enumerate(["", *scales])]
    return " ".join(f"{group}{scale}" for group, scale in reversed(groups) if group)


@given(st.integers(1, 10**11).map(lambda number: number * 10))
def test_an_amount_is_the_same_in_every_language(number):
    expected = f"integer {number} EUR"
    assert read("en", f"€{number:,}") == expected
    assert read("zh", in_myriads(number, ["万", "亿", "万亿"]).replace(" ", "") + "欧元") == expected
    assert read("ko", in_myriads(number, "만억조") + " 유로") == expected


@given(st.integers(1, 10**9))
def test_scales_multiply_exactly(millionths):
    assert read("en", f"{Decimal(millionths).scaleb(-6):f} million") == f"integer {millionths}"


@given(st.dates(datetime.date(1000, 1, 1), datetime.date(2999, 12, 31)))
def test_a_date_is_the_same_in_every_language(day):
    for lang, words in [
        ("en", f"{day.day} {day:%B} {day.year}"),
        ("zh", f"{day.year}年{day.month}月{day.day}日"),
        ("ko", f"{day.year}년 {day.month}월 {day.day}일"),
    ]:
        assert read(lang, words) == f"date {day}"


PIECES = "0 1 9 2000 , . - % $ 年 月 日 万 亿 十 三 零 点 元 前 民国 百分之"
PIECES += " 년 월 만 억 이 원 million a two BC May ٣ ²"


@given(st.sampled_from(LANGUAGES), st.lists(st.sampled_from([*PIECES.split(), " "]), min_size=1, max_size=7))
def test_whatever_is_typed_is_a_value_to_the_store(lang, pieces):
    if (words := " ".join("".join(pieces).split())) and " " in (value := read(lang, words)):
        datatype, text = value.split()[:2]
        typed = f'"{text}"^^<http://www.w3.org/2001/XMLSchema#{datatype}>'
        assert Store().query(f"ASK {{ FILTER ({typed} <= {typed}) }}")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "run", ["9" * 19, "9" * 100_000, "1," * 50_000, "万" * 100_000, "1천 " * 30_000 + "x"], ids=len
)
def test_a_run_too_long_for_a_store_is_not_typed(lang, run):
    assert read(lang, run) in ("text", "thing")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_word_stands_for_two_units(lang):
    words = [word for row in read_table("units.tsv") for word in {row["unit"], *listed(row[lang])}]
    assert len(words) == len(set(words))
