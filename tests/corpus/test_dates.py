"""Which of the numbers in and around a file is its date."""

import datetime
import io
import json

import pandas as pd
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sc_core import Source, Study, UserError
from sc_core.corpus.dates import date_speller, year_of


def years(corpus):
    return [document.year for document in corpus.documents]


@pytest.mark.parametrize(
    ("expected", "is_doubted"),
    [
        ({"letter_1001_1850": 1850, "letter_1002_1861": 1861, "letter_1003_1998": 1998}, False),
        ({"fic_1851_1502": 1851, "fic_1851_77": 1851, "mag_1990_20234": 1990}, False),
        ({"doc_1850": None, "doc_2500": None, "doc_7": None}, False),
        ({"1342_pride": None, "2701_whale": None, "84_monster": None}, False),
        ({"pg1952": None}, False),
        ({"report_1990": 1990, "report_1991": 1991, "report_1992": 1992}, False),
        ({"1150.grammar": 1150, "1275.saga": 1275, "1850.novel": 1850}, False),
        ({"Catch 22 1961": 1961, "Emma 1815": 1815}, False),
        ({"export2024_1851": 1851, "export2024_1902": 1902}, True),
        ({"page_18510101_0001": 1851, "sn8302_1902-03-04": 1902}, False),
        ({"1810s/doc_1342": 1810, "1990s/doc_1850": 1990}, True),
        ({"1810s/a_1815": 1815, "1810s/b_1817": 1817, "1990s/c_1989": 1989}, True),
        ({"saved_2024/a_1815": 1815, "saved_2025/b_1917": 1917}, False),
        ({"1800-1849/a": 1800, "1850-1899/b_1861": 1861}, False),
    ],
)
def test_names_are_judged_together(saved, expected, is_doubted):
    corpus = saved({f"{name}.txt": "A cell." for name in expected})
    assert {id.removesuffix(".txt"): year for id, year in corpus.documents} == expected
    assert bool(corpus.report.doubts) == is_doubted


def test_the_user_can_choose_any_part_of_the_path(saved):
    files = {"1700/ENG18410_1902.txt": "One.", "1750/ENG18531_1907.txt": "Two."}
    assert list(saved(files).report.date_choices) == ["file number 1", "file number 2", "folder"]
    chosen = ("file-number-1", "File number 2", "folder", "none")
    assert [years(saved(files, date_column=each)) for each in chosen] == [
        [1841, 1853],
        [1902, 1907],
        [1700, 1750],
        [None, None],
    ]


@pytest.mark.parametrize(
    ("column", "values", "expected"),
    [
        ("created_utc", [1230768000, "1609459200.0"], [2009, 2021]),
        ("timestamp", [1230768000000, 86400000], [2009, 1970]),
        ("date", [-3749500800000, 1609459200000], [1851, 2021]),
        ("date", [199901011200, 202012312359], [1999, 2020]),
        ("date", [185103, 199912], [1851, 1999]),
        ("datefrom", ["18510101", "19020000"], [1851, 1902]),
        ("Reference", ["doc#1850", "doc#1902"], [None, None]),
        ("Reference", [1501, 1502, 1503], [None] * 3),
        ("File", ["novel_1851.txt", "blog_2009.txt"], [1851, 2009]),
        ("shelfmark", ["MS1850", "MS1902"], [None, None]),
        ("author_birth_year", [1812, 1850], [None, None]),
        ("user", [1230768000, 1609459200], [None, None]),
    ],
)
def test_a_tables_dates(saved, column, values, expected):
    lines = "".join(json.dumps({column: value, "text": "A cell."}) + "\n" for value in values)
    assert years(saved({"a.jsonl": lines})) == expected


@given(st.lists(st.dates(datetime.date(1400, 1, 1), datetime.date(2099, 1, 1)), max_size=4))
def test_unix_times_in_any_unit_give_their_own_days(days):
    days = [day for day in days if abs(day.year - 1970) > 4] + [datetime.date(2011, 5, 7)]
    for unit in (1, 1000, 10**6):
        times = [str((day - datetime.date(1970, 1, 1)).days * 86400 * unit) for day in days]
        assert list(map(date_speller(times), times)) == [day.isoformat() for day in days]
        assert list(map(year_of, times)) == [day.year for day in days]


