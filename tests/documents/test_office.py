import datetime
import io
import zipfile

import docx
import pytest
from hwpx import HwpxDocument

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def changed(data, **edits):
    """A copy of a zip, where each edit is a part's name without its folder and suffix, and (old, new)."""
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            before, after = edits.get(
                name.rpartition("/")[2].partition(".")[0] if name.endswith(".xml") else "", ("", "")
            )
            assert before.encode() in old.read(name)
            new.writestr(name, old.read(name).replace(before.encode(), after.encode(), 1))
    return file.getvalue()


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_docx_headings_lists_tables_and_properties(read, write):
    document = docx.Document()
    document.core_properties.title, document.core_properties.created = "Pumps", datetime.datetime(2009, 10, 9)
    document.sections[0].header.paragraphs[0].text = "Norvik owns this header."
    document.add_heading("A history of")
    document.add_paragraph("😀𠮷田").add_run("创办了青禾公司。").bold = True
    for item in ("Telda makes valves,", "orsa\tmakes pipes"):
        document.add_paragraph(item, "List Bullet")
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Firms"
    table.cell(1, 0).text, table.cell(1, 1).text = "Norvik", "It makes pumps."
    result = read(write("a.docx", saved(document)))
    assert result.sentences == [
        *("A history of", "😀𠮷田创办了青禾公司。", "Telda makes valves,", "orsa makes pipes"),
        *("Firms", "Norvik", "It makes pumps."),
    ]
    assert (result.document.title, result.document.date) == ("Pumps", "2009-10-09")


def test_docx_tracked_changes_text_boxes_fields_and_notes(read, write):
    box = "<w:txbxContent><w:p><w:r><w:t>Boxes hold text.</w:t></w:r></w:p></w:txbxContent>"
    body = f"""<w:body><w:sdt><w:sdtContent><w:p><w:r><w:t xml:space="preserve">Norvik </w:t></w:r>
    <w:del><w:r><w:delText>sold</w:delText></w:r></w:del>
    <w:ins><w:r><w:t>co</w:t><w:noBreakHyphen/><w:t>owns</w:t></w:r></w:ins>
    <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>HYPERLINK x</w:instrText></w:r>
    <w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>
    <w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom><w:r><w:footnoteReference w:id="1"/></w:r>
    <w:hyperlink><w:r><w:t xml:space="preserve"> Telda.</w:t></w:r></w:hyperlink></w:p>
    </w:sdtContent></w:sdt>"""
    path = write("a.docx", changed(saved(docx.Document()), document=("<w:body>", body)))
    with zipfile.ZipFile(path, "a") as package:
        note = "<footnote><p><r><footnoteRef/><t>Telda makes valves.</t></r></p></footnote>"
        package.writestr("word/footnotes.xml", f'<footnotes xmlns="{WORD}">{note}</footnotes>')
    assert read(path).sentences == ["Norvik co-owns Telda.", "Boxes hold text.", "Telda makes valves."]


def test_docx_entities_are_not_fetched(read, write):
    secret = write("secret.txt", "hunter2")
    data = changed(saved(docx.Document()), document=("?>", f'?><!DOCTYPE d [<!ENTITY e SYSTEM "{secret}">]>'))
    result = read(write("a.docx", changed(data, document=("<w:body>", "<w:body><w:p><w:t>&e;</w:t></w:p>"))))
    assert "hunter2" not in f"{result.texts}{result.failures}"


@pytest.fixture(scope="module")
def hangul():
    document = HwpxDocument.new()
    document.page.set_header(text="머리말은 읽지 않는다.")
    document.add_paragraph("회사 소개")
    document.add_paragraph("한빛전자는 펌프를 만든다.").add_footnote("펌프는 기계이다.")
    table = document.add_table(1, 2)
    table.set_cell_text(0, 0, "누리소프트")
    table.set_cell_text(0, 1, "누리소프트는 게임을 만든다.")
    return document


@pytest.mark.parametrize("suffix", [".hwpx", ".hwp"])
def test_hangul_paragraphs_notes_and_tables(read, hangul, tmp_path, suffix):
    hangul.save_to_path(path := tmp_path / f"a{suffix}")
    assert path.read_bytes().startswith(b"PK") == (suffix == ".hwpx")
    expected = [
        "회사 소개",
        "한빛전자는 펌프를 만든다.",
        "펌프는 기계이다.",
        "누리소프트",
        "누리소프트는 게임을 만든다.",
    ]
    assert read(path).sentences == expected


def test_hwpx_tracked_changes(read, write, hangul):
    edit = (
        "펌프를",
        "<hp:deleteBegin/>밸브를<hp:deleteEnd/><hp:insertBegin/>새<hp:fwSpace/>펌프를<hp:insertEnd/>",
    )
    assert (
        "한빛전자는 새 펌프를 만든다."
        in read(write("a.hwpx", changed(hangul.to_bytes(), section0=edit))).sentences
    )


def test_an_encrypted_hwpx_is_named(read, write, hangul):
    edit = ("/>", "><odf:file-entry><odf:encryption-data/></odf:file-entry></odf:manifest>")
    (failure,) = read(write("a.hwpx", changed(hangul.to_bytes(), manifest=edit))).failures
    assert failure == "a.hwpx is encrypted. Save it with no password."


def test_a_zip_bomb_is_refused(read, write, hangul):
    filling = "<p/>" * 9_000_000
    files = [
        write("a.docx", changed(saved(docx.Document()), document=("<w:body>", f"<w:body>{filling}"))),
        write("a.hwpx", changed(hangul.to_bytes(), section0=("펌프를", filling))),
    ]
    assert [failure.split(". ")[0] for failure in read(*files).failures] == [
        f"{file.name} unpacks to over 200 times its size" for file in files
    ]
