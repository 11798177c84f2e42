"""Texts with a table that describes them."""

import io
import json

import pandas as pd
import pytest

from sc_core import Study

TEXTS = {"texts/Été.txt": "His cell was cold.", "texts/007.txt": "Her cell rang."}
TITLES = ["A winter in the cell of a hermit.", "The cell that would not stop ringing"]


def described(corpus, column="genre"):
    return list(
        zip(
            corpus.sentences, (d.year for d in corpus.documents), corpus.column(column), strict=True
        )
    )


@pytest.mark.parametrize("name", ["list.csv", "list.tsv", "list.xlsx", "list.json", "list.txt"])
@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("Filename", ["Été.txt", "007.txt"]),
        ("ID", ["E\u0301TE\u0301", 7]),
        ("Text", ["C:\\corpus\\texts\\Été.xml", "./texts/007.TXT"]),
    ],
)
def test_a_table_is_joined_however_it_names_the_files(saved, name, key, names):
    columns = {key: names, "author-birth": [1801, 1950], "reference-year": [1851, 1999]}
    table, data = pd.DataFrame(columns | {"title": TITLES, "genre": ["old", "new"]}), io.BytesIO()
    if name.endswith("xlsx"):
        table.to_excel(data, index=False, startrow=2)
    elif name.endswith("json"):
        table.to_json(data, orient="records")
    else:
        table.to_csv(data, index=False, sep=";" if "csv" in name else "\t", encoding="utf-16")
    corpus = saved({**TEXTS, name: data.getvalue()})
    assert described(corpus) == [
        ("Her cell rang.", 1999, "new"),
        ("His cell was cold.", 1851, "old"),
    ]
    assert (corpus.report.doubts, corpus.report.column_origins["genre"]) == ([], name)


def test_what_does_not_match_is_listed(saved):
    table = "file,year\na,1851\nlost,1860\nc,1870\nc,1871\n"
    corpus = saved({"a.txt": "One.", "b.txt": "Two.", "c.txt": "Three.", "about.csv": table})
    assert [document.year for document in corpus.documents] == [1851, None, None]
    assert [place for place, _ in corpus.report.skipped] == [
        *("about.csv, lost", "about.csv, c", "about.csv, c", "b.txt", "c.txt")
    ]
    assert corpus.report.doubts == [
        "No row of the metadata describes b.txt. The same goes for 1 more."
    ]


def test_a_table_that_matches_nothing_does_not_become_the_corpus(saved):
    corpus = saved({"a.txt": "One.", "list.csv": f"filename,year,title\nx.txt,1851,{TITLES[1]}\n"})
    assert (list(corpus.sentences), len(corpus.report.doubts)) == (["One."], 1)


@pytest.mark.parametrize(("listed", "expected"), [(1507, 1684), (1863, None)])
def test_names_date_the_unlisted_files_only_if_the_table_agrees_with_them(saved, listed, expected):
    corpus = saved(
        {"n_1507.txt": "One.", "n_1684.txt": "Two.", "a.csv": f"file,year\nn_1507,{listed}"}
    )
    assert [document.year for document in corpus.documents] == [listed, expected]


def test_each_text_may_have_a_file_of_metadata_beside_it(saved):
    about = {
        f"{n}.json": json.dumps({"title": TITLES[1], "year": y})
        for n, y in (("a", 1851), ("b", 1999))
    }
    corpus = saved({"a.txt": "One.", "b.txt": "Two.", **about})
    assert corpus.documents == [("a.txt", 1851), ("b.txt", 1999)]


def test_one_name_in_two_folders(saved):
    table = "path,year\nold/a.txt,1851\nnew/a.txt,1999\n"
    corpus = saved({"old/a.txt": "One.", "new/a.txt": "Two.", "list.csv": table})
    assert corpus.documents == [("new/a.txt", 1999), ("old/a.txt", 1851)]


