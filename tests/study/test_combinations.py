"""Which choices must give a result on which awkward corpus. All others get one clear sentence."""

import itertools
import random
import warnings
from typing import NamedTuple

import numpy as np
import pytest

from sc_core import Study, UserError, analyse, rank
from sc_core.measure.projection import PROJECTIONS
from sc_core.measure.sibling import METRICS
from sc_core.methods import METHODS
from sc_core.plots.word import FIGURES
from sc_core.ranking.ranking import summary
from sc_core.report.word_requests import StudyReportRequest, WordReportRequest
from sc_core.senses.clusters import GRAINS

VARIED = [
    f"The cell by the {thing} was {look}."
    for thing in ("river", "door", "bee")
    for look in ("dark", "new", "wide")
]
USES = ["period", "year", "document", "left", "word", "right"]
TIMELINE = ["period", "uses", "per_million", "distance", "chance"]
COLUMNS = {
    "concordance": USES,
    "senses": ["sense", "period", "uses", "share", "low", "high", "status"],
    "uses": [*USES, "sense"],
    "cloud": USES,
    **dict.fromkeys(("timeline", "frequency", "distance"), TIMELINE),
    "heat-map": ["period"],
    "neighbours": [],
}
ONE_PERIOD = ("concordance", "senses", "uses", "timeline", "frequency", "distance", "heat-map")
# These corpora are all too small for word vectors.
BOTH_PERIODS = tuple(view for view in COLUMNS if view != "neighbours")
NUMBERS = {
    "shift": ["score", "p_value", "q_value", "low", "high", "chance"],
    "mixture": ["score", "p_value", "q_value", "low", "high", "chance"],
    "sibling": ["score", "shuffled"],
}


class Case(NamedTuple):
    old: list[str]
    new: list[str]
    # Those that must give a result when a period needs two distinct uses.
    views: tuple[str, ...]


CASES = {
    "one use": Case(VARIED[:1], VARIED[1:2], ("concordance",)),
    "two uses": Case(VARIED[:2], VARIED[2:4], BOTH_PERIODS),
    "identical uses": Case(VARIED[:1] * 8, VARIED[1:2] * 8, ("concordance",)),
    "identical vectors": Case(["The cell.", "The Cell."], ["THE CELL.", "the cell."], BOTH_PERIODS),
    "identical corpora": Case(VARIED, VARIED, BOTH_PERIODS),
    "no shared words": Case(VARIED, ["Bread rose.", "Winter came."], ONE_PERIOD),
    "varied": Case(VARIED[:5], VARIED[5:], BOTH_PERIODS),
}


def choices(rng, models):
    """Every method and metric in turn, with the rest at random."""
    for metric in METRICS:
        # APD needs the real uses, and the others all take a diagonal.
        covariance = "full" if metric == "apd" else rng.choice(["diagonal", None])
        yield {"metric": metric, "covariance": covariance, **rng.choice(models)}
    for method in METHODS:
        yield {"method": method, **rng.choice(models)}


def assert_refused(work, *arguments):
    with pytest.raises(UserError, match=r"^[^\n]{10,250}\.$"):
        work(*arguments)


def assert_finite(table, columns):
    assert np.isfinite(table[columns].to_numpy(float)).all(), table


@pytest.mark.parametrize("name", CASES)
def test_every_combination(name, write_jsonl, tiny_model, tmp_path):
    warnings.simplefilter("error", RuntimeWarning)
    rng, case, projections = random.Random(name), CASES[name], itertools.cycle(PROJECTIONS)
    files = [
        write_jsonl(({"text": text, "year": year} for text in texts), f"{year}.jsonl")
        for year, texts in ((1900, case.old), (2000, case.new))
    ]
    models = [{"model": tiny_model, "layers": each} for each in ("last", "last4", "all", "2-3")]
    models += [{"layers": "6-8", "lens": lens, "context": 32} for lens in ("on", "on", "off")]
    for settings in choices(rng, models):
        study = Study(*files, language="en", min_uses=2, draws=20, **settings)
        word = analyse(study, "cell", rng.choice(list(GRAINS)), next(projections))
        numbers = NUMBERS.get(study.settings.method)
        if numbers is None:
            assert_refused(rank, study, "cell")
        elif "cloud" in case.views:
            assert_finite(table := rank(study, "cell"), numbers)
            assert "nan" not in summary(study, table)
            assert all(np.isfinite(each.points).all() for each in word.ablations().values())
        else:
            assert rank(study, "cell")["note"][0].startswith("Too few uses")
        for view, columns in COLUMNS.items():
            if view not in case.views:
                assert_refused(word.table, view)
                continue
            table = word.table(view)
            # Vectors that are all zero fit no sense, so no use is clear and there are no shares.
            is_blank = view in ("senses", "timeline") and not word.story().uses.vectors.any()
            assert (len(table) or is_blank) and list(table)[: len(columns)] == columns
            assert_finite(table, [name for name in ("share", "low", "high") if name in columns])
            if view in FIGURES and study.settings.method == "shift" and not is_blank:
                assert FIGURES[view](word).data
        if study.settings.method == "shift":
            reports = WordReportRequest(study, word), StudyReportRequest(study, tmp_path, ("cell",))
            for report in reports:
                text = "".join(block.content for block in report.exhibit().blocks)
                assert "cell" in text and ("<mark>" in text or "cloud" not in case.views)


def test_layers_that_the_model_lacks_are_refused(tiny_model):
    assert_refused(rank, Study("tutorial", model=tiny_model, layers="9"), "cell")
