import textwrap

import pytest

PROSE = [
    f"The {n} pump that Norvik built in Bergen served the town's water works for more than thirty years."
    for n in ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
]
PAGE = """<!doctype html><html><head><title>Pumps &amp; valves</title><style>p {{ color: red }}</style>
<link rel="canonical" href="https://example.org/pumps"><script>var text = "Scripts state nothing.";</script>
<meta property="article:published_time" content="2009-10-09T08:00:00Z"></head><body class="menu">
<header><a href="/">Norvik News</a> <p>We bring you the news.</p></header>
<div><a href="/a">Home</a> | <a href="/b">Telda buys Orsa</a></div>
<div class="cookie-banner">This site uses cookies.</div>
<form><div><h1>Pumps of the north</h1>{}</div></form><p hidden>Nobody sees this.</p>
<aside><p>Readers like valves.</p></aside><footer>Norvik owns this page.</footer></body></html>"""


@pytest.mark.parametrize("prose", [[], PROSE], ids=["short", "long"])
def test_a_page_gives_its_main_text_and_metadata(read, write, prose):
    body = "".join(f"<p>{sentence}</p>" for sentence in prose) + (
        "<p>Nor<b>vik</b> makes\n <a href=x>pumps</a>.<sup><a href=#1>[1]</a></sup></p>"
        "<h2>Products</h2>"
        "<ul><li>Telda makes valves<li>Orsa makes pipes<ul><li>of steel</ul></ul>"
        "<table><tr><th>Firm<th>Note<tr><td>Norvik<td>It employs 40 people.</table>"
    )
    result = read(write("a.html", PAGE.format(body)))
    assert result.sentences == [
        *("Pumps of the north", *prose, "Norvik makes pumps.", "Products", "Telda makes valves"),
        *("Orsa makes pipes", "of steel", "Firm", "Note", "Norvik", "It employs 40 people."),
    ]
    page = result.document
    assert (page.title, page.url, page.date) == ("Pumps & valves", "https://example.org/pumps", "2009-10-09")


def test_unmarked_furniture_around_an_article_is_left_out(read, write):
    article = "".join(f"<p>{sentence}</p>" for sentence in PROSE)
    page = f"<div id=x><p>Get a free mug.</p></div><article>{article}</article><div>We own this.</div>"
    assert read(write("a.html", page)).sentences == PROSE


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>青禾<b>公司</b>生产\n  水泵。</p>", ["青禾公司生产水泵。"]),
        ("<p><ruby>青禾<rt>qīnghé</rt></ruby>公司生产水泵。", ["青禾公司生产水泵。"]),
        (
            "<div>한빛전자는\n펌프를 만든다.<br><br>제목<br>누리소프트는 게임을 만든다.</div>",
            ["한빛전자는 펌프를 만든다.", "제목", "누리소프트는 게임을 만든다."],
        ),
        (
            "<?xml version='1.0' encoding='utf-8'?><html><body>Norvik&nbsp;manu&shy;factures pumps.",
            ["Norvik manufactures pumps."],
        ),
        ("<html><body><p>One.</p></body></html><p>Two.", ["One.", "Two."]),
        ("<div>" * 600 + "Deep.", ["Deep."]),
        ("<p>Norvik makes <del>valves</del><ins>pumps</ins>.", ["Norvik makes pumps."]),
    ],
)
def test_html_reads_as_a_browser_shows_it(read, write, body, expected):
    assert read(write("a.html", body)).sentences == expected


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("gb2312", "gbk", "水泵"),
        ("euc-kr", "cp949", "똠방각하"),
        ("big5", "big5", "水泵"),
        ("gbk", "utf-8", "水泵"),
        ("iso-8859-1", "cp1252", "“café”"),
    ],
)
def test_a_declared_charset_helps_but_does_not_overrule(read, write, declared, saved, text):
    assert read(write("a.html", f'<meta charset="{declared}"><p>{text}', saved)).document.text == text


def test_html_nested_past_the_parsers_limit_is_not_cut_short_silently(read, write):
    (failure,) = read(write("a.html", "<p>One.</p>" + "<div>" * 5000 + "Two.")).failures
    assert "depth" in failure


def test_markdown_loses_its_markup_and_code(read, write):
    text = """---
title: "Pumps: a history"
date: 2009-10-09
---
Norvik
======
**Norvik** makes [pumps](https://example.org/a_b)[^1] for `Telda` ~~and Orsa~~in <i>Oslo</i>. ![A pump](a.png)

```python
norvik = makes(pumps)
```

- [x] Telda makes valves
- Orsa makes
  Steel Pipes

| Firm | Note |
|---|---|
| Norvik | It employs 40 people. |

> **青禾公司。**它生产
> 各种水泵和阀门。

[^1]: Pumps
"""
    result = read(write("a.md", text))
    assert result.sentences == [
        *("Norvik", "Norvik makes pumps for Telda in Oslo.", "Telda makes valves", "Orsa makes Steel Pipes"),
        *("Firm", "Note", "Norvik", "It employs 40 people.", "青禾公司。", "它生产各种水泵和阀门。", "Pumps"),
    ]
    assert (result.document.title, result.document.date) == ("Pumps: a history", "2009-10-09")


@pytest.mark.parametrize("suffix", [".md", ".txt"])
@pytest.mark.parametrize("width", [40, 60, 72, 100])
def test_wraps_are_joined_and_a_bare_heading_is_not(read, write, suffix, width):
    text = "Early days\n" + textwrap.fill(" ".join(PROSE), width)
    assert read(write(f"a{suffix}", text)).sentences == ["Early days", *PROSE]


def test_a_word_that_markdown_wraps_at_a_hyphen_is_joined(read, write):
    assert read(write("a.md", "Norvik manu-\nfactures state-\nowned pumps.")).sentences == [
        "Norvik manufactures state-owned pumps."
    ]


@pytest.mark.parametrize(("name", "item"), [("a.html", "<i>"), ("a.md", "- a\n")])
def test_markup_with_too_many_tags_is_refused(read, write, name, item):
    (failure,) = read(write(name, item * 1_000_001)).failures
    assert failure.startswith(f"{name} has over 1,000,000 tags or marks")
