import re
from dataclasses import replace

import numpy as np
import pytest

from sc_core import (
    Study,
    analyse,
    concordance,
    headline,
    rank,
    with_substitutes,
    word_story,
    word_timeline,
)
from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.document import Passage
from sc_core.embed.models import fetch
from sc_core.embed.substitutes import substitutes
from sc_core.runtime.progress import silent
from sc_core.senses.edits import EXCLUDED, Edits
from sc_core.word import editing
from sc_core.word.cloud import word_cloud
from sc_core.word.concordance import LineChoice


@pytest.fixture(scope="module")
def study():
    return Study("tutorial")


@pytest.fixture(scope="module")
def cell(study):
    return word_story(study, "cell")


def sense_with(story, text):
    """The commonest sense among the uses that hold this text."""
    table = story.uses.table
    return int(table["sense"][(table["left"] + table["right"]).str.contains(text)].mode()[0])


def keys_of(story, sense):
    return story.uses.table["key"][story.uses.table["sense"] == sense].tolist()


@pytest.mark.slow
def test_real_text_tells_the_known_stories(data):
    study = Study(data / "english_1800s.jsonl.gz", data / "english_today.jsonl.gz")
    cell, gay = (with_substitutes(study, word_story(study, word)) for word in ("cell", "gay"))
    prison, biology, phone = (sense_with(cell, w) for w in ("prison", "sickle|cancer", "phone"))
    assert len({prison, biology, phone}) == 3
    assert cell.senses[phone].status == "gained" and "mobile" in cell.senses[phone].substitutes
    assert cell.labels[prison].startswith("prison")
    assert gay.senses[sense_with(gay, "laugh|bright|merry")].status.endswith("lost")
    assert gay.senses[sense_with(gay, "lesbian")].status.endswith("gained")
    assert [sense.status for sense in word_story(study, "week").senses] == ["no clear change"]
    assert "between 1880–1899 and" in word_timeline(study, gay).verdict


def test_substitutes_equal_plain_transformers(empty_home):
    from transformers import pipeline

    passage = Passage("He was locked in a cell [SEP] all night.", 19, 23)
    found = substitutes("bert-base-uncased", "test", {1: passage}, silent)[1]
    fill = pipeline("fill-mask", fetch("bert-base-uncased"))
    for guess in fill("He was locked in a [MASK] [ SEP ] all night.")[:3]:
        assert found[guess["token_str"]] == pytest.approx(guess["score"], abs=0.002)


def test_the_strangest_new_uses_are_farthest_from_every_old_one(cell):
    old, new = np.split(cell.uses.vectors, [40])
    nearest = [min(1 - use @ other for other in old) for use in new]
    newest, oldest = cell.strangest(3).values()
    assert newest.index.tolist() == (40 + np.argsort(nearest)[::-1][:3]).tolist()
    assert oldest["period_number"].eq(0).all()


def test_an_unchecked_headline_gives_shares_and_no_kind_of_change(study, cell):
    said = headline(with_substitutes(study, cell))
    assert re.match(r"“phone, \w+ \(cell phone\)” was gained \(0% to 3\d%\)", said)
    assert cell.kind == "" and len(re.findall(r"\(\d+% to \d+%\)", said)) == len(cell.senses)
    assert headline(word_story(study, "river")).startswith("Only one sense was found")


def test_senses_do_not_depend_on_which_period_a_use_is_in(write_jsonl):
    rows = [{"text": d.text, "year": d.year} for d in BUILTIN["tutorial"].read()]
    mixed = [row | {"year": (1850, 2000)[n % 2]} for n, row in enumerate(rows)]
    found = [
        word_story(Study(write_jsonl(each, name), periods=["1820-1899", "1995-2024"]), "gay")
        for each, name in ((rows, "true.jsonl"), (mixed, "mixed.jsonl"))
    ]
    true, shuffled = (story.uses.table.set_index("key")["sense"].to_dict() for story in found)
    assert true == shuffled and len(found[0].senses) == 2
    assert {sense.status for sense in found[1].senses} == {"no clear change"}