def test_tables_of_texts_are_still_texts(saved):
    first, second = (
        "id,year,Bericht\n" + f"1,{year},It was a cold cell that year.\n" for year in (1851, 1999)
    )
    assert [d.year for d in saved({"a.csv": first, "b.csv": second}).documents] == [1851, 1999]
    assert len(saved({"a.csv": first, "notes.txt": "A note."}).documents) == 2


@pytest.mark.parametrize(
    "texts",
    [
        {"day.txt": "day.u1\tTaxes rose [[Applause]].\nday.u2\tTaxes fell.\n"},
        {"speeches.csv": "id,text\nday.u1,Taxes rose.\nday.u2,Taxes fell.\n"},
    ],
)
def test_speeches_are_joined_by_their_ids(saved, texts):
    table = (
        "Text_ID\tID\tTitle\tDate\tBody\tSpeaker_party\tSpeaker_birth\n"
        "day\tday.u1\tMinutes of a day in the House\t2017-09-07\tLower house\tRed\t1950\n"
        "day\tday.u2\tMinutes of a day in the House\t2017-09-07\tLower house\tBlue\t1961\n"
    )
    corpus = saved({**texts, "day-meta.tsv": table, "day-meta-en.tsv": table})
    assert described(corpus, "speaker_party") == [
        ("Taxes rose.", 2017, "Red"),
        ("Taxes fell.", 2017, "Blue"),
    ]
    assert not corpus.report.skipped


def test_cocas_sources_describe_the_texts_inside_its_files(saved):
    sources = (
        "textID\t#words\tyear\tgenre\ttitle\n4001\t1850\t1990\tNEWS\tA\n4002\t1700\t1993\tFIC\tB\n"
    )
    corpus = saved({"text.txt": "##4001 One cell .\n##4002 Two cells .\n", "sources.txt": sources})
    assert described(corpus) == [("One cell .", 1990, "NEWS"), ("Two cells .", 1993, "FIC")]


def test_an_empty_file_is_counted(saved):
    assert saved({"a.txt": "One.", "b.txt": "", "c.vrt": "<text>\n</text>"}).report.empty_count == 2


def test_a_text_in_two_formats_is_read_once(saved):
    corpus = saved({"a.txt": "One.", "a.html": "<p>One.</p>", "README.html": "<p>About it.</p>"})
    assert (list(corpus.sentences), corpus.report.skipped_count) == (["One."], 2)


ROWS = [
    {"year": 1851, "genre": "law", "text": "One ﬁne cell."},
    {"year": 1859, "genre": "law", "text": "Two."},
    {"year": 1990, "genre": "chat", "text": "Three cells here now."},
    {"year": None, "genre": "", "text": "Four more."},
    {"year": 1990, "genre": "chat", "text": "…"},
]


def test_inspect_shows_what_was_understood(run, write_jsonl):
    seen = json.loads(run("inspect", write_jsonl(ROWS), "--language", "en", "--format", "json").out)
    assert [seen[name] for name in ("documents", "tokens", "undated", "empty")] == [4, 10, 1, 1]
    assert seen["dates_from"] == "the field year (3)"
    assert [[*each.values()] for each in seen["decades"]] == [
        ["1850s", 2, 4],
        ["1990s", 1, 4],
        ["undated", 1, 2],
    ]
    assert [[*each.values()] for each in seen["groups"][0]["values"]] == [
        ["chat", 1, 4],
        ["law", 2, 4],
        ["(none)", 1, 2],
    ]
    assert seen["sample"][0]["text"] == "One fine cell."
    assert "1850s" in run("inspect", write_jsonl(ROWS)).out


def test_a_study_says_when_it_leaves_out_a_tenth_of_the_documents(write_jsonl):
    def caveats(rows, periods):
        return [
            c
            for c in Study(write_jsonl(rows), periods=periods, language="en").caveats
            if "left out" in c
        ]

    assert caveats(ROWS, ["1800-1900", "1950-2000"]) == [
        "1 of 4 documents has no date, and is left out."
    ]
    assert caveats(ROWS, ["law", "chat"]) == ["1 of 4 documents has no genre, and is left out."]
    assert caveats(ROWS + ROWS[:3] * 3, ["law", "chat"]) == []
