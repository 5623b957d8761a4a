import pytest

from kgbuild import Phrase, Sentence, Statement
from kgbuild.resolution.classes import classes
from kgbuild.resolution.facts import Fact, Scope, Thing
from kgbuild.resolution.wording import wording


def classes_of(lang, line, **flags):
    """A predicate in brackets is one that the sentence lacks."""
    subject, verb, noun = line.split(" | ")
    predicate = Phrase(verb.strip("[]"), (verb.strip("[]"),) if verb[0] == "[" else ((0, 1),))
    statement = Statement(Phrase(subject, ()), predicate, Phrase(noun, ()), **flags)
    relation = wording(lang).relation(statement)
    fact = Fact(statement, Thing(subject, Scope.GRAPH), relation, Thing(noun, Scope.GRAPH), (), None)
    return ", ".join(classes(fact, Sentence(lang, line)))


@pytest.mark.parametrize(
    ("lang", "line", "names"),
    [
        ("en", "Ada Lind | was | a Polish physicist", "Polish physicist, physicist"),
        ("en", "Ada Lind | is | a famous physicist and chemist", "physicist, chemist"),
        ("en", "Ada Lind | [is] | German engineer", "German engineer, engineer"),
        ("en", "Ada Lind | [is] | Norwegian Prime Minister", "prime minister"),
        ("en", "Ada Lind | is | a vice president", "vice president"),
        ("en", "Norvik | is | a shipping company based in Bergen", "shipping company, company"),
        ("en", "Oslo | is | the most populous city in Norway", "city"),
        ("en", "Oslo | is one of | the largest cities", "city"),
        ("en", "Oslo | is a Norwegian port in | Viken", "Norwegian port, port"),
        ("en", "bees | are | insects", "insect"),
        ("en", "basalt | is | a kind of rock", "rock"),
        ("zh", "青蒿素 | 是 | 一种抗疟药物", "抗疟药物, 药物"),
        ("zh", "王敏 | 是 | 波蘭著名物理學家", "波兰物理学家, 物理学家"),
        ("zh", "王敏 | 是 | 副总理", "副总理"),
        ("zh", "玉山 | 是 | 臺灣最高的山", "山"),
        ("zh", "成都 | 是 | 中国最大的城市之一", "城市"),
        ("zh", "小肥羊 | 是 | 一家很受欢迎的火锅店", "火锅店"),
        ("ko", "김민수 | 이 | 폴란드의 물리학자", "폴란드 물리학자, 물리학자"),
        ("ko", "제주도 | 이 | 한국에서 가장 큰 섬", "섬"),
        ("ko", "부산 | 이 | 가장 큰 도시 중 하나", "도시"),
        *(
            (lang, line, "")
            for lang, lines in {
                "en": "the pump | is | waterproof; the lake | is | cold; the capital | is | Paris; "
                "Ada Lind | is | a former minister; the coin | is | a fake diamond; Rex | is | Stephen King; "
                "Ada Lind | is | a member of the board; it | was | a disaster; Ada Lind | met | a physicist; "
                "power | [is] | kratia; Ada Lind | is | a spy or a fraud",
                "zh": "首都 | 是 | 北京; 母校 | 是 | 北京大学; 王敏 | 是 | 前总统; 王敏 | 是 | 一名假医生; "
                "水泵 | 是 | 防水的; 这 | 是 | 一家公司",
                "ko": "수도 | 이 | 서울; 김민수 | 이 | 전 대통령; "
                "김민수 | 이 | 가짜 의사; 스웨덴 | 이 | 선수",
            }.items()
            for line in lines.split("; ")
        ),
    ],
)
def test_classes(lang, line, names):
    assert classes_of(lang, line) == names


@pytest.mark.parametrize("flag", [{"negated": True}, {"uncertain": True}, {"speaker": Phrase("Tomas", ())}])
def test_only_an_assertion_gives_a_class(flag):
    assert classes_of("en", "Ada Lind | is | a spy") == "spy"
    assert classes_of("en", "Ada Lind | is | a spy", **flag) == ""
