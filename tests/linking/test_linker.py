import bz2
import pickle

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.core.errors import KgbuildError
from kgbuild.linking.linker import Linker

DBR, YAGO = "http://dbpedia.org/resource/", "http://yago-knowledge.org/resource/"
COUNTRY, RIVER = "Ann | visited | Jordan", "Jordan | flows into | the Dead Sea | from Galilee"


@pytest.fixture(scope="module")
def dump(tmp_path_factory, dbpedia):
    folder = tmp_path_factory.mktemp("dbpedia")
    for name, triples in dbpedia.items():
        (folder / f"{name}_lang=en.ttl.bz2").write_bytes(bz2.compress(triples.encode()))
    (folder / "README.txt").write_text("A part of DBpedia.")
    return folder


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


def test_context_chooses_or_leaves_out(link, dump, cache, cases):
    assert [(text, name, dict(link([dump], text, cache=cache)).get(name)) for text, name, _ in cases] == cases


def test_files_work_together_when_given_one_by_one(link, dump):
    assert link(sorted(dump.glob("*.bz2")), "Obama | met | Ann") == [("Obama", "Barack_Obama")]


def test_documents_that_disagree_leave_a_node_unlinked(link, dump, cache):
    assert link([dump], COUNTRY, COUNTRY, cache=cache) == [("Jordan", "Jordan")]
    assert link([dump], *[COUNTRY] * 30, RIVER, cache=cache) == []


def test_most_documents_must_decide(link, dump, cache):
    planet, unclear = "Mercury | is | a planet", "Ann | likes | Mercury"
    assert link([dump], planet, unclear, cache=cache) == []
    assert link([dump], planet, planet, unclear, cache=cache) == [("Mercury", "Mercury_(planet)")]


def test_a_stranger_in_one_document_spoils_a_famous_name(link, dump, cache):
    famous, plumber = "Michael Jordan | joined | a team", "Michael Jordan | is | a plumber"
    assert link([dump], famous, famous, plumber, cache=cache) == []


@settings(max_examples=25)
@given(st.data())
def test_the_order_of_documents_and_files_changes_nothing(link, dump, cache, cases, data):
    texts = data.draw(st.lists(st.sampled_from([text for text, *_ in cases]), max_size=8))
    files = data.draw(st.permutations(sorted(dump.glob("*.bz2"))))
    found = link(files, *data.draw(st.permutations(texts)), cache=cache)
    assert found == sorted(found) == link([dump], *texts, cache=cache)


def test_a_summary_can_be_sent_to_another_machine(summary):
    names = summary("Mercury | is | a planet\nThe company | hired | someone")
    assert pickle.loads(pickle.dumps(names)) == names
    assert set(names.usages) == {"Mercury", "planet"}


def test_a_node_is_linked_to_each_knowledge_base(link, dump, write):
    yago = write("yago.txt", f"{YAGO}Paris\n")
    assert link([dump, yago], "Ann | visited | Paris") == [("Paris", "Paris"), ("Paris", f"{YAGO}Paris")]
    assert link([dump, yago], "Paris | is | a city in Texas") == [("Paris", "Paris,_Texas")]


def test_yago_is_read_as_it_is_published(link, write):
    facts = write(
        "yago-facts.ttl",
        f"@prefix yago: <{YAGO}> .\n@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
        "@prefix schema: <http://schema.org/> .\n"
        'yago:Paris\trdfs:label\t"Paris"@en\t.\n'
        'yago:Paris_Q3305213\trdfs:label\t"Paris"@en\t.\n'
        'yago:Paris_u002C__Texas\trdfs:label\t"Paris"@en\t.\n'
        'yago:Paris\tschema:alternateName\t"巴黎"@zh-hans\t.\n',
    )
    assert link([facts], "Ann | visited | Paris") == [("Paris", f"{YAGO}Paris")]
    assert link([facts], "Paris | is | a city in Texas") == [("Paris", f"{YAGO}Paris_u002C__Texas")]
    assert link([facts], "王芳 | 访问 | 巴黎") == [("巴黎", f"{YAGO}Paris")]


