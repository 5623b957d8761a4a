"""Which node a phrase gets. "doc:" marks a node of one document, "?" one of a sentence, and "_" none."""

# ruff: noqa: E501

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kgbuild
from kgbuild.documents.document import Document
from kgbuild.resolution.facts import Scope, Value
from kgbuild.resolution.resolver import resolve
from kgbuild.resolution.things.spelling import plain

MARKS = {Scope.GRAPH: "", Scope.DOCUMENT: "doc:", Scope.SENTENCE: "?"}


def shown(thing):
    return MARKS[thing.scope] + thing.name if thing else "_"


def table(text):
    return [tuple(map(str.strip, line.split("=>"))) for line in text.strip().splitlines()]


# Each row gives a document, and the subjects of its last statements.
ALONE = """
{s:Pumps} {p:are} {o:heavy}.                                  => pumps
{s:Water} {p:boils}.                                          => water
{s:Honey bees} {p:fly}.                                       => honey bees
{s:Apple} {p:is} {o:a company}.                               => Apple
{s:Apple} {p:grew}. / {s:Tom} {p:ate} {o:an apple}. / {s:Apple} {p:grew}. => Apple
{s:Shell} {p:sells} {o:oil}.                                  => Shell
{s:Turkey} {p:grew}.                                          => Turkey
{s:French troops} {p:left}.                                   => French troops
{s:Apple's profits} {p:rose}.                                 => Apple's profits
{s:Rangers} {p:won}. / {s:Tom} {p:joined} {o:Rangers}. / {s:Rangers} {p:won}. => Rangers
{s:THE TENANT} {p:PAYS}.                                      => doc:the tenant
{s:PUMPS} {p:FAIL}.                                           => pumps
{s:NASA} {p:WINS}.                                            => NASA
{s:Tom} {p:joined} {o:Norvik}. / {s:NORVIK} {p:GROWS}.        => Norvik
{s:US} {p:wins}.                                              => US
{s:The U.S.} {p:won}.                                         => US
Then {s:us} {p:won}.                                          => ?us
{s:The Hague} {p:grew}.                                       => The Hague
{s:The Nobel Prize} {p:grew}.                                 => Nobel Prize
{s:The Amazon} {p:flows}.                                     => Amazon
{s:Hearts and Flowers} {p:sold}.                              => Hearts and Flowers
"{s:Fog on the Hill}" {p:sold}.                               => Fog on the Hill
{s:Dragon's Mouth} {p:sold}.                                  => Dragon's Mouth
{s:Critics} {p:agreed}.                                       => critics
{s:This Agreement} {p:ends}.                                  => doc:this Agreement
{s:A dam} {p:broke}.                                          => dam
{s:The lab} {p:grew}.                                         => doc:the lab
{s:The Company} {p:pays}.                                     => doc:the Company
{s:His father} {p:left}.                                      => doc:his father
{s:“Norvik”} {p:grew}.                                        => Norvik
{s:ＩＢＭ} {p:grew}.                                          => IBM
{s:O’Brien} {p:left}.                                         => O'Brien
{s:Windows¹⁰} {p:sold}.                                       => Windows¹⁰
{s:C#} {p:grew}. / {s:C++} {p:grew}. / {s:C} {p:grew}.        => C#, C++, C
{s:President Barack Obama} {p:left}.                          => Barack Obama
{s:Former U.S. President Obama} {p:left}.                     => Obama
{s:General Motors} {p:grew}. / {s:Duke University} {p:grew}.  => General Motors, Duke University
{s:Martin Luther King} {p:left}. / {s:King Street} {p:grew}.  => Martin Luther King, King Street
{s:Ms. Ortiz} {p:left}. / {s:Ortiz} {p:left}.                 => doc:Ms. Ortiz, doc:Ms. Ortiz
{s:Smith} {p:left}. / {s:Plato} {p:left}.                     => doc:Smith, Plato
{s:该公司}{p:盈利}。 / {s:青禾公司}{p:盈利}。                 => doc:该公司, 青禾公司
{s:《红楼梦》}{p:出版}。 / {s:王先生}{p:离开}。               => 红楼梦, doc:王先生
{s:美国总统特朗普}{p:离开}。 / {s:美国总统}{p:离开}。         => 特朗普, 美国总统
{s:特斯拉}{p:生产}{o:汽车}。 / {s:特斯拉总裁}{p:离开}。       => 特斯拉, 特斯拉总裁
{s:이 회사}는 {p:성장하}. / {s:이순신}은 {p:싸우}.            => doc:이 회사, 이순신
{s:김 대표}는 {p:떠나}. / {s:박서연 씨}는 {p:떠나}.           => doc:김 대표, 박서연
"""

