from hypothesis import given
from hypothesis import strategies as st

from kgbuild.publishing.look import stretches
from kgbuild.stores.statements import Part

PARTS = st.builds(Part, st.sampled_from(["subject", "object"]), st.integers(0, 12), st.integers(0, 12))


@given(st.text(max_size=10), st.lists(PARTS, max_size=4))
def test_stretches_spell_the_sentence(sentence, parts):
    assert "".join(text for text, _ in stretches(sentence, parts)) == sentence


def test_a_part_shows_inside_a_longer_one():
    parts = [Part("condition", 0, 9), Part("subject", 3, 5)]
    assert list(stretches("If it can, go", parts)) == [
        ("If ", "condition"),
        ("it", "subject"),
        (" can", "condition"),
        (", go", None),
    ]
