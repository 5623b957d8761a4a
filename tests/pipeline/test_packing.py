from hypothesis import given
from hypothesis import strategies as st

from kgbuild import Phrase, Qualifier, Statement
from kgbuild.pipeline.packing import pack, unpack

pieces = st.text() | st.tuples(st.integers(0, 3000), st.integers(0, 3000))
phrases = st.builds(Phrase, st.text(), st.lists(pieces, max_size=3).map(tuple))
optional = st.none() | phrases
statements = st.builds(
    Statement,
    optional,
    phrases,
    optional,
    st.lists(st.builds(Qualifier, optional, phrases), max_size=2).map(tuple),
    st.booleans(),
    st.booleans(),
    optional,
    optional,
    st.none() | st.floats(0, 1),
)


@given(st.lists(statements, max_size=2))
def test_statements_come_back_as_they_were(found):
    assert unpack(pack(found)) == tuple(found)
