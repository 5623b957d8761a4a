import pytest

from kgbuild.publishing.clauses import is_clause

PREDICATES = {"makes", "fly", "rose", "states", "rise", "收购", "发展", "管理"}
CLAUSES = (
    "Norvik makes pumps|pigs fly|prices rose|the dam collapsed|Telda is bankrupt|selling the farm"
    "|boats they own|Lena won't|青禾收购南方水泵|水泵被偷走|王敏买了水泵|他们想回家|工厂没有停产"
    "|펌프를 만든 회사|물가가 올랐음|서울에서 온 손님"
)
NAMES = (
    "Norvik|Back in Black|The Sun Also Rises|member states|price rise|the rose garden|Norvik's rose"
    "|boiled water|bank of the river|经济发展|国家发展改革委员会|资产管理有限公司|他们的水泵|青禾公司"
    "|한빛전자|런던 경찰청|마을 회관|국가 대표 선수"
)


@pytest.mark.parametrize("words", CLAUSES.split("|"))
def test_a_short_clause(words):
    assert is_clause(words, PREDICATES)


@pytest.mark.parametrize("words", NAMES.split("|"))
def test_a_name(words):
    assert not is_clause(words, PREDICATES)
