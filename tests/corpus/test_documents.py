"""Formats made for reading and printing, JSON in its many shapes, and awkward workbooks."""

import io
import json
import zipfile
from pathlib import Path

import matplotlib
import openpyxl
import pandas as pd
import pytest
from fast_ebook import epub
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from sc_core.corpus import files
from sc_core.runtime.errors import UserError

SAMPLES = Path(__file__).parent / "samples"
SENTENCES = ["One", "The café had a cold cell.", "It shut."]


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def docx(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped(
        {
            "word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
        }
    )


def pdf(*pages):
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(data := io.BytesIO()) as document:
        for lines in pages:
            figure = Figure()
            for number, line in enumerate(lines):
                figure.text(0.1, 0.9 - 0.05 * number, line)
            document.savefig(figure)
    return data.getvalue()


PAGE = """<!DOCTYPE html><html><head><title>A title</title><style>p {color: red}</style>
<meta property="article:published_time" content="1999-03-14T10:00:00Z"></head><body>
<nav><ul><li>Home</li></ul></nav><h1>One</h1><script>let cell = 1</script>
<p><b>T</b>he caf&eacute; had
a cold<span class="pagenum">[12]</span> <a href="x">cell</a>.</p><ol><li>It shut.</li></ol><footer>Contact</footer></body></html>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_web_page(saved, encoding):
    corpus = saved({"a.HTM": PAGE.replace("&eacute;", "é")}, encoding, "\r\n")
    assert (list(corpus.sentences), corpus.years) == (SENTENCES, (1999, 1999))


def test_a_word_document_with_tracked_changes(saved):
    def run(text):
        return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'

    changes = f"<w:del><w:r><w:delText>warm</w:delText></w:r></w:del><w:ins>{run('cold')}</w:ins>"
    cell = f"<w:tbl><w:tr><w:tc><w:p>{run('It shut.')}</w:p></w:tc></w:tr></w:tbl>"
    body = f"<w:p>{run('One')}<w:r><w:br/></w:r>{run('The ca')}{run('fé had a ')}{changes}{run(' cell.')}</w:p>{cell}"
    assert list(saved({"a.docx": docx(body)}).sentences) == SENTENCES


def test_an_epub_is_read_in_order_and_not_dated_by_its_making(saved):
    book = epub.EpubBook()
    book.set_identifier("a")
    book.set_title("A book")
    book.set_language("en")
    book.add_metadata("DC", "date", "2020-01-01")
    texts = {
        "a": '<p>It shut.<a epub:type="noteref">1</a></p>',
        "b": "<h1>One</h1><p>The café had a cold cell.</p>",
    }
    for name, text in texts.items():
        book.add_item(epub.EpubHtml(name, name, f"{name}.xhtml", content=text))
    book.spine = ["b", "a"]
    epub.write_epub(data := io.BytesIO(), book)
    corpus = saved({"a.epub": data.getvalue()})
    assert (list(corpus.sentences), corpus.years) == (SENTENCES, None)


def test_a_pdf_loses_its_running_heads_and_keeps_its_sentences(saved):
    first = [
        "A HISTORY 1",
        "The old parliament met in the hall and the govern-",
        "ment was called to answer for the new con-",
    ]
    second = [
        "2 A HISTORY",
        "stitution, while the crowd grew larger outside.",
        "Then it rained.",
        "2",
    ]
    assert list(saved({"a.pdf": pdf(first, second)}).sentences) == [
        "The old parliament met in the hall and the government was called to answer for the new "
        "constitution, while the crowd grew larger outside.",
        "Then it rained.",
    ]
    with pytest.raises(UserError, match="a scan with no text"):
        saved({"a.pdf": pdf([], [])})


@pytest.mark.parametrize("name", ["a.docx", "a.epub", "a.xlsx", "a.ods"])
def test_a_package_that_unpacks_past_the_limit_is_refused(saved, monkeypatch, name):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1000)
    with pytest.raises(UserError, match="unpacks to more than"):
        saved({name: zipped({"content.xml": "a" * 2000})})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_alto(saved, encoding):
    def line(*words):
        parts = (word if "<" in word else f'<String CONTENT="{word}"/>' for word in words)
        return f"<TextLine>{'<SP/>'.join(parts)}</TextLine>"

    half = '<String CONTENT="{}" SUBS_TYPE="HypPart{}" SUBS_CONTENT="café"/>'
    lines = line("The", half.format("ca", 1), '<HYP CONTENT="-"/>') + line(
        half.format("fé", 2), "had", "a", "co", "<HYP/>"
    )
    blocks = "".join(
        f"<TextBlock>{each}</TextBlock>"
        for each in (line("One"), lines, line("ld", "cell.", "It", "shut."))
    )
    margin = f"<TopMargin><TextBlock>{line('12')}</TextBlock></TopMargin>"
    page = f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Layout><Page>{margin}<PrintSpace>{blocks}</PrintSpace></Page></Layout></alto>'
    assert list(saved({"a.xml": page}, encoding).sentences) == SENTENCES


ROWS = [{"year": 1851, "text": "One cell."}, {"year": 1999, "text": "Two cells."}]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "content",
    [
        {
            "a.json": ROWS[0] | {"authors": [{"name": "A"}]},
            "b.json": {"meta": {"year": 1999}, "text": "Two cells."},
        },
        {"a.json": {"name": "Mine", "authors": [{"name": "A"}], "documents": ROWS}},
        {"a.json": {"response": {"count": 2, "docs": ROWS}}},
        {"a.json": {"old": ROWS[:1], "new": ROWS[1:]}},
        {"a.json": {"first": ROWS[0], "second": ROWS[1]}},
        {"a.json": {"year": 1851, "items": [{"text": "One cell."}, ROWS[1]]}},
        *({"a.json": pd.DataFrame(ROWS).to_dict(shape)} for shape in ("dict", "list", "split")),
    ],
)
def test_json_in_any_wrapping(saved, content, indent):
    corpus = saved({name: json.dumps(value, indent=indent) for name, value in content.items()})
    assert (list(corpus.sentences), [d.year for d in corpus.documents]) == (
        ["One cell.", "Two cells."],
        [1851, 1999],
    )


@pytest.mark.parametrize("name", ["merged.xls", "merged.ods", "merged.xlsx"])
def test_merged_cells_early_dates_and_a_distant_cell(saved, name):
    """LibreOffice saved the samples, from a workbook like the one that is made here."""
    sheet = (book := openpyxl.Workbook()).active
    for row in [["My corpus"], ["Genre", "Date", "Text"]]:
        sheet.append(row)
    for genre, date in zip(
        ["Fiction", None, "Science", None],
        [pd.Timestamp("1851-03-14"), 1951, 1990, 1991],
        strict=True,
    ):
        sheet.append([genre, date, "A cell."])
    for area in ("A1:C1", "A3:A4", "A5:A6"):
        sheet.merge_cells(area)
    sheet["XFD1048576"] = "x"
    book.save(data := io.BytesIO())
    content = data.getvalue() if name.endswith("xlsx") else (SAMPLES / name).read_bytes()
    corpus = saved({name: content})
    assert corpus.column("genre") == ["Fiction", "Fiction", "Science", "Science"]
    assert [document.year for document in corpus.documents] == [1851, 1951, 1990, 1991]


@pytest.mark.parametrize(
    "title", ["Title:,Interview corpus", "Title,Interviews", "Date:,2020\nText:,all"]
)
def test_a_labelled_title_is_not_the_header(saved, title):
    table = f"{title}\nSpeaker,Register,Utterance\nA,formal,The cell was very cold.\nB,casual,Her cell rang on the bus.\n"
    assert saved({"a.csv": table}).groups["register"] == ["casual", "formal"]


def test_the_header_row_can_be_chosen(saved):
    table = "Place,Kind\nRegister,Utterance\nformal,The cell was very cold.\ncasual,Her cell rang on the bus.\n"
    guessed, chosen, none = (saved({"a.csv": table}, header_row=row) for row in ("", "2", "none"))
    assert [len(corpus.documents) for corpus in (guessed, chosen, none)] == [3, 2, 4]
    assert (guessed.report.header_row, list(chosen.groups)) == ("1", ["register"])
