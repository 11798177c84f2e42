"""Whatever is chosen, on however awkward a corpus: a finite result, or one clear sentence."""

import itertools
import random
import warnings

import numpy as np
import pytest

from sc_core import Study, UserError, rank
from sc_core.measure.gaussian import COVARIANCES
from sc_core.measure.projection import PROJECTIONS
from sc_core.measure.sibling import METRICS
from sc_core.report.exhibits import EXHIBITS, WordView
from sc_core.report.html import study_report, word_report
from sc_core.senses.clusters import GRAINS
from sc_core.senses.edits import Edits
from sc_core.study.ablation import word_ablation
from sc_core.study.methods import METHODS
from sc_core.study.verdict import summary

VARIED = [
    f"The cell by the {thing} was {look}."
    for thing in ("river", "door", "bee")
    for look in ("dark", "new", "wide")
]
CORPORA = {
    "one use": (VARIED[:1], VARIED[1:2]),
    "two uses": (VARIED[:2], VARIED[2:4]),
    "identical uses": (VARIED[:1] * 8, VARIED[1:2] * 8),
    "identical vectors": (
        [f"The{' ' * n}{c}ell{'.' * n}" for n in (1,) for c in "cC"],
        ["THE CELL.", "the cell."],
    ),
    "identical corpora": (VARIED, VARIED),
    "no shared words": (VARIED, ["Bread rose.", "Winter came."]),
    "varied": (VARIED[:5], VARIED[5:]),
}


def choices(rng, models):
    """Every method and metric in turn, with the rest at random."""
    siblings = [("sibling", metric) for metric in METRICS]
    for method, metric in [*siblings, *((name, None) for name in METHODS)]:
        yield {
            "method": method,
            "metric": metric,
            "covariance": metric and rng.choice(list(COVARIANCES)),
            **rng.choice(models),
            "min_uses": rng.choice([2, 2, 5]),
            "draws": 20,
        }


def or_one_sentence(work, *arguments, **options):
    try:
        return work(*arguments, **options)
    except UserError as problem:
        assert str(problem).endswith(".") and "\n" not in str(problem) and len(str(problem)) < 250


def assert_finite(table, *columns):
    assert np.isfinite(table.filter(columns).to_numpy(float)).all(), table


@pytest.mark.parametrize("name", CORPORA)
def test_every_combination(name, write_jsonl, tiny_model):
    warnings.simplefilter("error", RuntimeWarning)
    rng = random.Random(name)
    files = [
        write_jsonl(
            ({"text": t, "year": 1900 + 100 * side + n} for n, t in enumerate(texts)),
            f"{side}.jsonl",
        )
        for side, texts in enumerate(CORPORA[name])
    ]
    models = [
        {"model": tiny_model, "layers": layers} for layers in ("last", "last4", "all", "2-3", "9")
    ]
    models += [{"layers": "6-8", "lens": lens, "context": 32} for lens in ("on", "on", "off")]
    projections, scored = itertools.cycle(PROJECTIONS), 0
    for settings in choices(rng, models):
        study = or_one_sentence(Study, *files, language="en", **settings)
        if not study:
            continue
        or_one_sentence(rank, study)
        view = WordView(study, "cell", Edits(), (), rng.choice(list(GRAINS)), next(projections))
        table = or_one_sentence(rank, study, "cell")
        if table is not None and not table["note"][0]:
            scored += 1
            assert_finite(table, "score", "p_value", "low", "high", "shuffled")
            assert "nan" not in summary(table)
            assert all(np.isfinite(p.points).all() for p in word_ablation(study, "cell").values())
        for exhibit in filter(None, (or_one_sentence(make, view) for make in EXHIBITS.values())):
            assert_finite(exhibit.table, "share", "low", "high")
            if exhibit.figure and settings["method"] == "shift":
                assert exhibit.figure().data
        if settings["method"] == "shift" and table is not None:
            or_one_sentence(word_report, view, {})
            assert "cell" in study_report(study, table, lambda _: view, {})  # noqa: B023
    assert bool(scored) == (name not in ("one use", "identical uses", "no shared words"))
