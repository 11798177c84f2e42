"""The ratios in docs/performance.md. Run it on an otherwise idle machine."""

import csv
import io
import sys
import time
import zipfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from common import command, empty_home, run_parts, seconds, timed_process
from scipy.spatial import distance

from sc_core import Study, rank
from sc_core.embed import shipped
from sc_core.embed.encoder import Encoder
from sc_core.embed.models import fetch
from sc_core.measure.distances import unit_length
from sc_core.measure.sibling import Siblings

DISTANCES = "braycurtis canberra chebyshev cityblock correlation cosine euclidean".split()  # noqa: SIM905


def plain_seconds_a_use(data: Path) -> float:
    """bert-base as the paper's code runs it, timed on every third word of DWUG EN."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(fetch("bert-base-uncased"))
    model = AutoModel.from_pretrained(fetch("bert-base-uncased"))
    with zipfile.ZipFile(data / "dwug_en.zip") as archive:
        tables = [archive.read(n).decode() for n in sorted(archive.namelist()) if "uses.csv" in n]
    rows = (csv.DictReader(io.StringIO(t), delimiter="\t", quoting=csv.QUOTE_NONE) for t in tables)
    words = [sorted((row["context"] for row in own), key=len) for own in rows]
    start = time.perf_counter()
    for contexts in words[::3]:
        for at in range(0, len(contexts), 16):
            batch = tokenizer(
                contexts[at : at + 16], padding=True, truncation=True, return_tensors="pt"
            )
            with torch.inference_mode():
                torch.stack(model(**batch, output_hidden_states=True).hidden_states[-4:]).mean(0)
    taken = time.perf_counter() - start

    def subwords(some: list[list[str]]) -> int:
        return sum(len(ids) for own in some for ids in tokenizer(own, truncation=True).input_ids)

    return taken * subwords(words) / subwords(words[::3]) / sum(map(len, words))


def encoding(data: Path) -> None:
    dwug, a_use = data / "dwug_en.zip", plain_seconds_a_use(data)
    baseline = a_use * 9107
    print(f"baseline: {1 / a_use:.1f} uses/s, {baseline:.0f} s for DWUG EN", flush=True)
    for name, settings in [("default", {}), ("paper's settings", {"method": "sibling"})]:
        with empty_home():
            study = Study(dwug, **settings)
            Encoder(study.space.source.recipe)
            taken = seconds(lambda study=study: rank(study))
        print(f"{name}, model loaded: {taken:.1f} s, {baseline / taken:.1f}x", flush=True)
    with empty_home():
        taken, _ = command("rank", dwug)
    print(f"default, whole command: {taken:.1f} s, {baseline / taken:.1f}x", flush=True)
    print(f"baseline for 5,000 uses: {a_use * 5000:.0f} s", flush=True)
    with empty_home():
        child = [sys.executable, "-c", "import speed; speed.discover()"]
        print(
            f"  peak memory {timed_process(child, cwd=Path(__file__).parent)[1]:.2f} GB", flush=True
        )


def discover() -> None:
    """The default study as the dashboard runs it, but without the shipped vectors."""
    shipped.FOLDER = Path("absent")
    start, shown = time.perf_counter(), []
    table = rank(
        Study("sotu"),
        on_partial=lambda rows: shown.append((time.perf_counter() - start, len(rows))),
    )
    complete = next(at for at, rows in shown if rows == len(table))
    print(
        f"whole vocabulary, {len(table)} words: {time.perf_counter() - start:.0f} s; "
        f"first rows after {shown[0][0]:.1f} s, every word after {complete:.0f} s"
    )


def fidelity(data: Path) -> None:
    """int8 against fp32, on 25 uses a period."""
    cases = [("dwug_en", "shift", ""), ("dwug_de", "shift", ""), ("dwug_en", "sibling", "")]
    for name, method, model in [*cases, ("dwug_en", "sibling", "distilbert")]:
        fast = Study(data / f"{name}.zip", method=method, model=model, max_uses=25)
        exact = fast.with_settings(precision="fp32")
        a, b = (rank(study).set_index("word")["score"] for study in (fast, exact))
        passages = [p for word in a.index for p in fast.sample(word).uses[0][:3].passages()]
        x, y = (
            unit_length(Encoder(study.space.source.recipe).encode(passages))
            for study in (fast, exact)
        )
        cosine, alike = np.vecdot(x, y).mean(), a.corr(b, "spearman")
        print(
            f"{name} {method} {model}: mean cosine {cosine:.4f}, rank correlation {alike:.4f}",
            flush=True,
        )


def accurate(data: Path) -> None:
    """What the preset costs, and how close its large models stay to fp32."""
    for name in ("dwug_en.zip", "dwug_de.zip"):
        with empty_home():
            fast = Study(data / name, max_uses=10)
            both = fast.with_settings(preset="accurate")
            large = fast.with_settings(model=both.space.source.models[1])
            for study in (fast, large):
                Encoder(study.settings.recipe)
            first, second = (seconds(partial(rank, study)) for study in (fast, both))
            passages = [
                p for word in fast.words() for p in fast.sample(word).uses[0][:1].passages()
            ]
            recipes = (replace(large.settings.recipe, precision=p) for p in ("int8", "fp32"))
            cosine = np.vecdot(
                *(unit_length(Encoder(own).encode(passages)) for own in recipes)
            ).mean()
        print(f"{name}: {(first + second) / first:.1f} times as long; mean cosine {cosine:.4f}")


def metrics(data: Path) -> None:
    study = Study(data / "dwug_en.zip", method="sibling")
    a, b = (study.space.gaussian_vectors([uses]) for uses in study.sample("plane_nn").uses)

    def plainly() -> None:
        rng = np.random.default_rng(0)
        for shape in (lambda c: np.eye(len(c)), lambda c: np.diag(np.diag(c)), lambda c: c):
            x, y = (rng.multivariate_normal(v.mean(0), shape(np.cov(v.T)), 1000) for v in (a, b))
            for name in DISTANCES:
                np.mean([getattr(distance, name)(u, v) for u, v in zip(x, y, strict=True)])

    theirs = np.median([seconds(plainly) for _ in range(5)])
    ours = np.median([seconds(lambda: Siblings(a, b).all_scores(False)) for _ in range(50)])
    print(
        f"all metrics and modes: {ours * 1000:.1f} ms against {theirs:.2f} s, {theirs / ours:.0f}x"
    )


if __name__ == "__main__":
    run_parts(__doc__, [encoding, fidelity, accurate, metrics])
