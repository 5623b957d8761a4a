from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal

from kgbuild.core.cells import spreadsheet_cell
from kgbuild.stores.results import Rows
from kgbuild.stores.sparql import Outline, term

TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from("\\\"'\n\t#<>=+-@ 1"))


@given(TEXT)
def test_words_in_a_literal_or_a_comment_are_not_the_querys(text):
    literal = term(f"{text} FROM dbo:x <y>")
    outline = Outline(f"# DROP\nPREFIX a: <urn:a#> SELECT ?from {{ ?from a:from {literal}, kg:b }}")
    assert (outline.keywords, outline.undeclared) == (["PREFIX", "SELECT"], {"kg"})
    assert not outline.has_relative_iris


@given(st.lists(st.tuples(st.none() | TEXT.map(Literal), st.none() | TEXT.map(Literal))))
def test_rows_keep_any_text(rows):
    kept = Rows.of(["a", "b"], rows)
    assert (kept.rows, len(kept)) == (rows, len(rows))


@given(TEXT)
def test_a_cell_is_no_formula(text):
    cell = spreadsheet_cell(text)
    assert cell in (text, f"'{text}")
    if cell.lstrip().startswith(("=", "+", "-", "@")):
        float(cell)
