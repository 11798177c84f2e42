"""A difference of class, name, phrase or print is not called a change of meaning.

The sentences are model-written, and are read by the real model.
"""

import json
from itertools import product

import pytest

from sc_core import Study, UserError, analyse
from sc_core.ranking.ranking import rank_scores, summary
from sc_core.ranking.row_filter import RowFilter

WHO = [
    "farmer",
    "aunt",
    "sailor",
    "neighbour",
    "clerk",
    "brother",
    "judge",
    "nurse",
    "baker",
    "poet",
    "widow",
    "guard",
]
WHEN = ["in the spring", "after the storm"]
# For each word: a frame for its old uses, one for its new ones, and one that both periods have.
FRAMES = {
    "bank": ("fished from the bank of the river", "opened a savings account at the bank", ""),
    "major": (
        "saluted the major",
        "made a decision that was major",
        "had a problem that was major",
    ),
    "white": ("wore a coat that was white", "visited the White House", "saw a dog that was white"),
    "care": ("carried it with great skill and care", "paid for health care", "needed some care"),
    "round": ("said that the claim was rounded on the facts", "rounded the corner", ""),
}
FOUNDED = "said that the rule was founded on the law"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    records = []
    for era, (number, (who, when)) in product((0, 1), enumerate(product(WHO, WHEN))):
        frames = [each[2] if each[2] and number % 3 == 0 else each[era] for each in FRAMES.values()]
        frames += [FOUNDED.replace("rule", each) for each in ("rule", "city", "firm")]
        frames += ["spoke to Jane of twenty sheep"]
        text = " ".join(f"The {who} {frame} {when}." for frame in frames)
        # Other text, so that no neighbour of these words is common in the whole.
        text += " ".join(f" It was {number} or {n}, or so it was then." for n in range(30))
        records.append(json.dumps({"year": 1900 + 100 * era, "text": text}))
    path = tmp_path_factory.mktemp("kinds") / "kinds.jsonl"
    path.write_text("\n".join(records))
    return path


@pytest.fixture(scope="module")
def study(corpus):
    return Study(corpus, periods=["1900-1900", "2000-2000"], language="en")


def rows(study):
    return rank_scores(study, FRAMES).set_index("word")


def test_each_difference_gets_its_kind(study):
    table = rows(study)
    assert table["kind"].to_dict() == {
        "bank": "meaning",
        "major": "word class",
        "white": "name",
        "care": "phrase",
        "round": "misprint",
    }
    assert table.index[table["verdict"] == "Changed"].tolist() == ["bank"]
    assert table.loc["white", "detail"] == "White House 0% to 67%"
    assert table.loc["care", "detail"] == "health care 0% to 67%"
    assert table.loc["major", "detail"] in ("noun 67% to 0%", "adjective 33% to 100%")
    assert table.loc["round", "detail"] == "“rounded” for “founded” 100% to 0%"
    assert table.loc["major", ["pos", "scored_a", "scored_b"]].tolist() == ["ADJ", 8, 24]
    assert RowFilter(kind="name").apply(table.reset_index(), "en")["word"].tolist() == ["white"]


def test_all_uses_can_still_be_scored(study):
    everything = rows(study.with_settings(uses="all"))
    assert "kind" not in everything and everything["score"].notna().all()
    assert everything.loc["major", "score"] > 2 * rows(study).loc["major", "score"]
    with pytest.raises(UserError, match="give kinds"):
        RowFilter(kind="name").apply(everything.reset_index(), "en")


def test_the_score_follows_the_users_phrases_and_no_other_word_moves(study):
    usual, back = rows(study), rows(study.with_settings(bring_back="health care, White House"))
    assert (usual.loc["care", "scored_b"], back.loc["care", "scored_b"]) == (8, 24)
    assert back.loc["care", "score"] > usual.loc["care", "score"]
    assert back.loc["bank", "score"] == usual.loc["bank", "score"]
    aside = rows(study.with_settings(set_aside="at the bank")).loc["bank"]
    assert aside["kind"] == "phrase" and "No word class has 5 plain uses" in aside["note"]


def test_the_cloud_keeps_the_uses_that_are_set_aside(study):
    cloud = analyse(study, "white", projection="pca").table("cloud")
    assert len(cloud) == 48
    assert cloud["set aside"].ne("").tolist() == cloud["word"].eq("White").tolist()


def test_names_and_numerals_are_ranked_only_when_asked_for(study):
    listed = set(rank_scores(study)["word"])
    assert {"sheep", "bank"} <= listed and not {"jane", "twenty"} & listed
    asked = rank_scores(study, ["Jane", "twenty"]).set_index("word")
    assert asked["pos"].to_dict() == {"Jane": "PROPN", "twenty": "NUM"}


def test_when_nothing_changed_the_summary_says_what_could_have_been_seen(study):
    assert "could have shown" in summary(study, rank_scores(study, ["sheep", "speak"]))


def test_verdicts_follow_the_order_of_the_state_of_the_union():
    table = rank_scores(Study("sotu"))
    sure = table[table["q_value"] < 0.05]["verdict"].eq("Changed")
    assert sure.is_monotonic_decreasing and 20 < sure.sum() < 200
    changed = set(table["word"][table["verdict"] == "Changed"])
    assert {"energy", "afford", "sanction", "address", "welfare"} <= changed
    assert not {"two", "sixty", "fixe", "growe"} & set(table["word"])
