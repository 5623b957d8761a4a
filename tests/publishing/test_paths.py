from hypothesis import assume, given
from hypothesis import strategies as st

from kgbuild.publishing.paths import folder, hostable
from kgbuild.rdf.iris import spell

PIECES = st.sampled_from(["/", ".", "..", "%", "2F", "?", "#", "\\", "a", "index.html", "\0", "长" * 45])
NAMES = st.lists(PIECES | st.text(max_size=3), min_size=1, max_size=8).map("".join)


@given(NAMES, NAMES)
def test_each_name_has_a_folder_of_its_own_inside_the_site(name, other):
    assume(name.strip() and other.strip() and spell(name) != spell(other))
    path = hostable(f"resource/{spell(name)}")
    segments = folder(path).split("/")
    assert all(each not in ("", ".", "..") and "\0" not in each for each in segments)
    assert max(len(each.encode()) for each in segments) <= 255
    assert "index.html" not in segments[2:]
    assert hostable(path) == path
    assert folder(path) != folder(hostable(f"resource/{spell(other)}"))