NAMES = """
{s:Lena Ortiz} {p:left}. / {s:Ms. Ortiz} {p:left}. / {s:Ortiz} {p:left}. => Lena Ortiz, Lena Ortiz
{s:Obama} {p:wins} / {s:Barack Obama} {p:won}.                => Barack Obama, Barack Obama
{s:Lena Ortiz} {p:left}. / {s:Lena} {p:left}.                 => Lena Ortiz
{s:Lena Ortiz} {p:met} {o:Tom Ortiz}. / {s:Ortiz} {p:left}.   => doc:Ortiz
{s:Lena Ortiz} {p:met} {o:Tom Ortiz}. / {s:Mr. Ortiz} {p:left}. => Tom Ortiz
{s:Marie Curie} {p:read} {o:Pierre Curie's notes}. / {s:Curie} {p:left}. => doc:Curie
{s:Tom Ortiz} {p:left}. / {s:Mrs. Ortiz} {p:left}.            => doc:Mrs. Ortiz
{s:Luther} {p:wrote}. / His father {s:Hans Luther} {p:mined}. => Luther, Hans Luther
{s:Amy Jordan} {p:lives in} {o:Jordan}. / {s:Jordan} {p:borders} {o:Iraq}. => Jordan
{s:Amy Jordan} {p:visited} {o:Jordan}. / {s:Jordan} {p:is} {o:hot}. => doc:Jordan
{s:Michael Jordan} {p:played}. / {s:Jordan} {p:won}.          => Michael Jordan
{s:George Washington} {p:lived near} {o:Washington}. / {s:Washington} {p:died in} {o:1799}. => George Washington
{s:Henry Ford} {p:founded} {o:Ford}. / {s:Ford} {p:makes} {o:cars}. / {s:Ford} {p:died}. => Ford, Henry Ford
{s:Polonia Warsaw} {p:won}. / {s:Warsaw} {p:grew}.            => Warsaw
{s:Norman Italy} {p:grew}. / {s:Italy} {p:grew}.              => Italy
{s:Xi Jinping} {p:came}. / {s:Mr. Xi} {p:left}.               => Xi Jinping
{s:Ford} {p:employs} {o:welders}.                             => Ford
{s:테슬라} {o:회장}{p:[이]}은 왔다. / {s:테슬라 회장}은 {p:가}. => 테슬라, 테슬라 회장
{s:Governor Duquesne} {p:built} {o:Fort Duquesne}. / {s:Duquesne} {p:said} so. => Duquesne
{s:The King James Bible} {p:sold}.                            => King James Bible
{s:石油公司}{p:涨价}。 / {s:石油}{p:短缺}。                   => 石油
{s:Microsoft Azure} {p:grew}. / {s:Microsoft} {p:said} so.    => Microsoft
{s:Oxford University} {p:grew}. / {s:Oxford} {p:grew}.        => Oxford
{s:Barack Hussein Obama} {p:won}. / {s:Barack Obama} {p:won}. => Barack Obama, Barack Obama
Tom Reyes / {s:Tom Ian Reyes} {p:won}.                        => Tom Reyes
{s:John Adams} {p:won}. / {s:John Quincy Adams} {p:won}.      => John Adams, John Quincy Adams
{s:Tom Reyes Jr.} {p:won}. / {s:Tom Reyes} {p:won}.           => Tom Reyes Jr., Tom Reyes
{s:Tom Ian Reyes} {p:won}. / {s:T. I. Reyes} {p:won}. / {s:Reyes} {p:won}. => Tom Ian Reyes, Tom Ian Reyes
{s:Sanne de Wit} {p:won}. / {s:Dr. de Wit} {p:won}.           => Sanne de Wit
{s:Orsa Ltd and Telda Inc} (the "Buyer") {p:sign}. / {s:The Buyer} {p:pays}. => Telda Inc
{s:손여화 대표}는 {p:오}. / {s:손 대표}는 {p:가}.             => 손여화, 손여화
{s:Norvik Inc.} {p:grew}. / {s:Norvik} {p:grew}.              => Norvik, Norvik
{s:Norvik Inc.} {p:owns} {o:Norvik Ltd.} / {s:Norvik} {p:grew}. => doc:Norvik
{s:Telda Electronics} {p:grew}. / {s:Telda} {p:grew}.         => Telda Electronics
{s:The World Health Organization} {p:met}. / {s:The WHO} {p:met}. => World Health Organization
{s:NLP} (natural language processing) {p:grew}.               => natural language processing
{s:Lena Ortiz} (CEO) {p:left}. / {s:CEO} {p:left}.            => Lena Ortiz, CEO
{s:Mumbai}, {p:also known as} {o:Bombay}. / {s:Bombay} {p:grew}. => Mumbai
{s:Lena Ortiz} {p:is known as} {o:a builder}. / {s:A builder} {p:left}. => builder
{s:Norvik} (the "Seller") {p:signs}. / {s:The Seller} {p:pays}. => Norvik
{s:唐纳德·特朗普}{p:到达}。 / {s:特朗普总统}{p:离开}。        => 唐纳德·特朗普
{s:王敏}{p:到达}。 / {s:王女士}{p:离开}。                     => 王敏
{s:王敏}{p:见到}{o:王强}。 / {s:王先生}{p:离开}。             => doc:王先生
{s:青禾科技有限公司}{p:成立}。 / {s:青禾}{p:盈利}。           => 青禾科技有限公司
{s:北京大学}（简称北大）{p:成立}。 / {s:北大}{p:扩招}。 / {s:北京}{p:下雪}。 => 北京大学, 北京
{s:玉山}{p:又名}{o:新高山}。 / {s:新高山}{p:下雪}。           => 玉山
{s:김민수 대표}는 {p:오}. / {s:김 대표}는 {p:가}.             => 김민수, 김민수
{s:김민수}는 {o:김서연}을 {p:만나}. / {s:김 씨}는 {p:가}.     => doc:김 씨
{s:도널드 트럼프 미국 대통령}은 {p:오}. / {s:트럼프 대통령}은 {p:가}. => 도널드 트럼프, 도널드 트럼프
{s:선덜랜드}는 {p:이기}. / {s:선덜랜드 감독}은 {p:가}.        => 선덜랜드, 선덜랜드 감독
{s:한국전력공사}(이하 한전)는 {p:밝히}. / {s:한전}은 {p:밝히}. => 한국전력공사
{s:(주)누리소프트}는 {p:크}. / {s:누리소프트}는 {p:크}.       => 누리소프트, 누리소프트
"""

