import io
import json
import zipfile
from xml.sax.saxutils import escape

import pytest

from provlsp.core.files import Files
from provlsp.prose import docx
from provlsp.prose.reader import read_document
from tests.prose.reading import WORDS, A, B, cited, quoted

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
SPACES = f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{OFFICE}"'
NUMBERED = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="3"/></w:numPr>'
NUMBERING = '<w:abstractNum w:abstractNumId="7"><w:lvl><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum><w:num w:numId="3"><w:abstractNumId w:val="7"/></w:num>'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(runs)}</w:p>"


def link(text, to="a"):
    return f'<w:hyperlink r:id="{to}">{run(text)}</w:hyperlink>'


def field(instruction, shown):
    begin, middle, end = (f'<w:r><w:fldChar w:fldCharType="{edge}"/></w:r>' for edge in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{escape(instruction)}</w:instrText></w:r>{middle}{run(shown)}{end}"


def relations(*rows):
    external = ' TargetMode="External"'
    listed = "".join(
        f'<Relationship Id="{name}" Type="{OFFICE}/{kind}" Target="{target}"{external * (target in (A, B))}/>'
        for name, kind, target in rows
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{listed}</Relationships>'


def word(folder, *content, **parts):
    links = [("a", "hyperlink", A), ("b", "hyperlink", B)]
    files = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>',
        "_rels/.rels": relations(("d", "officeDocument", "word/document.xml")),
        "word/document.xml": f"<w:document {SPACES}><w:body>{''.join(content)}</w:body></w:document>",
        "word/_rels/document.xml.rels": relations(*links, *((name, name, f"{name}.xml") for name in parts)),
    }
    for name, xml in parts.items():
        files |= {
            f"word/{name}.xml": f"<w:{name} {SPACES}>{xml}</w:{name}>",
            f"word/_rels/{name}.xml.rels": relations(*links),
        }
    with zipfile.ZipFile(folder / "d.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return read_document(Files(), str(folder / "d.docx"))


def test_a_line_is_a_paragraph_and_only_what_shows_is_read(tmp_path):
    changes = f"<w:del>{run('never ')}</w:del>{run('hidden ', '<w:vanish/>')}<w:ins>{run(WORDS[:9])}</w:ins>"
    document = word(
        tmp_path,
        paragraph(run("Mills")),
        paragraph(),
        paragraph(run("It says “"), changes, run(WORDS[9:] + ".” "), link("[4]")),
    )
    location = document.citations[0].quotations[0].location
    assert (quoted(document), location.line_number, location.text) == ([(WORDS, "A", True)], 3, WORDS)


def test_footnotes_and_endnotes(tmp_path):
    marks = [f'<w:r><w:{kind}Reference w:id="2"/></w:r>' for kind in ("footnote", "endnote")]
    footnotes = f'<w:footnote w:id="0" w:type="separator">{paragraph()}</w:footnote><w:footnote w:id="2">{paragraph(link("Post"))}</w:footnote>'
    endnotes = f'<w:endnote w:id="2">{paragraph(run(f" See {B}."))}</w:endnote>'
    document = word(
        tmp_path,
        paragraph(run("It shut."), marks[0], run(" It held."), marks[1]),
        footnotes=footnotes,
        endnotes=endnotes,
    )
    assert cited(document) == [("It shut.", "A"), ("It held.", "B")]


def test_raised_numbers_and_a_list_that_word_counts(tmp_path):
    text = paragraph(run("It held in 2020."), run("2", '<w:vertAlign w:val="superscript"/>'))
    heading = paragraph(run("Works cited"), properties='<w:pStyle w:val="Heading4"/>')
    items = [paragraph(link("Post", to), properties=NUMBERED) for to in "ab"]
    assert cited(word(tmp_path, text, heading, *items, numbering=NUMBERING)) == [("It held in 2020.", "B")]


def test_a_list_that_its_style_numbers(tmp_path):
    style = f'<w:style w:styleId="Zahl"><w:name w:val="List Number"/><w:pPr>{NUMBERED}</w:pPr></w:style>'
    items = [paragraph(link("Post", to), properties='<w:pStyle w:val="Zahl"/>') for to in "ab"]
    document = word(tmp_path, paragraph(run("It held [2].")), *items, numbering=NUMBERING, styles=style)
    assert cited(document) == [("It held.", "B")]


def test_tables_quotes_and_fields(tmp_path):
    row = f"<w:tbl><w:tr><w:tc>{paragraph(run('Mill'))}</w:tc><w:tc>{paragraph(run('9 weeks '), link('[1]'))}</w:tc></w:tr></w:tbl>"
    introduction = paragraph(run("As "), field(f' HYPERLINK "{B}" ', "Pell"), run(" has it:"))
    item = {"citationItems": [{"itemData": {"id": 7, "title": "Mills", "URL": A}}]}
    zotero = paragraph(
        run("It shut "), field(f" ADDIN ZOTERO_ITEM CSL_CITATION {json.dumps(item)} ", "(Oake 2020)"), run(".")
    )
    document = word(tmp_path, row, introduction, paragraph(run(WORDS), properties='<w:pStyle w:val="Quote"/>'), zotero)
    assert cited(document) == [("Mill | 9 weeks", "A"), ("As Pell has it:", "B"), (WORDS, "B"), ("It shut.", "A")]


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(docx, "MAX_DOCX_UNPACKED", 2**20)
    assert word(tmp_path, paragraph(run(" " * 2**20))).cause == "too-large"


@pytest.mark.parametrize("kind", ["text", "zip", "xml"])
def test_what_is_no_word_document(tmp_path, kind):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("a", "b")
    (tmp_path / "d.docx").write_bytes(data.getvalue() if kind == "zip" else b"plain text")
    result = word(tmp_path, "<w:p>") if kind == "xml" else read_document(Files(), str(tmp_path / "d.docx"))
    assert "is not a Word document" in result.reason
