"""The figures in docs/accuracy.md."""

import json
import random
import tempfile
import zipfile
from functools import partial
from pathlib import Path
from statistics import mean

from common import run_parts
from scipy.stats import spearmanr

from sc_core import Study
from sc_core.corpus.builtin import BUILTIN
from sc_core.evaluate.gold import Gold, read_gold
from sc_core.evaluate.scores import evaluate
from sc_core.ranking.ranking import rank_scores

SETS = {"dwug_en.zip": "eng", "dwug_de.zip": "ger"}
CONTROLS = "water,river,winter,week,daughter,brother"
# More plain words, picked after the score was settled.
FRESH_CONTROLS = (
    "sky,rain,bread,sister,uncle,horse,island,mountain,"
    "milk,ocean,kitchen,evening,snow,flower,wife,ship"
)
SEEDS = range(5)


def gold_of(data: Path, name: str) -> Gold:
    return read_gold(str(data / name), data / "semeval2020_gold" / SETS[name] / "truth/graded.txt")


def agreement(study: Study, gold: Gold) -> float:
    table = rank_scores(study, gold.graded).dropna(subset="score")
    return float(spearmanr(table["score"], table["word"].map(gold.graded)).statistic)


def gold(data: Path, preset: str = "fast") -> None:
    study = partial(Study, preset=preset)
    for name in SETS:
        own = gold_of(data, name)
        print(name, evaluate(study(data / name), own).summary, flush=True)
        shuffled = [agreement(study(data / name, seed=seed).shuffled(), own) for seed in SEEDS]
        print("  shuffled, seeds 0-4:", [round(x, 2) for x in shuffled], f"{mean(shuffled):.3f}")
        for uses in (10, 25, 100):
            runs = [agreement(study(data / name, max_uses=uses, seed=seed), own) for seed in SEEDS]
            print(f"  {uses} uses: {mean(runs):.3f} ({min(runs):.2f} to {max(runs):.2f})")
        print(
            f"  10 against 100 uses: {mean(unequal(data, name, own, s, preset) for s in SEEDS):.3f}"
        )


def unequal(data: Path, name: str, gold: Gold, seed: int, preset: str) -> float:
    """Thin one period of a copy of the data set to ten uses a word, each period in turn."""

    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(data / name) as archive:
        for number, member in enumerate(m for m in archive.namelist() if m.endswith("uses.csv")):
            header, *rows = archive.read(member).decode().strip().split("\n")
            random.Random(seed).shuffle(rows)
            thinned = [row for row in rows if row.split("\t")[3] == str(1 + seed % 2)]
            kept = [row for row in rows if row not in thinned[10:]]
            (Path(folder) / str(number)).mkdir()
            (Path(folder) / str(number) / "uses.csv").write_text(
                "\n".join([header, *kept]), "utf-8"
            )
        return agreement(Study(folder, seed=seed, preset=preset), gold)


def both_kinds(data: Path, preset: str = "fast") -> None:
    study = Study(data / "english_1800s.jsonl.gz", data / "english_today.jsonl.gz", preset=preset)
    table = rank_scores(study, f"gay,cell,{CONTROLS},{FRESH_CONTROLS}")
    print(table[["word", "score", "verdict", "pos", "kind", "detail"]].round(2).to_string())


def halves(data: Path) -> None:
    """Nothing changed between two random halves of the State of the Union's documents."""
    documents = list(BUILTIN["sotu"].read())
    for seed in range(3):
        random.Random(seed).shuffle(documents)
        records = ({"text": d.text, "group": n % 2} for n, d in enumerate(documents))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "halves.jsonl"
            path.write_text("\n".join(map(json.dumps, records)))
            study = Study(path)
            table = rank_scores(
                study, random.Random(0).sample(rank_scores(Study("sotu"))["word"].tolist(), 400)
            )
        table = table.dropna(subset="score")
        p, q = ((table[column] < 0.05).mean() for column in ("p_value", "q_value"))
        print(
            f"split {seed}: {len(table)} words, p < 0.05 for {p:.1%}, q < 0.05 for {q:.1%}",
            flush=True,
        )


def sibling(data: Path) -> None:
    own = gold_of(data, "dwug_en.zip")._replace(judgments={})
    print(evaluate(Study(data / "dwug_en.zip", method="sibling"), own).summary)


def accurate(data: Path) -> None:
    gold(data, "accurate")
    both_kinds(data, "accurate")


def mixture(data: Path) -> None:
    for name in SETS:
        found = evaluate(Study(data / name, method="mixture"), gold_of(data, name))
        named = found.table[found.table["word"].isin(["plane_nn", "graft_nn"])]
        print(name, found.summary, named[["word", "rank"]].to_numpy().tolist())


if __name__ == "__main__":
    run_parts(__doc__, [gold, both_kinds, halves, sibling, mixture, accurate])