POINTING = """
{s:Lena Ortiz} {p:founded} {o:Norvik}. / {s:She} {p:left}.    => Lena Ortiz
{s:Lena Ortiz} {p:met} {o:Tom Reyes}. / {s:He} {p:left}. / {s:She} {p:stayed}. => Tom Reyes, Lena Ortiz
{s:Lena Ortiz} {p:met} {o:Amy Lind}. / {s:She} {p:left}.      => ?She
{s:Tom Reyes} {p:left}. / {s:She} {p:stayed}.                 => ?She
{s:Norvik} {p:makes} {o:pumps}. / {s:She} {p:stayed}.         => ?She
{s:Lena Ortiz} {p:left}. / Rain. / Wind. / Snow. / Hail. / {s:She} {p:stayed}. => ?She
{s:Norvik} {p:makes} {o:pumps}. / {s:It} {p:employs} {o:welders}. => Norvik
{s:Norvik} {p:acquired} {o:Telda}. / {s:It} {p:employs} {o:welders}. => ?It
{s:Norvik} {p:acquired} {o:Telda}. / {s:It} {p:was founded in} {o:1990}. => ?It
{s:Norvik} {p:makes} {o:a pump}. / {s:It} {p:leaks}.          => ?It
{s:The plant} {p:produces} {o:valves}. / {s:It} {p:employs} {o:welders}. => doc:the plant
{s:The Amazon} {p:flows through} {o:Brazil}. / {s:It} {p:floods}. => Amazon
{s:Tom Reyes} {p:wrote} {o:Zorba}. / {s:It} {p:sold} well.    => Zorba
{s:A pump} {p:is} {o:a machine}. / {s:It} {p:moves} {o:water}. => pump
{s:Marlow} {p:is a town in} {o:Kent}. / {s:The town} {p:grew}. => Marlow
{s:Lena Ortiz} {p:joined} {o:Norvik}. / {s:The company} {p:grew}. => Norvik
{s:Lena Ortiz} {p:left}. / {s:Her father} {p:stayed}. / {s:She} {p:wrote}. => Lena Ortiz
{s:Tom Reyes} {p:left}. / {s:His father} {p:stayed}. / {s:He} {p:wrote}. => ?He
{s:Tom Reyes} {p:left}. / {s:Zorbek} {p:grew}. / {s:He} {p:wrote}. => ?He
{s:Thandiwe Mokoena} {p:makes} {o:chairs}. / {s:She} {p:left}. => Thandiwe Mokoena
{s:Lena Ortiz} {p:was born} (April 4). / {s:She} {p:left}.    => Lena Ortiz
{s:陈静}{p:创办了}{o:云帆公司}。 / 随后{p:担任}{o:董事长}。 / {s:她}{p:认识}{o:赵强}。 => 陈静, 陈静
{s:蓝川科技}{p:收购了}{o:青禾公司}。 / {s:它}{p:有}{o:员工}。 => ?它
{s:高峰}{p:租了}{o:一间仓库}。 / {s:他}{p:离开}。             => 高峰
{s:青石镇}{p:位于}{o:浙江}。 / {p:下辖}{o:12个村}。 / {s:该镇}{p:产}{o:茶}。 => 青石镇, 青石镇
{s:XR-200}{p:是}{o:一款水泵}。 / 定期{p:清洗}{o:滤网}。 / {s:该水泵}{p:漏水}。 => _, XR-200
{s:박준}은 {o:창고}를 {p:빌리}. / {s:그}는 {p:떠나}.          => 박준
{s:공장}은 {o:직원}을 {p:줄이}. / {s:그}는 {p:떠나}.          => ?그
{s:김민수}는 {p:태어나}다. / 2014년 {p:선발되}었다.           => 김민수
{s:Norvik} {p:grew}. / {s:It} {p:is} {o:hard} to say why.     => ?It
{s:Norvik} {p:collapsed}. / {s:It} {p:was} {o:a disaster}.    => ?It
{s:Lena Ortiz} {p:left}. / {s:It} {p:grew}.                   => ?It
{s:The welders} {p:left}. / {s:They} {p:returned}.            => doc:the welders
{s:Norvik} {p:is} {o:a company}. / {s:The firm} {p:grew}.     => Norvik
{s:Lena Ortiz} {p:founded} {o:Norvik}. / {s:The company} {p:grew}. => Norvik
{s:Orsa} {p:sued} {o:Telda Ltd.} / {s:The company} {p:grew}.  => doc:the company
"Go," {s:Lena Ortiz} {p:said}. / "{s:I} {p:stay}."            => Lena Ortiz
{s:Tom Reyes} {p:left}. / {s:A study by Perotti} {p:came}. / {s:He} {p:showed} it. => ?He
{s:Dr. Lind} {p:came}. / {s:Tom Reyes} {p:sailed}. / {s:She} {p:sank}. => ?She
In a letter to Amy Lind, {s:she} {p:said} no.                 => ?she
{s:Zorba} {p:is} {o:a magazine}. / {s:He} {p:paid}.           => ?He
{s:The pump} {p:is} {o:heavy}. / {s:It} {p:leaks}.            => doc:the pump
{s:Norvik Ltd.} {p:sued} {o:Telda Ltd.} / {s:The company} {p:grew}. => doc:the company
{s:Lena Ortiz} {p:joined} {o:Norvik}. / {s:The lab} {p:grew}. => doc:the lab
{s:Tom Reyes} {p:came}. / {s:His father} {p:left}. / {s:Ian Lind} {p:came}. / {s:His father} {p:left}. => doc:his father, Ian Lind, doc:his father (Ian Lind)
"{s:I} {p:left}{b:[2]}," {2s:Lena Ortiz} {2p:said}.           => Lena Ortiz, Lena Ortiz
"{s:I} {p:came}. / {s:I} {p:left}," {2s:Lena Ortiz} {2p:said}. => Lena Ortiz, Lena Ortiz, Lena Ortiz
"{s:You} {p:won}," {2s:Lena Ortiz} {2p:told} {2o:Tom Reyes}.  => Tom Reyes, Lena Ortiz
"{s:We} {p:left}," {2s:Lena Ortiz} {2p:said}.                 => ?We, Lena Ortiz
{s:Lena Ortiz} {p:said} that {2s:I} {2p:left}{2b:[1]}.        => ?I
{s:Lena Ortiz} {p:said}: "Go. / {s:I} {p:doubt} it.           => ?I
"{s:She} {p:left}," {2s:Lena Ortiz} {2p:said}.                => ?She, Lena Ortiz
{s:王敏}{p:租了}{o:仓库}。 / {s:她}{p:离开}。                 => 王敏
{s:王敏}{p:见到}{o:李强}。 / {s:他}{p:离开}。                 => ?他
{s:青禾公司}{p:盈利}。 / {s:他}{p:离开}。 / {s:该公司}{p:扩建}。 => ?他, 青禾公司
{s:王敏}{p:说}：“{2s:我}{2p:离开}了。”                        => 王敏
{s:王敏}{p:是}{o:工程师}。 / 2003年{p:毕业于}{o:北京大学}。 / {p:现任}{o:副教授}。 => 王敏, 王敏
王敏 / 1970年{p:出生于}{o:成都}。                             => 王敏
{s:青禾公司}{p:盈利}。 / 2003年{p:毕业于}{o:北京大学}。       => _
{s:王敏}{p:是}{o:工程师}。 / 请{p:关闭}{o:阀门}。             => _
{s:王敏}{p:是}{o:工程师}。 / {p:被关闭}了。                   => _
{s:김민수}는 {o:회사}를 {p:세우}. / {s:그}는 {p:떠나}.        => 김민수
{s:한빛전자}는 {p:크}. / {s:그}는 {p:떠나}. / {s:이 회사}는 {p:크}. => ?그, 한빛전자
{s:김민수}는 "{2s:나}는 {2p:떠나}"라고 {p:말하}.              => 김민수
{s:김민수}는 {p:태어나}다. / {o:대학}을 {p:졸업하}였다.       => 김민수
{s:김민수}는 {p:태어나}다. / {o:문}을 {p:닫}으세요.           => _
{s:김민수}는 {p:태어나}다. / 어제 {p:완공되}었다.             => _
"""


