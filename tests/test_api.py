import pytest
import rdflib

import kgbuild


def test_statements_from_a_string():
    (statement,) = kgbuild.extract("Norvik makes pumps.")
    assert (statement.subject.text, statement.predicate.text, statement.object.text) == (
        "Norvik",
        "makes",
        "pumps",
    )
    assert kgbuild.extract("") == []


def test_a_graph_from_paths_equals_one_from_texts(write):
    path = write("a.txt", "Norvik makes pumps.")
    graph = kgbuild.build_graph(str(path))
    assert isinstance(graph, rdflib.Graph)
    assert set(graph) == set(kgbuild.build_graph(texts={"a.txt": "Norvik makes pumps."})) != set()


def test_skipped_text_is_a_warning():
    with pytest.warns(kgbuild.SkippedInputWarning, match="another language"):
        assert kgbuild.extract("Les travaux commencent au mois de mai.") == []


def test_bad_arguments_raise_the_one_error():
    with pytest.raises(kgbuild.KgbuildError, match="Unknown language"):
        kgbuild.extract("text", lang="fr")
    for text in ("Norvik makes pumps.", "Norvik makes pumps. " * 500):
        with pytest.raises(kgbuild.KgbuildError, match="Check the path"):
            kgbuild.build_graph(text)
