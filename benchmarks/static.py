"""The figures for the static methods and the planted benchmark, in docs/accuracy.md."""

import json
import random
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from common import run_parts

from sc_core import Study
from sc_core.corpus.store import open_corpus
from sc_core.evaluate.gold import read_gold
from sc_core.evaluate.planted import plant, recovery
from sc_core.evaluate.scores import evaluate
from sc_core.methods import METHODS, word_vectors
from sc_core.ranking.ranking import rank_scores

STATIC = [name for name, method in METHODS.items() if not method.reads_uses]

CORPORA = ("english_1800s.jsonl.gz", "german_novels.jsonl.gz")
SEEDS = range(3)


def over_seeds(corpus: Path, methods: list[str], rates: dict, **options: object) -> None:
    tables = []
    for seed in SEEDS:
        with plant(str(corpus), seed, **rates) as planted:
            tables.append(recovery(planted, methods, seed=seed, **options))
    runs = pd.concat(tables).groupby("method", sort=False)
    each = runs["average_precision"].agg(lambda own: " ".join(f"{x:.2f}" for x in own))
    print(corpus.name, runs.mean().round(2).assign(each=each).to_string(), sep="\n", flush=True)


def vocabulary(data: Path) -> None:
    for name in CORPORA:
        over_seeds(data / name, list(STATIC), {})


def shortlist(data: Path) -> None:
    """Every method, on few enough words and uses for a language model to read."""
    for name in CORPORA:
        over_seeds(data / name, list(METHODS), {}, candidates=250, max_uses=25)


def ten_donors(data: Path) -> None:
    over_seeds(data / CORPORA[0], ["geomm", "procrustes"], {"rates": [1.0]})


def floor(data: Path) -> None:
    """Ten full replacements among the 100 commonest candidates, as the corpus shrinks."""
    word_vectors.FEWEST_TOKENS = 0
    corpus = open_corpus(str(data / CORPORA[0]))
    sentences = list(corpus.sentences)
    passages = ["\n\n".join(sentences[at : at + 100]) for at in range(0, len(sentences), 100)]
    random.Random(0).shuffle(passages)
    for tokens in (50_000, 100_000, 200_000, 400_000, 800_000):
        count = len(passages) * 2 * tokens // len(corpus.token_type)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / f"{tokens} a period.jsonl"
            path.write_text("\n".join(json.dumps({"text": text}) for text in passages[:count]))
            over_seeds(path, ["geomm"], {"rates": [1.0]}, candidates=100)


def halves(data: Path) -> None:
    """Spearman of the score with log frequency, between random halves of the documents."""
    for name in CORPORA:
        for method in STATIC:
            study = Study(data / name, periods=["1800-1875", "1876-1950"], method=method)
            table = rank_scores(study.shuffled()).dropna(subset="score")
            frequency = np.log(table["uses_a"] + table["uses_b"])
            found = table[["score", "raw"]].corrwith(frequency, method="spearman")
            print(name, method, found.round(2).to_dict(), f"{table['score'].gt(3).mean():.1%} > 3")


def semeval(data: Path) -> None:
    old, new = data / CORPORA[0], data / "english_today.jsonl.gz"
    gold = read_gold(str(old), data / "semeval2020_gold/eng/truth/graded.txt")
    for method in STATIC:
        print(method, evaluate(Study(old, new, method=method), gold).summary, flush=True)


if __name__ == "__main__":
    run_parts(__doc__, [vocabulary, shortlist, ten_donors, floor, halves, semeval])
