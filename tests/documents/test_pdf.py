import textwrap
import zlib
from bisect import bisect_right

import pytest

from kgbuild.sentences.boundaries import sentence_spans

PROSE = {
    "en": "In {n} the state-owned Norvik Pump Company, which Ada Lind had founded in Bergen, finally "
    "delivered its first efficient valves to the Rhône Water Board.",
    "zh": "{n}年，位于四川成都的青禾公司向长江沿岸的三十多个城市的大型水厂交付了第一批高效水泵和阀门。",
    "ko": "한빛전자는 {n}년에 부산에 있는 공장에서 처음으로 만든 펌프와 밸브를 유럽의 여러 나라에 수출했다.",
}
PICTURE = b"q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 ID \x80 EI Q"


@pytest.fixture(scope="module")
def printed(browser, tmp_path_factory):
    path, page = tmp_path_factory.mktemp("printed") / "a.pdf", browser.new_page()

    def printed(html, margins=True):
        page.set_content(html)
        page.pdf(
            path=path,
            format="A5",
            display_header_footer=margins,
            header_template="<p style='font-size: 12px; margin: auto'>Norvik owns this report.</p>",
            footer_template="<p style='font-size: 12px; margin: auto'>Page <b class=pageNumber></b></p>",
            margin=dict.fromkeys(("top", "bottom", "left", "right"), "18mm"),
        )
        return path

    return printed


def pdf(*pages, trailer=""):
    """Each page is a content stream, or a list of (x, y, size, text)."""
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for page in pages:
        if not isinstance(page, bytes):
            page = "".join(f"BT /F {s} Tf {x} {y} Td ({text}) Tj ET\n" for x, y, s, text in page).encode()
        data = zlib.compress(page)
        objects.append(b"<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (len(data), data))
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % len(objects))
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    shared = "/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]{shared}>>".encode()
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + f"trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def column(text, x=72, y=700, size=11, width=70):
    lines = text if isinstance(text, list) else textwrap.wrap(text, width)
    return [(x, y - 1.3 * size * n, size, line) for n, line in enumerate(lines)]


def pages_of(document):
    spans = sentence_spans(document.text)
    return {document.text[start:end]: bisect_right(document.page_starts, start) for start, end in spans}


@pytest.mark.parametrize("lang", PROSE)
@pytest.mark.parametrize("style", ["", "columns: 2; text-align: justify; font-size: 12px"])
def test_printed_sentences_come_back_whole_across_columns_and_pages(read, printed, lang, style):
    sentences = [PROSE[lang].format(n=1900 + n) for n in range(90)]
    paragraphs = "".join(f"<p>{' '.join(sentences[n : n + 9])}</p>" for n in range(0, 90, 9))
    result = read(printed(f"<title>Pumps</title><h1>A history</h1><div style='{style}'>{paragraphs}</div>"))
    assert result.sentences == ["A history", *sentences]
    pages = list(pages_of(result.document).values())
    assert (pages, set(pages)) == (sorted(pages), set(range(1, len(result.document.page_starts) + 1)))
    assert pages[-1] > 1 and result.document.title == "Pumps"


def test_printed_headings_lists_tables_and_note_marks(read, printed):
    items = ["Telda makes valves for the water works of Bergen", "Orsa makes pipes", "𠮷田创办了青禾公司。"]
    result = read(
        printed(
            f"<b>Early days</b><br>Norvik<sup>1</sup> makes pumps.<sup>2</sup>"
            f"<ul><li>{'<li>'.join(items)}</ul>"
            "<table><tr><td>Norvik<td>It employs 40 people<tr><td>Telda<td>It employs 9</table>"
        )
    )
    assert result.sentences == [
        *("Early days", "Norvik makes pumps.", *items),
        *("Norvik", "It employs 40 people", "Telda", "It employs 9", "Norvik owns this report."),
    ]
    assert result.document.title is None


def test_vertical_chinese(read, printed):
    sentences = [
        f"青禾公司向長江沿岸的{n}十多個城市的大型水廠交付了第一批高效水泵和閥門。" for n in "二三四五六"
    ]
    assert (
        read(printed(f"<p style='writing-mode: vertical-rl'>{''.join(sentences)}", margins=False)).sentences
        == sentences
    )


def test_hyphens_at_line_ends(read, write):
    lines = [
        "The firm of Norvik, which Ada Lind founded in Bergen, manu-",
        "factures pumps and valves for the water works of the state-",
        "owned Telda company, which was until last year a part of Nor-",
        "vik.",
    ]
    (sentence,) = read(write("a.pdf", pdf(column(lines)))).sentences
    assert all(word in sentence for word in (" manufactures ", " state-owned ", "part of Norvik."))


