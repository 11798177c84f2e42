import gzip
import json
import unicodedata
import zipfile

import pytest

from sc_core.corpus.period import whole
from sc_core.corpus.query import Query
from sc_core.corpus.search import find
from sc_core.corpus.store import open_corpus
from sc_core.runtime.errors import UserError

TEXT = "The café’s cell was cold — and naïve.\n\nTwo Cells cost £5 each. It was excellent!\n"
SENTENCES = [
    "The café’s cell was cold — and naïve.",
    "Two Cells cost £5 each.",
    "It was excellent!",
]
WUG_HEADER = "lemma\tdate\tgrouping\tidentifier\tcontext\tindexes_target_token\n"


def found(corpus, word):
    return [passage.parts()[1] for passage in whole(corpus, "all").uses(word).passages()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_is_saved(tmp_path, encoding, line_end):
    path = tmp_path / "Book.TXT"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert list(open_corpus(str(path), "en").sentences) == SENTENCES


def test_an_accent_far_into_a_file_is_decoded(tmp_path):
    path = tmp_path / "long.txt"
    path.write_text("Plain words here.\n" * 20_000 + "A café.", "utf-8")
    assert list(open_corpus(str(path), "en").sentences)[-1] == "A café."


def test_folder_and_zip_agree_and_leave_out_clutter(tmp_path):
    content = {
        "1851/a.txt": b"An old cell.",
        "b_1999.txt.gz": gzip.compress(b"A new cell."),
        "picture.png": b"\x89PNG",
        ".hidden.txt": b"A hidden cell.",
        "__MACOSX/c.txt": b"A junk cell.",
    }
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name, data in content.items():
            archive.writestr(name, data)
        archive.extractall(tmp_path / "folder")
    for source in ("all.zip", "folder"):
        corpus = open_corpus(str(tmp_path / source), "en")
        assert list(corpus.sentences) == ["An old cell.", "A new cell."]
        assert [document.year for document in corpus.documents] == [1851, 1999]
        assert [place for place, _ in corpus.report.skipped] == ["picture.png"]


@pytest.mark.parametrize(
    "date", [1851, 1851.0, "1851", "14.03.1851", "March 1851", "1,851", 18510314, "1851-03-14"]
)
def test_json_lines_dates(tmp_path, date):
    path = tmp_path / "a.jsonl.gz"
    line = json.dumps({"ID": 7, "Date": date, "Text": "A cell\u2028here."}, ensure_ascii=False)
    path.write_bytes(gzip.compress(f"\n{line}\n\n".encode()))
    assert open_corpus(str(path), "en").documents == [("7", 1851)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b'{"text": ', "line 1: it is not a JSON object"),
        ("a.jsonl", b'{"n": 1}', "name the text column"),
        ("a.jsonl", b'{"text": "Fine.", "date": "14.03.51"}', "no four-digit year"),
        ("a.txt", b" \n", "holds no text"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "is not text"),
        ("a.txt.gz", gzip.compress(b"A cell. " * 99)[:-9], "cannot be read"),
        ("a.zip", b"not a zip", "not a readable zip"),
        ("a.doc", b"PK", "no format that can be read"),
        ("a.docx", b"PK", "not a readable Word"),
        ("a.epub", b"PK", "not a readable EPUB"),
        ("a.pdf", b"%PDF-1.4", "not a readable PDF"),
        ("a.ods", b"PK", "not a readable workbook"),
        ("a.json", b'{\n"text": "Cut', "neither whole JSON"),
        ("a.csv", b'text,year\n"Open quote,1850\nMore,1851\n', "quotation mark"),
        ("a.xlsx", b"rubbish", "not a readable workbook"),
        ("a.parquet", b"rubbish", "not a readable Parquet"),
        ("a.xml", b"<TEI><text>", "not well-formed"),
        ("uses.csv", b"lemma\tcontext\n", "tab-separated column"),
        ("uses.csv", f"{WUG_HEADER}a\t\t1\ti\tShort.\t40:45".encode(), "line 2: its span"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        open_corpus(str(tmp_path / name))


def test_wug_quirks(tmp_path):
    lemma = unicodedata.normalize("NFD", "Tür")
    rows = [
        ('"Die Thuͤr, ſagte er.', "5:11"),
        ("Eine Tür ging auf.", "4:7"),
        ("Die Tür und die Tür.", "17:19"),
    ]
    table = "".join(f"{lemma}\t1850\t1\tu{n}\t{c}\t{s}\n" for n, (c, s) in enumerate(rows))
    folder = tmp_path / "data" / lemma
    folder.mkdir(parents=True)
    (folder / "uses.tsv").write_bytes(
        (WUG_HEADER + table + "\t\t\n").replace("\n", "\r\n").encode()
    )
    (tmp_path / "README.txt").write_text("Eine Tür, die nicht zählt.", "utf-8")
    corpus = open_corpus(str(tmp_path), "de")
    assert list(corpus.marked) == ["Tür"]
    assert found(corpus, "Tür") == ["Thuͤr", "Tür", "Tür"]
    assert find(corpus, Query.of("Tür")).uses.spans[-1].tolist() == [2, 16, 19]


def test_an_edited_file_is_read_again_and_a_damaged_index_rebuilt(tmp_path, empty_home):
    from sc_core.corpus.store import _load

    path = tmp_path / "a.txt"
    path.write_text("One cell.")
    open_corpus(str(path), "en")
    path.write_text("One bell.")
    assert list(open_corpus(str(path), "en").sentences) == ["One bell."]
    for index in empty_home.glob("cache/indexes/*/text"):
        index.write_bytes(index.read_bytes().upper())
    _load.cache_clear()
    assert list(open_corpus(str(path), "en").sentences) == ["One bell."]


@pytest.mark.parametrize(
    ("name", "language", "documents", "words"),
    [("dwug_en.zip", "en", 9107, 46), ("dwug_de.zip", "de", 9125, 50)],
)
def test_real_wug_sets(data, name, language, documents, words):
    corpus = open_corpus(str(data / name))
    assert (corpus.language, corpus.groups) == (language, {"group": ["1", "2"]})
    assert (len(corpus.documents), len(corpus.marked)) == (documents, words)


def test_a_hard_wrapped_book_keeps_its_sentences_whole(data):
    corpus = open_corpus(str(data / "samples" / "gutenberg_american_notes.txt"))
    closed = [sentence.rstrip("’”)_]")[-1:] in ".?!" for sentence in corpus.sentences]
    assert sum(closed) > 0.9 * len(closed)
    text = " ".join(corpus.sentences)
    assert "at no cost" not in text
    assert "Literary Archive Foundation" not in text
    assert "AMERICAN NOTES" in text[:500]


def test_a_huge_text_file_is_one_document(tmp_path, monkeypatch):
    monkeypatch.setattr("sc_core.corpus.readers.pieces.CHARACTERS_AT_ONCE", 100)
    (tmp_path / "a.txt").write_text("".join(f"Cell {n} is here.\n" for n in range(90)))
    corpus = open_corpus(str(tmp_path / "a.txt"), "en")
    assert (len(corpus.documents), len(corpus.sentences)) == (1, 90)


def test_groups_come_from_folder_and_file_names(tmp_path):
    for name in ("all/law/eu_1.txt", "all/law/us_2.txt", "all/Biology/eu_3.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("A cell.")
    groups = open_corpus(str(tmp_path), "en").groups
    assert (groups["folder"], groups["file prefix"]) == (["Biology", "law"], ["eu", "us"])