def test_few_old_uses_of_energy_are_called_fuel_and_the_doubtful_are_unclear():
    analysis = analyse(Study("sotu"), "energy")
    uses = analysis.table("uses")
    old, fuel = uses[uses["year"] <= 1900], uses["sense"][uses["year"] > 1900].mode()[0]
    assert (
        "fuel" in fuel and old["sense"].eq(fuel).sum() <= 5 < old["likeliest sense"].eq(fuel).sum()
    )
    assert uses["sense"].eq("unclear").equals(uses["confidence"] < 0.7)


def test_a_first_attestation_is_the_earliest_use_beyond_doubt_among_all(study):
    analysis = analyse(study.with_settings(max_uses=25), "cell")
    lines = analysis.table("concordance", LineChoice(by_sense=True))
    expected = lines[lines["confidence"] >= 0.9].groupby("sense")["year"].min()
    assert analysis.table("first-uses").set_index("sense")["year"].to_dict() == expected.to_dict()
    first = analysis.first_uses().iloc[0]
    doubted = replace(analysis, edits=editing.doubted([int(first["key"])], Edits()))
    assert first["key"] not in set(doubted.first_uses()["key"])


def test_each_edit_changes_the_shares_and_only_what_it_names(study, cell):
    def after(edits):
        return word_story(study, "cell", edits=edits)

    phone, prison = sense_with(cell, "phone"), sense_with(cell, "prison")
    named = after(editing.described(cell, phone, " a  phone ", "See 1996.", Edits()))
    assert (named.labels[phone], named.senses[phone].edited.note) == ("a phone", "See 1996.")
    assert named.shares.equals(cell.shares)

    some = keys_of(cell, prison)[:3]
    moved = after(editing.moved(named, some, phone, named.edits))
    assert set(keys_of(moved, moved.labels.index("a phone"))) == {*keys_of(cell, phone), *some}
    assert len(moved.senses) == len(cell.senses)
    assert set(
        keys_of(after(editing.moved(named, some, None, named.edits)), len(cell.senses))
    ) == set(some)

    merged = after(editing.merged(named, [prison, phone], named.edits))
    assert set(keys_of(merged, 0)) == {*keys_of(cell, phone), *keys_of(cell, prison)}
    assert merged.labels[0] == "a phone"

    without = after(editing.excluded(keys_of(cell, phone), Edits()))
    left = 80 - len(keys_of(cell, phone))
    assert without.shares["uses"].sum() == without.uses.table["clear"].sum() <= left
    assert without.shares.groupby("period_number")["share"].sum().tolist() == pytest.approx([1, 1])
    assert len(word_cloud(study, "cell", "pca", without=without.edits.excluded).uses) == left
    assert len(word_timeline(study, without).uses.table) == left
    back = after(editing.moved(without, without.edits.excluded, 0, without.edits))
    assert back.uses.table["sense"].ne(EXCLUDED).all()


@pytest.mark.parametrize(
    "other", [{"model": "distilbert-base-uncased"}, {"max_uses": 20, "seed": 5}, {"max_uses": 40}]
)
def test_edits_outlast_the_model_and_the_sample(study, other):
    first = word_story(study.with_settings(max_uses=25), "cell")
    phone = sense_with(first, "phone")
    edits = editing.described(first, phone, "telephone", "", Edits())
    later = word_story(study.with_settings(**other), "cell", edits=edits)
    own, shown = set(keys_of(later, later.labels.index("telephone"))), set(later.uses.table["key"])
    assert set(keys_of(first, phone)) & shown <= own
    assert later.labels[sense_with(later, "phone")] == "telephone"
    assert later.labels[sense_with(later, "prison")] != "telephone"


def test_a_timeline_has_gaps_and_true_frequencies(study, cell):
    timeline = word_timeline(study, cell)
    table = timeline.periods.set_index("period")
    assert table["distance"].isna().tolist() == [False] * 4 + [True] * 4 + [False] * 3
    own = study.with_periods(["1820-1839", "2000-2019"]).periods[1]
    assert table["per_million"]["2000–2019"] == 1e6 * len(own.uses("cell")) / own.token_count
    assert table["distance"]["2000–2019"] > table["chance"]["2000–2019"]
    assert table["distance"]["1860–1879"] <= table["chance"]["1860–1879"]
    np.testing.assert_allclose(timeline.distances[0], table["distance"], atol=1e-6)
    assert "between 1880–1899 and 1980–1999" in timeline.verdict


