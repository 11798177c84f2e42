import csv
import gzip
import io
import zipfile

import numpy as np
import pytest
from scipy.stats import spearmanr

from sc_core import Study
from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.query import Query
from sc_core.corpus.search import find
from sc_core.corpus.store import open_corpus
from sc_core.evaluate.gold import read_gold
from sc_core.evaluate.pairs import read_judgments
from sc_core.evaluate.paper import paper_tables
from sc_core.evaluate.scores import evaluate, spearman

GOLD = {"gay": 0.9, "cell": 0.7, "river": 0.1, "bread": 0.2}


def write_semeval(folder, lines):
    for (group, version), text in lines.items():
        path = folder / f"corpus{group}" / version / f"c{group}.txt.gz"
        path.parent.mkdir(parents=True)
        path.write_bytes(gzip.compress("\n".join(text).encode()))


def marked(corpus, word):
    return [p.parts() for p in find(corpus, Query.of(word)).uses.passages()]


def test_semeval_tags_select_uses_and_never_reach_the_text(tmp_path):
    lines = {
        (1, "token"): ["“ Yes , ” he said , tipping the waiter a tip .", "A gay day ."],
        (1, "lemma"): ["yes he say tip_vb the waiter a tip", "a gay day"],
        (2, "token"): ["They ca n't stop ; it tips_vb over ."],
        (2, "lemma"): ["they cannot stop it tip_vb over"],
    }
    write_semeval(tmp_path, lines)
    (tmp_path / "targets.txt").write_text("tip_vb\n")
    corpus = open_corpus(str(tmp_path), "en")
    assert marked(corpus, "tip_vb") == [
        ("“ Yes , ” he said , ", "tipping", " the waiter a tip ."),
        ("They ca n't stop ; it ", "tips", " over ."),
    ]
    assert marked(corpus, "gay") == [("A ", "gay", " day .")]
    assert corpus.groups == {"group": ["1", "2"]}


def test_semeval_laid_out_from_real_dwug_finds_the_annotated_tokens(data, tmp_path):
    lines, expected = {(g, v): [] for g in "12" for v in ("token", "lemma")}, {"1": [], "2": []}
    with zipfile.ZipFile(data / "dwug_en.zip") as archive:
        text = archive.read("dwug_en/data/tip_vb/uses.csv").decode()
    for row in csv.DictReader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE):
        tokens, lemmas = row["context_tokenized"].split(" "), row["context_lemmatized"].split(" ")
        place = int(row["indexes_target_token_tokenized"])
        lemmas[place] = "tip_vb"
        lines[row["grouping"], "token"].append(" ".join(tokens))
        lines[row["grouping"], "lemma"].append(
            " ".join(x for x in lemmas if any(map(str.isalpha, x)))
        )
        expected[row["grouping"]].append((" ".join([*tokens[:place], ""]), tokens[place]))
    write_semeval(tmp_path, lines)
    found = [parts[:2] for parts in marked(open_corpus(str(tmp_path)), "tip_vb")]
    assert found == expected["1"] + expected["2"]


@pytest.fixture
def durel(tmp_path):
    for name, old in [("dta18", True), ("dta19", False)]:
        (tmp_path / "corpora" / name).mkdir(parents=True)
        own = (d.text for d in BUILTIN["tutorial"].read() if (d.year < 1900) == old)
        (tmp_path / "corpora" / name / "text.txt").write_text("\n".join(own))
    rows = "".join(f"{word}\tN\t{value - 4}\n" for word, value in GOLD.items())
    (tmp_path / "durel.tsv").write_text("Lexeme\tPOS\tLSC\n" + rows)
    return str(tmp_path)


def test_durel_layout(durel):
    evaluation = evaluate(Study(durel), read_gold(durel))
    assert evaluation.table[["uses_a", "uses_b"]].eq(40).all(axis=None)
    assert set(evaluation.table["word"][:2]) == {"gay", "cell"}
    assert evaluation.summary["spearman"] >= 0.6


def test_binary_accuracy_and_the_papers_tables(durel, tiny_model):
    gold = read_gold(durel)._replace(binary={"gay": 1, "cell": 1, "river": 0, "bread": 1})
    assert evaluate(Study(durel), gold).summary["binary_accuracy"] == 0.75
    study = Study(durel, model=tiny_model)
    tables = paper_tables(study, gold)
    cell = study.with_settings(layers="last", covariance="diagonal", metric="canberra")
    assert tables.diagonal.loc["Canberra", "last"] == pytest.approx(
        evaluate(cell, gold).summary["spearman"]
    )
    assert "KL" in tables.diagonal.index.difference(tables.full.index)
    assert tables.ablation["word"].tolist() == ["gay", "cell", "bread", "river"]
    assert tables.ablation_spearman["full"] == tables.full.loc["Chebyshev", "last"]


def test_judgments_are_medians_without_cannot_decide(tmp_path):
    rows = ["a\tb\t1", "b\ta\t4.0", "a\tb\t3", "a\tb\t0", "a\tc\t0", "b\tc\tnan"]
    (tmp_path / "cell").mkdir()
    (tmp_path / "cell" / "judgments.csv").write_text(
        "\n".join(["identifier1\tidentifier2\tjudgment", *rows])
    )
    assert read_judgments(tmp_path) == {("cell", "a", "b"): 3}


def test_spearman_equals_scipy_with_ties():
    a, b = np.random.default_rng(0).integers(5, size=(2, 3, 20))
    np.testing.assert_allclose(
        spearman(a, b), [spearmanr(x, y).statistic for x, y in zip(a, b, strict=True)]
    )
