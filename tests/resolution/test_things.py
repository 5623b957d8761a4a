import pytest

from kgbuild.resolution.facts import Scope, Thing
from kgbuild.resolution.languages.en import things as en
from kgbuild.resolution.languages.ko import things as ko
from kgbuild.resolution.languages.zh import things as zh


@pytest.mark.parametrize(
    ("wording", "words", "name", "scope"),
    [
        (en, "the Nobel Prize", "Nobel Prize", Scope.GRAPH),
        (en, "The Hague", "The Hague", Scope.GRAPH),
        (en, "a dam", "dam", Scope.GRAPH),
        (en, "US", "US", Scope.GRAPH),
        (en, "us", "us", Scope.SENTENCE),
        (en, "the lab", "the lab", Scope.DOCUMENT),
        (en, "his father", "his father", Scope.DOCUMENT),
        (zh, "她", "她", Scope.SENTENCE),
        (zh, "该公司", "该公司", Scope.DOCUMENT),
        (zh, "青禾公司", "青禾公司", Scope.GRAPH),
        (ko, "그녀", "그녀", Scope.SENTENCE),
        (ko, "이 회사", "이 회사", Scope.DOCUMENT),
        (ko, "이순신", "이순신", Scope.GRAPH),
    ],
)
def test_thing(wording, words, name, scope):
    assert wording.thing(words, False) == Thing(name, scope)