def test_three_groups_share_their_senses(study):
    labels = ["1820-1859", "1860-1899", "1995-2024"]
    story = word_story(study.with_periods(labels[:2]), "cell", labels)
    assert story.senses[sense_with(story, "phone")].status.endswith("gained")
    assert word_timeline(study, story, labels).periods["uses"].tolist() == [20, 20, 40]


def test_the_concordance_has_every_use_in_order_and_in_context(write_jsonl):
    old = "First came this. A zebra cell broke. An apple cell waited. Then that."
    records = [{"year": 1900, "text": old}, {"year": 2000, "text": "Big apple cell always."}]
    study = Study(write_jsonl(records), periods=["1900", "2000"], max_uses=2, language="en")
    lines = concordance(study, "cell")
    assert lines.chosen(LineChoice("left")).table.index.tolist() == [1, 2, 0]
    assert lines.chosen(LineChoice("right")).table.index.tolist() == [2, 0, 1]
    assert lines.wider(1).parts() == (
        "First came this. A zebra cell broke. An apple ",
        "cell",
        " waited. Then that.",
    )
    assert lines.wider(2).text == "Big apple cell always."


def test_unsampled_uses_get_their_nearest_sense(study):
    small = study.with_settings(max_uses=25)
    story = word_story(small, "cell")
    table = concordance(small, "cell").with_senses(story).lines
    phones = table["sense"][table["right"].str.startswith(" phone")]
    assert len(table) == 80 and phones.eq(sense_with(story, "phone")).all()


def test_concordances_and_frequencies_count_repeated_sentences():
    texts = {d.id: (d.year, d.text) for d in BUILTIN["sotu"].read()}
    found = {i: re.findall(r"\bgod bless(?:es|ed)?\b", t, re.I) for i, (_, t) in texts.items()}
    expected = {i: len(uses) for i, uses in found.items() if uses and texts[i][0] >= 1946}
    study = Study("sotu", periods=["1946-1999", "2000-2026"], max_uses=5)
    assert concordance(study, "god bless").table["document"].value_counts().to_dict() == expected
    assert sum(study.sample("god bless").counts) == sum(expected.values())


def test_a_repeated_sentence_changes_frequencies_and_no_score(write_jsonl, tiny_model):
    rows = [{"year": d.year, "text": d.text} for d in BUILTIN["tutorial"].read()]
    repeats = [row for row in rows if 2000 <= row["year"] < 2020 and " cell " in row["text"]][
        :1
    ] * 30
    plain, padded = (
        Study(
            write_jsonl(own, f"{len(own)}.jsonl"),
            periods=["1820-1899", "1995-2024"],
            model=tiny_model,
        )
        for own in (rows, rows + repeats)
    )
    before, after = (rank(study, ["cell"]).iloc[0] for study in (plain, padded))
    assert (after["score"], after["uses_b"]) == (
        pytest.approx(before["score"]),
        before["uses_b"] + 30,
    )
    text = " ".join(row["text"] for row in rows + repeats if 2000 <= row["year"] < 2020)
    periods = word_timeline(padded, word_story(padded, "cell")).periods.set_index("period")
    rate = len(re.findall(r"\bcells?\b", text, re.I)) / len(re.findall(r"\w+(?:'t)?", text))
    assert periods["per_million"]["2000–2019"] == pytest.approx(1e6 * rate)


def test_an_old_spelling_is_no_sense_of_its_own(write_jsonl):
    rows = [
        {"text": d.text, "year": d.year} for d in BUILTIN["tutorial"].read() if "river" in d.text
    ]
    old = [
        row | {"text": row["text"].replace("river", "ryver")} if row["year"] < 1900 else row
        for row in rows
    ]
    plain, spelled = (
        word_story(
            Study(write_jsonl(each, name), periods=["1820-1899", "1995-2024"]), "river|ryver"
        )
        for each, name in ((rows, "plain.jsonl"), (old, "old.jsonl"))
    )
    assert spelled.uses.table["word"].str.contains("ryver").sum() > 30
    assert len(spelled.senses) == len(plain.senses) == 1