@pytest.mark.parametrize(("document", "subjects"), table(ALONE) + table(NAMES) + table(POINTING))
def test_subjects(resolved, document, subjects):
    expected = subjects.split(", ")
    assert [shown(fact.subject) for fact in resolved(document)][-len(expected) :] == expected


def test_objects_qualifiers_and_speakers_are_resolved(resolved):
    *_, hurt, said, gave = resolved(
        "{s:Lena Ortiz} {p:met} {o:Tom Reyes}. / {s:Reyes} {p:hurt} {o:himself}. / "
        "{s:Ortiz} {p:said} that {2s:Norvik} {2p:gave} {2o:pumps} {2m:to} {2q:him}{2b:[1]}."
    )
    assert hurt.object.name == gave.qualifiers[0][1].name == "Tom Reyes"
    assert gave.speaker == said.subject
    assert said.subject.name == "Lena Ortiz"


@pytest.mark.parametrize(
    ("document", "target"),
    table("""
{s:Tomas Berg} {p:founded} {o:Kolvik}. / {s:He} {p:sold} {o:it}.      => Kolvik
{s:Tomas Berg} {p:founded} {o:Kolvik}. / {s:He} {p:denied} {o:it}.    => ?it
{s:Tomas Berg} {p:repairs} {o:boats}. / {s:He} {p:sells} {o:them}.    => boats
{s:周建国}{p:创办了}{o:远航公司}。 / {s:他}{p:卖掉了}{o:它}。         => 远航公司
"""),
)
def test_objects(resolved, document, target):
    assert shown(resolved(document)[-1].object) == target


