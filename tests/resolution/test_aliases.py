import pickle

import pytest

from kgbuild.core.errors import KgbuildError
from kgbuild.resolution.facts import Scope, Thing
from kgbuild.resolution.things.aliases import read_aliases

CURIE = "{s:Marie Curie} {p:came}. / {s:Curie} {p:sat}. / {s:She} {p:left}."


@pytest.fixture
def subjects(resolved, write):
    def subjects(table, document=CURIE, **options):
        return [fact.subject for fact in resolved(document, read_aliases(write("a.csv", table)), **options)]

    return subjects


def test_a_rule_for_a_node_moves_all_its_mentions(subjects):
    things = subjects("name,node\nMarie Curie,Maria\nMaria,居里夫人\n")
    assert things == [Thing("居里夫人", Scope.GRAPH)] * 3
    assert {name for thing in things for name in thing.other_names} == {"Marie Curie", "Curie"}


def test_a_name_sent_to_itself_is_separated(subjects):
    assert [thing.name for thing in subjects("name,node\nCurie,Curie\n")][:2] == ["Marie Curie", "Curie"]


def test_a_separated_alias_is_no_other_name(subjects):
    (city,) = subjects("name,node\nBombay,Bombay\n", "{s:Mumbai} {p:is also known as} {o:Bombay}.")
    assert (city.name, city.other_names) == ("Mumbai", ())


def test_an_empty_node_keeps_a_name_to_each_document(subjects):
    assert subjects("name,node\nMarie Curie,\n") == [Thing("Marie Curie", Scope.DOCUMENT)] * 3


@pytest.mark.parametrize(("name", "node"), [("a.txt", "Pierre Curie"), ("b.txt", "Irène Curie")])
def test_a_documents_own_rule_comes_first(subjects, name, node):
    table = "name,node,document\nCurie,Irène Curie,\nCurie,Pierre Curie,a.txt\n"
    assert subjects(table, name=name)[1].name == node


def test_an_edited_row_holds_only_for_the_node_that_it_listed(subjects):
    table = "name,node,was\nCurie,curie (unit),Curie\n"
    assert subjects(table)[1].name == "Marie Curie"
    assert subjects(table, "{s:Curie} {p:sat}.")[0].name == "curie (unit)"


def test_a_pointing_phrase_can_be_named_but_is_no_name(subjects):
    (firm,) = subjects("name,node,document\nthe company,Norvik,a.txt\n", "{s:The company} {p:grew}.")
    assert (firm, firm.other_names) == (Thing("Norvik", Scope.GRAPH), ())


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name,node\r\n北京大学的简称,=北京大学\r\n", "utf-8-sig"),
        ("name\tnode\r\n北京大学的简称\t'=北京大学\r\n", "utf-16"),
        ("My names;;\n\nNode;Notes; Name \n;;\n=北京大学;a, b;北京大学的简称\n", "gb18030"),
        ('sep=,\r"name", "node"\r"“北京大学的简称”", "＝北京大学"', "utf-8"),
    ],
)
def test_tables_as_spreadsheets_save_them(write, text, encoding):
    aliases = pickle.loads(pickle.dumps(read_aliases(write("a.csv", text, encoding))))
    assert [rule[:2] for rule in aliases.rules.values()] == [("北京大学的简称", "=北京大学")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,node\nA,B\nC,D\nA,C\n", "line 4: .* but line 2"),
        ("name,node,was\nA,B,\nA,C,A\n", "line 3: .* but line 2"),
        ("name,node\nX,A\nA,B\nB,A\n", r"lines 3, 4: .*\(A -> B -> A\)"),
        ("name,node,document\nA,B,\nB,A,a.txt\n", "lines 3, 2: .*circle"),
        ("name,node\nNorvik, Inc.,Norvik\n", "line 2: the row does not fit"),
        ("name,node\nNorvik\n", "line 2: the row does not fit"),
        ("name,node\n,Norvik\n", "line 2: .* has no name"),
        ('name,node\n"Norvik,A\nB,C\n', "quotation marks"),
        ("Curie,Marie Curie\n", 'no header with the columns "name" and "node"'),
        ("name,node\n" + "".join(f"n{i},n{i + 1}\n" for i in range(500)), "line 2: .* more than 100"),
    ],
)
def test_a_faulty_table_is_refused_with_its_line(write, text, message):
    with pytest.raises(KgbuildError, match=message):
        read_aliases(write("a.csv", text))


def test_a_missing_table_is_named(tmp_path):
    with pytest.raises(KgbuildError, match=r"none\.csv cannot be read"):
        read_aliases(tmp_path / "none.csv")
