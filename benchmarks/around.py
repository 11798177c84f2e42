"""How long dates, arrivals, collocates and rivals take."""

import gzip
import json
import re
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
from common import command, empty_home, run_parts, seconds

from sc_core import RivalChoice, Study, analyse, arrivals
from sc_core.embed.cache import VectorCache


def when(data: Path) -> None:
    """From an empty cache, against a ranking of the same documents."""
    with empty_home():
        ranking, _ = command("rank", "sotu", "--periods", "1913-1929,1930-1945", "--format", "json")
    with empty_home():
        dating, memory = command("when", "sotu", "--where", "year=1913-1945")
    print(f"when: {dating:.0f} s, {memory:.1f} GB; {dating / ranking:.2f} times a ranking's time")


def counting(data: Path) -> None:
    """On the English pair's ten million tokens, against counting them in plain Python."""
    pair = [data / "english_1800s.jsonl.gz", data / "english_today.jsonl.gz"]
    texts = [
        json.loads(line)["text"]
        for path in pair
        for line in gzip.decompress(path.read_bytes()).splitlines()
    ]
    plain = seconds(lambda: Counter(w for text in texts for w in re.findall(r"\w+", text.lower())))
    study = Study(*pair)
    analysis = analyse(study, "that")
    timed = {
        "arrivals": seconds(lambda: arrivals(study)),
        "arrivals, as a whole command": command("arrivals", *pair, "--format", "csv")[0],
        "collocates": seconds(lambda: analysis.collocates().table),
    }
    print(f"a plain count: {plain:.1f} s; uses: {list(map(len, analysis.collocates().uses))}")
    for name, taken in timed.items():
        print(f"{name}: {taken:.2f} s, {taken / plain:.2f} times that")


def rivals(data: Path) -> None:
    """With the uses read and a million more stored, against the senses of the same word."""
    rng, words = np.random.default_rng(0), ("afford", "question")
    with empty_home() as home:
        for word in words:
            print(f"{word}, first time: {seconds(analyse(Study('sotu'), word).rivals):.0f} s")
        cache = VectorCache(Study("sotu").space.source.key)
        cache.put(rng.integers(2**63, size=10**6, dtype=np.uint64), np.zeros((10**6, 128), "f4"))
        print(f"largest store: {max(f.stat().st_size for f in home.rglob('*.sqlite')) >> 20} MB")
        for word in words:
            analysis = analyse(Study("sotu"), word, projection="pca")
            senses = seconds(analysis.story)
            first, again = (
                seconds(partial(analysis.rivals, RivalChoice(strike=w))) for w in ("", "give")
            )
            print(f"{word}: senses {senses:.2f} s, rivals {first:.2f} s, one struck {again:.2f} s")


if __name__ == "__main__":
    run_parts(__doc__, [when, counting, rivals])
