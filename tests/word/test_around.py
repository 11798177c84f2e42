"""Collocates, rivals, and a timeline beyond the periods."""

import csv
import io
import math
import re
from collections import Counter

import pytest

from sc_core import CompanyChoice, LineChoice, RivalChoice, Study, UserError, analyse
from sc_core.corpus.builtin import BUILTIN


@pytest.mark.parametrize("window", [1, 4])
def test_collocates_equal_a_plain_count(data, window, forbid_the_model):
    """The treebank has its own lemmas and tags, so they can be counted from its lines."""
    forbid_the_model()
    path = data / "samples" / "german.conllu"
    sentences = [
        [
            (row[2], row[3])
            for line in block.split("\n")
            if (row := line.split("\t"))[0].isdigit() and any(map(str.isalnum, row[1]))
        ]
        for block in path.read_text("utf-8").split("\n\n")
    ]
    nouns = Counter(lemma for words in sentences for lemma, tag in words if tag == "NOUN")
    places = [
        (words, n) for words in sentences for n, (lemma, _) in enumerate(words) if lemma == "und"
    ]
    together = Counter(
        lemma
        for words, n in places
        for lemma, tag in words[max(0, n - window) : n + window + 1]
        if tag == "NOUN"
    )
    table = analyse(Study(path, path), "und").collocates(CompanyChoice(window, "noun")).table
    table = table[table["period"] == table["period"][0]]
    assert len(table) == min(30, sum(count > 1 for count in together.values())) > 0
    for row in table.itertuples():
        dice = 2 * together[row.collocate] / (len(places) + nouns[row.collocate])
        assert (row.together, row.uses) == (together[row.collocate], nouns[row.collocate])
        assert row.log_dice == pytest.approx(14 + math.log2(dice))


def test_collocates_of_one_sense(run):
    def rows(*options):
        answer = run(
            "word", "cell", "tutorial", "--show", "collocates", "--format", "csv", *options
        ).out
        return {row["collocate"]: row for row in csv.DictReader(io.StringIO(answer))}

    analysis = analyse(Study("tutorial"), "cell")
    text = " ".join(d.text for d in BUILTIN["tutorial"].read())
    phone = rows("--window", "1")["phone"]
    assert int(phone["together"]) == len(re.findall(r"(?i)cell[ -]phone", text))
    assert len(analysis.collocates(CompanyChoice(1)).uses_beside("phone", 1)) == int(
        phone["together"]
    )
    room = analysis.story().labels[analysis.story().oldest_sense]
    assert "phone" not in rows("--sense", room)
    assert sum(map(len, analysis.collocates(sense=room).uses)) == len(
        analysis.concordance(LineChoice(sense=room)).lines
    )
    assert (
        "from 1 to 15"
        in run("word", "cell", "tutorial", "--show", "collocates", "--window", "0", status=2).err
    )


def test_collocates_are_gained_and_lost(write_jsonl):
    rows = [
        {"year": 1850, "text": "A cold prison cell. " * 9},
        {"year": 1990, "text": "A cold cell phone. " * 9},
    ]
    table = analyse(
        Study(write_jsonl(rows), periods=["1850", "1990"], language="en"), "cell"
    ).table("collocates")
    assert dict(table[["collocate", "status"]].to_numpy()) == {
        "cold": "",
        "prison": "lost",
        "phone": "gained",
    }


OBJECTS = ["house", "garden", "ship", "bridge", "horse", "farm", "shop", "carriage"]


def test_a_meaning_passes_from_one_word_to_another(write_jsonl):
    """Model-written: purchased gives way to bought, and each year has three times the last's text."""

    def text(verb, count):
        return " ".join(
            f"The merchant {verb} the {OBJECTS[n % 8]} for {n + 2} pounds. The child {other} near the {OBJECTS[n % 8]} for {n + 2} hours."
            for n in range(count)
            for other in ["slept"]
        )

    rows = [{"year": 1850, "text": text("purchased", 24) + " " + text("bought", 8)}]
    rows += [{"year": 1950, "text": text("purchased", 8) + " " + text("bought", 72)}]
    analysis = analyse(Study(write_jsonl(rows), periods=["1850", "1950"]), "purchase")
    choice = RivalChoice("The lawyer *purchased* the cottage for ninety pounds.")
    table = analysis.rivals(choice).table.dropna(subset="share")
    assert table[table["word"] == "buy"]["share"].tolist() == pytest.approx([0.25, 0.9], abs=0.06)
    changed = analysis.rivals(choice._replace(add="sleep", strike="buy")).table
    assert (
        "buy" not in set(changed["word"])
        and changed[changed["word"] == "sleep"]["alike"].sum() == 0
    )
    with pytest.raises(UserError, match="“zzz” does not occur"):
        analysis.rivals(choice._replace(add="zzz"))


def test_a_timeline_has_what_lies_between_the_periods(write_jsonl):
    """The tutorial's new sentences are put between its old ones."""
    documents = list(BUILTIN["tutorial"].read())
    rows = [
        {"year": 1900 + n % 40 if d.year > 1900 else 1800 + 180 * (n % 2), "text": d.text}
        for n, d in enumerate(documents)
    ]
    study = Study(write_jsonl(rows), periods=["1800-1850", "1950-2000"])
    timeline = analyse(study, "cell").timeline()
    further = timeline.table.set_index("period").filter(like="outside the periods").sum(axis=1)
    assert further["1900–1919"] > 0.3 and further["1800–1819"] < 0.1
    phones = analyse(study, "phone").timeline().periods.set_index("period")["uses"]
    assert phones["1800–1819"] == 0 < phones["1900–1919"]
