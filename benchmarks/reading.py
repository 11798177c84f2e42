"""Prints the sentences behind rankings of raw text, for the precision in docs/accuracy.md."""

from pathlib import Path

import pandas as pd
from common import run_parts

from sc_core import Study, rank
from sc_core.corpus.classes import WordClass
from sc_core.runtime.progress import silent

USES = 8
WIDTH = 42


def show(study: Study, rows: pd.DataFrame) -> None:
    """Print the first of the very uses that each word was scored on."""
    for row in rows.itertuples():
        print(f"### {row.rank} {row.word} {row.pos} {row.score:.2f} {row.verdict}")
        for found in study.contrast.sorter(study.sample(row.word), silent).sorted:
            parts = (
                p.parts() for p in found.uses[found.plain(WordClass[row.pos])[:USES]].passages()
            )
            print(
                "-",
                " | ".join(
                    f"{left[-WIDTH:]}*{word}*{right[:WIDTH]}" for left, word, right in parts
                ),
            )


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


if __name__ == "__main__":
    run_parts(__doc__, [top, changed, english_pair, german_novels])
