import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from kgbuild.documents.document import Document
from kgbuild.documents.metadata import described

BLANK = Document.of("a", "")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        *(
            (given, "2009-10-19")
            for given in (
                *(
                    "2009-10-19T23:00:00+09:00",
                    "2009/10/19",
                    "2009. 10. 19.",
                    "2009年10月19日",
                    "2009년 10월 19일",
                ),
                *("D:20091019120000Z", 20091019, "Mon, 19 Oct 2009 12:00:00 GMT", "October 19th, 2009"),
                *("19.10.2009", "10/19/2009", "19-Oct-2009", "40105", 1255953600, 1255953600000),
            )
        ),
        *((given, "2009-10") for given in ("2009-10", "October 2009", "2009년 10월")),
        (2009, "2009"),
        *((given, None) for given in ("01/02/2009", "2009-02-30", "0000", "soon", True, {})),
    ],
)
def test_a_date_is_kept_where_it_needs_no_guess(given, expected):
    assert described(BLANK, day=given).date == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("https://ada:secret@example.org/a?id=1&access_token=secret#b", "https://example.org/a?id=1#b"),
        ("https://example.org/a;jsessionid=1F?PHPSESSID=2&p=3#id_token=4", "https://example.org/a?p=3"),
        ("HTTP://example.org/水泵 100%", "http://example.org/水泵%20100%25"),
        *(
            (given, None)
            for given in ("file:///home/ada/a.html", "/a.html", "javascript:alert(1)", "http://")
        ),
    ],
)
def test_only_a_web_address_is_kept_and_without_credentials(given, expected):
    assert described(BLANK, url=given).url == expected


@given(st.text())
def test_any_url_that_is_kept_is_an_iri(text):
    if url := described(BLANK, url=f"https://example.org/{text}").url:
        assert NamedNode(url).value == url


@pytest.mark.parametrize(
    "title", ["/home/ada/a", r"C:\Users\ada\a", "file:///a", "Microsoft Word - a", "a.docx"]
)
def test_a_path_is_no_title(title):
    assert described(BLANK, title).title is None
