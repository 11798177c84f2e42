"""Prints the sentences behind rankings of raw text, for the precision in docs/accuracy.md."""

from pathlib import Path

import numpy as np
import pandas as pd
from common import run_parts

from sc_core import Study, WholeCorpus, rank, when
from sc_core.corpus.classes import WordClass
from sc_core.corpus.uses import Uses
from sc_core.ranking.when.histories import Histories
from sc_core.runtime.progress import silent

USES = 8
WIDTH = 42


def lines(uses: Uses) -> str:
    parts = (passage.parts() for passage in uses.passages())
    return " | ".join(f"{left[-WIDTH:]}*{word}*{right[:WIDTH]}" for left, word, right in parts)


def show(study: Study, rows: pd.DataFrame) -> None:
    """Print the first of the very uses that each word was scored on."""
    for row in rows.itertuples():
        print(f"### {row.rank} {row.word} {row.pos} {row.score:.2f} {row.verdict}")
        for found in study.contrast.sorter(study.sample(row.word), silent).sorted:
            print("-", lines(found.uses[found.plain(WordClass[row.pos])[:USES]]))


def top(data: Path) -> None:
    study = Study("sotu")
    show(study, rank(study)[:40])


def changed(data: Path) -> None:
    study = Study("sotu")
    show(study, rank(study)[40:].query("verdict == 'Changed'").sample(30, random_state=0))


def english_pair(data: Path) -> None:
    """Only the 150 leaders on ten uses a period are read in full, which saves an hour."""
    study = Study(data / "english_1800s.jsonl.gz", data / "english_today.jsonl.gz")
    leaders = rank(study.with_settings(max_uses=10))["word"][:150]
    show(study, rank(study, leaders)[:20])


def german_novels(data: Path) -> None:
    study = Study(data / "german_novels.jsonl.gz", periods=["1840-1879", "1880-1920"])
    show(study, rank(study)[:20])


def dates(data: Path) -> None:
    """Evenly spaced uses from before each date and from after it."""
    study = WholeCorpus("sotu")
    histories, changed = Histories(study), when(study).query("verdict == 'Changed'")
    for row in changed.sample(30, random_state=0).itertuples():
        print(f"### {row.Index + 1} {row.word} {row.pos} {row.date} ({row.interval}) {row.shape}")
        by_class = histories.of(row.word, histories.sample(row.word), silent)
        history = next(each for each in by_class if each.word_class == WordClass[row.pos])
        order = history.times.argsort()
        for side in np.split(order, [np.searchsorted(history.times[order], row.year)]):
            rows = side[np.unique(np.linspace(0, len(side) - 1, USES).astype(int))]
            print("-", history.times[rows].astype(int), lines(history.uses[rows]))


if __name__ == "__main__":
    run_parts(__doc__, [top, changed, english_pair, german_novels, dates])
