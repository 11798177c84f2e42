import csv
import datetime
import gzip
import io
import json
from pathlib import PurePosixPath

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sc_core.corpus.files import File
from sc_core.corpus.period import whole
from sc_core.corpus.readers import read_documents
from sc_core.corpus.source import Reading, ReadingReport, Source
from sc_core.corpus.store import open_corpus
from sc_core.runtime.errors import UserError

HEADER = ["Nr", "Genre", "Date", "Text"]
ROWS = [
    [1234, "Fiction", "14.03.1851", 'The café\'s cell; "cold", she said.'],
    [1235, "fiction.", "1850s", "null"],
    [1236, "NA", "March 1999", "=A cell, <b>rang</b>."],
]


def read(path, **choices):
    corpus = open_corpus(Source(str(path), language="en", **choices))
    return (
        list(corpus.sentences),
        [d.year for d in corpus.documents],
        corpus.column("genre") if "genre" in corpus.groups else None,
    )


EXPECTED = [row[3] for row in ROWS], [1851, 1850, 1999], ["Fiction", "Fiction", "NA"]


def as_text(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("above", [[], [["My corpus"], [], ["year", "2020"], ["text", "all"]]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_delimited_files_as_people_save_them(tmp_path, separator, encoding, above):
    text = as_text([*above, HEADER, ROWS[0], ["", "", "", ""], *ROWS[1:]], delimiter=separator)
    (tmp_path / "a.CSV").write_bytes(text.encode(encoding))
    assert read(tmp_path / "a.CSV") == EXPECTED


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.json", "a.jsonl.gz", "a.tsv"])
def test_every_table_format_reads_the_same(tmp_path, name):
    table, path = pd.DataFrame(ROWS, columns=HEADER), tmp_path / name
    if name == "a.xlsx":
        with pd.ExcelWriter(path, "openpyxl") as book:
            pd.DataFrame([["These are my notes on the corpus."]]).to_excel(
                book, sheet_name="Notes", header=False
            )
            table.to_excel(book, sheet_name="Data", startrow=2, index=False)
            book.sheets["Data"]["D6"].data_type = "s"
            book.sheets["Data"]["C6"] = datetime.date(1999, 3, 1)
    elif name == "a.parquet":
        table.to_parquet(path)
    elif name == "a.tsv":
        path.write_text("\n".join("\t".join(map(str, row)) for row in [HEADER, *ROWS]), "utf-8")
    else:
        table.to_json(path, orient="records", lines="jsonl" in name)
    assert read(path) == EXPECTED


def test_an_unquoted_tsv_whose_text_opens_with_a_quotation_mark(tmp_path):
    (tmp_path / "a.tsv").write_text('text\tyear\n"Go on\t1851.0\n"No," he said.\t1852\n')
    assert read(tmp_path / "a.tsv")[:2] == (['"Go on', '"No," he said.'], [1851, 1852])


def test_columns_with_unusual_or_no_names_are_guessed_and_can_be_chosen(tmp_path):
    rows = [["1901", "A short heading", "The long account of a cold cell.", "1851"]] * 2
    (tmp_path / "a.csv").write_text(as_text([["doc id", "Kopf", "Bericht", "Verfasst"], *rows]))
    (tmp_path / "b.csv").write_text(as_text([row[1:] for row in rows]))
    assert (
        read(tmp_path / "a.csv") == read(tmp_path / "b.csv") == ([rows[0][2]] * 2, [1851] * 2, None)
    )
    chosen = read(tmp_path / "a.csv", text_column="KOPF", date_column="none")
    assert chosen[:2] == (["A short heading"] * 2, [None] * 2)
    with pytest.raises(UserError, match="no column body, only doc id, kopf"):
        read(tmp_path / "a.csv", text_column="body")


def test_one_cell_may_hold_a_whole_novel(data, tmp_path):
    with gzip.open(data / "english_1800s.jsonl.gz") as lines:
        novel = json.loads(lines.readline())
    (tmp_path / "a.csv").write_text(as_text([["text"], [novel["text"]]]), "utf-8", newline="")
    (tmp_path / "a.jsonl").write_text(json.dumps(novel))
    assert len(novel["text"]) > 131_072
    assert read(tmp_path / "a.csv")[0] == read(tmp_path / "a.jsonl")[0]


def test_each_skipped_row_has_its_reason(tmp_path):
    (tmp_path / "a.csv").write_text(
        "Title\nyear,text\n1850,Fine.\n1851,\n1852,One, two\nsoon,Undated.\n"
    )
    corpus = open_corpus(str(tmp_path / "a.csv"), "en")
    assert list(corpus.sentences) == ["Fine.", "Undated."]
    assert sorted(map(tuple, corpus.report.skipped)) == [
        ("a.csv, row 1", "it stands above the header"),
        ("a.csv, row 4", "it has no text"),
        ("a.csv, row 5", "it has more cells than the header"),
        ("a.csv, row 6", "only its date is left out, as soon has no four-digit year"),
    ]


@given(
    st.lists(st.text("ab ,;\t|\"'\n=", min_size=1, max_size=20), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_any_text_survives_the_csv_modules_own_quoting(cells, separator):
    cells = [f"x{cell}x" for cell in cells]
    data = as_text([["year", "text"], *([1850, c] for c in cells)], delimiter=separator).encode()
    file = File(PurePosixPath("a.csv"), False, len(data), lambda: io.BytesIO(data))
    assert [
        d.text for d in read_documents(Reading(Source("a.csv"), [file], ReadingReport()))
    ] == cells


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "sketch.csv",
            '"corpus","preloaded/x"\n"query","[lemma=""cell""]"\n"Reference","Left","KWIC","Right"\n'
            '"doc#1","... rang. </s><s> In a cell, two","Cells",", he said"\n"doc#1","A","cell","door"\n',
        ),
        (
            "antconc.txt",
            "File\tLeft Context\tHit\tRight Context\n"
            "doc#1\trang. In a cell, two\tCells\t, he said\ndoc#1\tA\tcell\tdoor\n",
        ),
    ],
)
def test_concordances_give_only_their_keywords(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    period = whole(open_corpus(str(tmp_path / name), "en"), "all")
    assert [passage.parts() for passage in period.uses("cell").passages()] == [
        ("rang. In a cell, two ", "Cells", ", he said"),
        ("A ", "cell", " door"),
    ]
    assert (list(period.corpus.marked), period.document_count) == (["cell"], 1)


def test_a_files_name_dates_its_rows_only_if_they_have_no_date_column(tmp_path):
    (tmp_path / "a_2024.csv").write_text("year,text\n1850,One.\n,Two.\n")
    (tmp_path / "b_2024.csv").write_text("text\nOne.\n")
    assert read(tmp_path / "a_2024.csv")[1] == [1850, None]
    assert read(tmp_path / "b_2024.csv")[1] == [2024]
    assert read(tmp_path / "b_2024.csv", date_column="none")[1] == [None]