def test_a_sentence_runs_on_past_a_note_a_page_number_and_a_blank_page(read, write):
    sentence = PROSE["en"].format(n=1911).replace("ô", "o")
    first, *rest = textwrap.wrap(sentence, 75)
    one = [
        *column(["Orsa makes pipes.", first]),
        *column("Notes stay here.", y=90, size=8),
        (300, 40, 11, "- 1 -"),
    ]
    document = read(write("a.pdf", pdf(one, [], column([*rest, "Telda makes valves."])))).document
    assert pages_of(document) == {
        "Notes stay here.": 1,
        "Orsa makes pipes.": 1,
        sentence: 1,
        "Telda makes valves.": 3,
    }


def test_pages_that_look_alike_lose_nothing(read, write):
    pages = [
        [(72, 760, 11, f"Norvik supplies Plant {n}."), (72, 700, 11, "Telda makes valves.")] for n in range(4)
    ]
    assert read(write("a.pdf", pdf(*pages))).sentences == [text for page in pages for *_, text in page]


def test_columns_that_are_drawn_row_by_row(read, write):
    texts = [PROSE["en"].format(n=n).replace("ô", "o") for n in (1911, 1912)]
    left, right = column(texts[0], width=40), column(texts[1], x=320, width=40)
    assert (
        read(write("a.pdf", pdf([line for row in zip(left, right, strict=True) for line in row]))).sentences
        == texts
    )


def test_a_watermark_is_dropped_and_a_turned_page_is_read(read, write):
    text = b"BT /F 11 Tf %b Tm (Norvik makes pumps for the) Tj 0 -14 Td (Telda company.) Tj ET "
    mark = b"BT /F 50 Tf .7 .7 -.7 .7 150 300 Tm (DRAFT) Tj ET"
    path = write("a.pdf", pdf(text % b"1 0 0 1 72 500" + mark, text % b"0 1 -1 0 300 72"))
    assert read(path).sentences == ["Norvik makes pumps for the Telda company."] * 2


def test_scanned_pages_are_named_and_the_others_are_read(read, write):
    result = read(write("a.pdf", pdf(PICTURE, column("Norvik makes pumps."), [], PICTURE)))
    assert pages_of(result.documents[0]) == {"Norvik makes pumps.": 2}
    assert result.failures[0].startswith("a.pdf, pages 1, 4: scanned, with no text layer. Add a text layer")


def test_a_rebuild_keeps_the_pages_and_names_the_scanned_ones_again(run, write, tmp_path):
    write("a.pdf", pdf(PICTURE, column("Norvik makes pumps.")))
    builds = [
        (run("ingest", "a.pdf", "-o", "g.ttl", option).exit_code, (tmp_path / "g.ttl").read_text())
        for option in ("--no-cache", "--cache", "--cache")
    ]
    ((status, graph),) = set(builds)
    assert (status, "kg:page 2" in graph) == (3, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(PICTURE), "is scanned"),
        (pdf(b"72 72 9 9 re f"), "is scanned or drawn"),
        (
            pdf(
                [],
                trailer=f"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'a' * 32})/U({'a' * 32})>>",
            ),
            "is encrypted",
        ),
    ],
    ids=["scanned", "drawn", "encrypted"],
)
def test_a_pdf_with_no_text_to_read_is_named_with_its_cause(read, write, content, cause):
    result = read(write("a.pdf", content))
    assert (result.documents, result.failures[0].startswith(f"a.pdf {cause}")) == ([], True)


def test_title_and_date(read, write):
    data = pdf(column("Text."), trailer="/Info 99 0 R").replace(
        b"trailer", b"99 0 obj\n<</Title(Pumps)/CreationDate(D:20091009120000)>>\nendobj\ntrailer"
    )
    document = read(write("a.pdf", data)).document
    assert (document.title, document.date) == ("Pumps", "2009-10-09")


def test_a_pdf_bomb_is_refused(read, write):
    (failure,) = read(write("a.pdf", pdf(b" " * 40_000_000))).failures
    assert failure.startswith("a.pdf unpacks to over 200 times its size")


def test_a_short_line_with_a_verb_runs_on_and_a_heading_does_not(read, write):
    pages = column(["History", "Lena Ortiz founded Norvik and acquired"]), column(["Telda in 1990."])
    assert read(write("a.pdf", pdf(*pages))).sentences == [
        "History",
        "Lena Ortiz founded Norvik and acquired Telda in 1990.",
    ]