def test_each_thing_that_is_brought_up_and_pointed_at_has_its_own_node(resolved):
    first, grew, second, closed, third = resolved(
        "{s:Norvik} {p:opened} {o:a plant}. / {s:The plant} {p:grew}. / {s:Telda} {p:opened} {o:a plant}. / "
        "{s:The plant} {p:closed}. / {s:Orsa} {p:opened} {o:a plant}."
    )
    assert (first.object, second.object) == (grew.subject, closed.subject)
    assert [shown(each.object) for each in (first, second, third)] == ["doc:plant", "doc:plant (2)", "plant"]


def test_other_names_are_names_only(resolved):
    facts = resolved(
        "{s:President Lena Ortiz} {p:came}. / {s:Ms. Ortiz} {p:sat}. / {s:She} {p:left}. / "
        "{s:The United Nations} (UN) {p:met}."
    )
    names = [fact.subject.other_names for fact in facts]
    assert names == [("President Lena Ortiz",), ("Ms. Ortiz",), (), ("UN",)]


def test_a_stated_alias_is_not_a_loop(resolved):
    (fact,) = resolved("{s:Mumbai} {p:is also known as} {o:Bombay}.")
    assert (fact.subject.other_names, fact.object) == (("Bombay",), Value("Bombay"))


PIECES = (
    *("Lena", "Ortiz", "Ms.", "the", "The", "Inc.", "she", "it", "his", "I", "of", "A", "US", "President"),
    *('"', "“", "”", "'", "(", ")", "《", "》", "·", "-", ".", "\u200b", "１"),
    *("王", "敏", "先生", "的", "公司", "该", "他", "김", "씨", "대표", "(주)", "그", "들"),
)
phrases = st.builds(
    str.join, st.sampled_from(("", " ")), st.lists(st.sampled_from(PIECES), min_size=1, max_size=4)
)


