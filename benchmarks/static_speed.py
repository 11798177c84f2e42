"""The static methods' ratios in docs/performance.md. Run it on an otherwise idle machine."""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
from common import command, empty_home, run_parts, seconds, timed_process

from sc_core import Study
from sc_core.runtime.progress import silent
from sc_core.static.geomm import geomm
from sc_core.static.neighbours import unshared_neighbours
from sc_core.static.shared import SharedVectors
from sc_core.static.text import Part, Text

PERIODS = ["1800-1870", "1871-1950"]


def random_pair(words: int) -> SharedVectors:
    """The time of these steps depends on the size alone."""
    a, b = np.random.default_rng(0).standard_normal((2, words, 300), np.float32)
    counts = np.full((words, 2), 200)
    return SharedVectors([""] * words, a, a + b, counts, counts).normalised()


def sizes(data: Path) -> None:
    pair = random_pair(50_000)
    print(f"aligning 50,000 words: {seconds(lambda: geomm(pair.a, pair.b)):.2f} s")
    child = [sys.executable, "-c", "import static_speed as s; s.overlap()"]
    print(f"  peak memory {timed_process(child, cwd=Path(__file__).parent)[1]:.2f} GB")


def overlap() -> None:
    pair = random_pair(20_000)
    print(f"neighbours of 20,000 words: {seconds(lambda: unshared_neighbours(pair)):.1f} s")


def plain_gensim(path: Path) -> float:
    """The seconds of gensim's training alone, on lemmas that are ready in memory."""
    from gensim.models import Word2Vec

    sentences = [line.split() for line in path.read_text("utf-8").split("\n")]
    return seconds(lambda: Word2Vec(sentences, vector_size=300, sg=1, min_count=20, workers=1))


def whole_run(data: Path) -> None:
    corpus = data / "english_1800s.jsonl.gz"
    with empty_home(), tempfile.TemporaryDirectory() as folder:
        index = command("inspect", corpus)[0]
        options = ["--periods", ",".join(PERIODS), "--method", "geomm"]
        ours, again = (command("rank", corpus, *options)[0] for _ in range(2))
        study, files = Study(corpus, periods=PERIODS, method="procrustes"), []
        for number, period in enumerate(study.periods):
            text = Text([Part(period.corpus, period.distinct_sentences)], 1, 0)
            words = np.array(list(text.counts), object)
            lines = (words[b.words[i:j]] for b in text.blocks() for i, j in pairwise(b.edges))
            files.append(Path(folder) / str(number))
            files[-1].write_text("\n".join(map(" ".join, lines)), "utf-8")
        with ProcessPoolExecutor(2) as pool:
            theirs = max(pool.map(plain_gensim, files))
        pair = study.method.aligned(study.contrast, silent)
    print(f"gensim {theirs:.1f} s; the command {ours:.1f} s ({ours / theirs - 1:+.0%})")
    print(f"  with indexing {(ours + index) / theirs - 1:+.0%}; again {again:.1f} s")
    closed = np.median([seconds(lambda: geomm(pair.a, pair.b)) for _ in range(5)])
    descent = seconds(lambda: geomm(pair.a, pair.b, "conjugate-gradient"))
    print(f"{len(pair.a):,} words: closed form {closed:.3f} s, descent {descent:.1f} s")
    print(f"  {descent / closed:.0f}x")


if __name__ == "__main__":
    run_parts(__doc__, [sizes, whole_run])