@pytest.mark.parametrize(
    ("table", "text", "expected"),
    [
        (f"{DBR}Evans", "Evans | praised | Ann\nAnn | praised | a rider | called Neah Evans", None),
        (f"{DBR}Mercury_(planet)", "Ann | likes | Mercury", None),
        (f"Mercury,{DBR}Mercury_(planet)", "Ann | likes | Mercury", "Mercury_(planet)"),
        (f"{DBR}Apple", "Ann | sued | Apple", None),
        ("Apple,http://example.org/Apple", "Ann | sued | Apple", "http://example.org/Apple"),
        (f"{DBR}Us", "Ann | visited | the US", None),
        (f"{DBR}Plant", "Ann | built | a plant", None),
        (f"{DBR}List_of_rivers\n{DBR}Oslo_(disambiguation)", "Oslo | keeps | List of rivers", None),
        (f"{DBR}佛罗·里达", "王芳 | 访问 | 佛罗里达", None),
        (f"{DBR}Pruszków", "Ann | visited | Pruszkow", "Pruszków"),
        (f"Lima,{DBR}Q1,950\nLima,{DBR}Q2,50", "Ann | visited | Lima", "Q1"),
        (f"Lima,{DBR}Q1,550\nLima,{DBR}Q2,450", "Ann | visited | Lima", None),
        ("Lima,http://a.example/1\nLima,http://b.example/2", "Ann | visited | Lima", None),
        (f"Lima,{DBR}Q1,capital of Peru\nLima,{DBR}Q2,city in Ohio", "Lima | lies in | Peru", "Q1"),
        (f"{DBR}長城_(電影)\n{DBR}長城_(建築)", "长城 | 是 | 一部电影", "長城_(電影)"),
        (f"{DBR}수성_(행성)\n{DBR}수성_(드라마)", "수성 | 돈다 | 태양 | 가장 작은 행성으로", "수성_(행성)"),
        (f"{DBR}北京市", "王芳 | 访问 | 北京", "北京市"),
        (f"{DBR}吉林市\n{DBR}吉林省", "王芳 | 访问 | 吉林", None),
        (f"Ada Lind,{DBR}Q1,a Swedish physicist", "Ada Lind | was | a genius", "Q1"),
        (f"Ada Lind,{DBR}Q1,a Swedish physicist", "Ada Lind | was | a scientist", "Q1"),
        (f"Ada Lind,{DBR}Q1,a Swedish physicist", "Ada Lind | is | a nurse", None),
        (f"李娜,{DBR}Q1,a tennis player", "李娜 | 是 | 一名护士", None),
        (f"Oslo,{DBR}Oslo%", "Ann | visited | Oslo", None),
    ],
)
def test_what_a_table_settles(link, write, table, text, expected):
    assert [iri for _, iri in link([write("names.csv", table)], text)] == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("names.xlsx", "PK", "is no dump or name table"),
        ("names.csv", "Paris,France\n", "has no column of IRIs"),
        ("names.csv", "", "has no column of IRIs"),
        ("names.csv", f"{DBR}北京大学\n".encode() * 9 + b"\xff", "line 10: it has bytes"),
        ("labels.nt", "", "Found no English, Chinese or Korean names"),
        ("labels.ttl", "<html>\n<body>Not found</body>\n", "is not Turtle: line 1"),
        ("labels.nt.gz", "not packed", "cannot be read"),
        ("labels.nt.bz2", bz2.compress(b"# a comment\n" * 9)[:-9], "cannot be read"),
    ],
)
def test_a_bad_source_is_refused_at_once(write, tmp_path, name, content, message):
    with pytest.raises(KgbuildError, match=message) as refusal:
        Linker([str(write(name, content))], tmp_path / "cache")
    assert name in str(refusal.value)
    assert not list(tmp_path.glob("cache/*.tmp"))


def test_a_source_must_exist(tmp_path):
    with pytest.raises(KgbuildError, match="does not exist"):
        Linker([str(tmp_path / "labels.nt")], None)
    with pytest.raises(KgbuildError, match="holds no dump"):
        Linker([str(tmp_path)], None)


def test_published_lists_work_as_they_are(link, data):
    lists = [data / "linking" / f"{name}.tsv.gz" for name in ("dbpedia-iris-zh", "yago-names")]
    assert link(lists, "Anaximander | met | Ann", "王芳 | 访问 | 诺汀罕大学") == [
        ("Anaximander", f"{YAGO}Anaximander"),
        ("诺汀罕大学", "http://zh.dbpedia.org/resource/諾汀罕大學"),
    ]


def test_ingest_writes_the_links_of_real_text(run, write, dump, tmp_path):
    write("corpus/a.txt", "Anna Reed grew up in Paris, Texas. She met Obama. Mercury is the smallest planet.")
    assert run("ingest", "corpus", "--out", "graph.nt", "--link", dump).exit_code == 0
    graph = rdflib.Graph().parse(tmp_path / "graph.nt")
    targets = {target.removeprefix(DBR) for target in graph.objects(None, rdflib.OWL.sameAs)}
    assert targets == {"Paris,_Texas", "Barack_Obama", "Mercury_(planet)"}