@given(
    st.lists(st.tuples(phrases, st.sampled_from(("is", "said", "是", "이")), phrases), min_size=1, max_size=4)
)
def test_any_words_get_a_node_with_a_name(resolved, rows):
    document = " / ".join(f"{{s:{subject}}} {{p:{verb}}} {{o:{thing}}}" for subject, verb, thing in rows)
    facts = resolved(document)
    assert len(facts) == len(rows)
    assert all(
        fact.subject.name.strip() and fact.subject.name not in fact.subject.other_names for fact in facts
    )
    assert facts == resolved(document)


@given(st.text())
def test_a_plain_spelling_stays(words):
    assert plain(plain(words)) == plain(words)


def test_the_parts_of_a_huge_document_share_names_but_not_descriptions(monkeypatch):
    monkeypatch.setattr("kgbuild.resolution.resolver.PART_SENTENCES", 2)
    text = "Ada Lind leads the lab. She lives in Bergen. Ada Lind sold the lab. She moved to Lima."
    document = resolve(Document.of("a", text), kgbuild.extract_sentences(text))
    assert [(fact.subject.name, fact.object.name) for _, facts in document.sentences for fact in facts] == [
        ("Ada Lind", name) for name in ("the lab", "Bergen", "the lab (part 2)", "Lima")
    ]
