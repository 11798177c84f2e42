import json
from collections import Counter

import pytest

from sc_core import UserError, WholeCorpus, when
from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.calendar import calendar_of
from sc_core.corpus.period import whole
from sc_core.corpus.store import open_corpus


def calendar(write_jsonl, dates):
    rows = ({"date": date, "text": f"Cell {n} is here."} for n, date in enumerate(dates))
    text = whole(open_corpus(write_jsonl(rows), "en"), "all")
    return text, calendar_of(text)


@pytest.mark.parametrize(
    ("dates", "spelled"),
    [
        (["1851-03-14", "1999-01-02"], ["1851", "1999"]),
        (["14.03.2019", "March 2021"], ["2019-03", "2021-03"]),
        (["3/14/2020", "4/1/2020"], ["2020-03-14", "2020-04-01"]),
        ([1584144000, 1585699200], ["2020-03-14", "2020-04-01"]),
        (["2 Mai 2020", "20200601"], ["2020-05-02", "2020-06-01"]),
        (["2019", "2021-03-14"], ["2019", "2021"]),
    ],
)
def test_a_short_time_is_counted_in_months_or_days(write_jsonl, dates, spelled):
    _, found = calendar(write_jsonl, dates)
    assert list(map(found.spell, found.times)) == spelled


@pytest.mark.parametrize(
    ("dates", "message"),
    [
        (["3/4/2020", "5/6/2020"], "day first"),
        (["1851", "1851"], "two different dates"),
        (["", ""], "two different"),
    ],
)
def test_dates_that_cannot_order_the_documents(write_jsonl, dates, message):
    with pytest.raises(UserError, match=message):
        calendar(write_jsonl, dates)


def test_a_sample_is_even_where_the_corpus_is_not(write_jsonl):
    text, found = calendar(write_jsonl, [1800] * 3 + [1900] * 40 + [1990] * 400 + [""] * 9)
    uses = text.uses("cell")
    sample = uses[found.even_sample(uses, 43, 0)]
    assert Counter(document.year for document in sample.documents()) == {
        1800: 3,
        1900: 20,
        1990: 20,
    }


def test_the_tutorials_sentences_under_planted_dates(run, write_jsonl):
    """Its old sentences are spread over 1800 to 1929, and its new ones over the years after."""
    rows = [
        {
            "year": 1800 + n * 37 % 130 if each.year < 1900 else 1930 + n * 37 % 70,
            "text": each.text,
            "odd": n % 2,
        }
        for n, each in enumerate(BUILTIN["tutorial"].read())
    ]
    path = write_jsonl(rows)
    answer = run("when", path, "--words", "cell,gay,river,zzz", "--format", "json").out
    found = {row["word"]: row for row in json.loads(answer)}
    for word in ("cell", "gay"):
        assert (
            found[word]["low"] <= 1930 <= found[word]["high"]
            and abs(found[word]["year"] - 1930) <= 10
        )
        assert found[word]["q_value"] < 0.001 and found[word]["was"] != found[word]["now"]
    assert found["river"]["verdict"] != "Changed" and found["zzz"]["year"] is None
    assert when(WholeCorpus(path), ["cell"], "1800-1880").empty
    assert (
        when(WholeCorpus(path, where="odd=1"), ["cell"])["sampled"][0]
        < 0.7 * found["cell"]["sampled"]
    )


def test_a_few_odd_uses_at_the_end_are_no_change(write_jsonl):
    cells = [each for each in BUILTIN["tutorial"].read() if each.id.startswith("cell")]
    old, new = ([each.text for each in cells if age in each.id] for age in ("old", "new"))

    def dated(count):
        texts = old + new[:count]
        rows = ({"year": 1800 + 3 * n, "text": text} for n, text in enumerate(texts))
        return when(WholeCorpus(write_jsonl(rows)), ["cell"]).iloc[0]

    few, many = dated(3), dated(12)
    assert abs(few["year"] - (1800 + 3 * len(old))) <= 3
    assert few["score"] < 0.6 * many["score"]