def test_early_dates_in_excel_and_parquet(saved):
    days = [datetime.datetime(1601, 3, 14), datetime.datetime(1899, 12, 1)]
    table = pyarrow.table({"date": days, "text": ["One cell.", "Two cells."]})
    pyarrow.parquet.write_table(
        table, parquet := io.BytesIO(), use_deprecated_int96_timestamps=True
    )
    pd.DataFrame(table.to_pydict()).to_excel(excel := io.BytesIO(), engine="openpyxl", index=False)
    corpus = saved({"a.parquet": parquet.getvalue(), "b.xlsx": excel.getvalue()})
    assert years(corpus) == [1601, 1899] * 2


GUM = '<text id="a" dateCollected="2018-09-12" dateCreated="2001-10-29">\nCells\tNNS\tcell\n</text>'


def test_a_field_can_be_chosen_in_any_format(saved):
    assert years(saved({"a.xml": GUM})) == [2001]
    assert years(saved({"a.xml": GUM}, date_column="DateCollected")) == [2018]


@pytest.mark.parametrize(
    ("files", "choice", "message"),
    [
        ({"a.vrt": GUM}, {"date_column": "year"}, "no column or field year; it could be dated by"),
        ({"a.vrt": GUM}, {"date_column": "id"}, "no date in id"),
        ({"a_1851.txt": "A cell."}, {"date_column": "file-number-2"}, "dated by file number 1"),
        ({"a.csv": "text\nA cell."}, {"date_column": "year"}, "nothing in it holds a date"),
        ({"a.txt": "A cell."}, {"text_column": "body"}, "no column body, since it is no table"),
        ({"a.jsonl": '{"text": "A cell."}'}, {"header_row": "2"}, "no header row"),
        ({"a.csv": "text\nA cell."}, {"header_row": "top"}, "must be a row's number"),
        ({"a.csv": "text\nA cell."}, {"header_row": "9"}, "its row 9 is empty"),
    ],
)
def test_a_choice_that_cannot_apply_is_an_error(saved, files, choice, message):
    with pytest.raises(UserError, match=message):
        saved(files, **choice)


def test_a_column_named_for_two_corpora_need_only_suit_one(tmp_path):
    (tmp_path / "a.csv").write_text("title,body\nA long title of a cell.,One cell.")
    (tmp_path / "b.txt").write_text("Two cells.")
    a, b = (Source(str(tmp_path / name), "body") for name in ("a.csv", "b.txt"))
    assert [p.corpus.sentences[0] for p in Study(a, b, language="en").periods] == [
        "One cell.",
        "Two cells.",
    ]
    with pytest.raises(UserError, match="has no text column"):
        Study(b, Source("tutorial", "body"))


def header(source="", profile="", text=""):
    return f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><sourceDesc>{source}
    </sourceDesc></fileDesc><profileDesc>{profile}</profileDesc></teiHeader>
    <text {text}><body><p>A cell.</p></body></text></TEI>"""


IMPRINT = "<biblStruct><monogr>{}<imprint><date>1908</date></imprint></monogr></biblStruct>"
SENT = '<correspDesc><correspAction type="sent"><date when="1791-05-02"/></correspAction></correspDesc>'


@pytest.mark.parametrize(
    ("content", "year", "doubt"),
    [
        (header(IMPRINT.format("<editor>N. N.</editor>")), None, "later edition, and was not used"),
        (header(IMPRINT.format(""), text='xml:lang="lat"'), None, "was not used"),
        (header(IMPRINT.format("")), 1908, "may be a later edition"),
        (header(IMPRINT.format(""), SENT), 1791, ""),
        (header(IMPRINT.format(""), '<creation><date when="-0063"/></creation>'), -63, ""),
    ],
)
def test_tei_is_dated_by_the_work(saved, content, year, doubt):
    corpus = saved({"a.xml": content})
    assert years(corpus) == [year]
    assert [doubt in each for each in corpus.report.doubts] == [True] * bool(doubt)
    assert years(saved({"a.xml": content}, date_column="source edition")) == [1908]
