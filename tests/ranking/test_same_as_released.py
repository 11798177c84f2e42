"""Rankings equal those of version 0.1.0. Save them anew only when a score is meant to change."""

from pathlib import Path

import pandas as pd
import pytest

from sc_core import Study, rank

RELEASED = pd.read_csv(Path(__file__).with_name("released_rankings.csv"), keep_default_na=False)
STUDIES = {
    # The file has every twentieth word of this one.
    "sotu": lambda: Study("sotu"),
    "tutorial shift": lambda: Study("tutorial"),
    "tutorial sibling": lambda: Study("tutorial", method="sibling"),
    "tutorial mixture": lambda: Study("tutorial", method="mixture"),
    "three": lambda: Study("tutorial", periods=["1820-1859", "1860-1899", "1995-2024"]),
    "shuffled": lambda: Study("tutorial").shuffled(),
}


@pytest.mark.parametrize("name", STUDIES)
def test_the_ranking_is_as_released(name):
    expected = RELEASED[RELEASED["study"] == name]
    table = rank(STUDIES[name]())[:: 20 if name == "sotu" else 1]
    # Processors round 8-bit products a little differently.
    assert table["score"].tolist() == pytest.approx(expected["score"].tolist(), abs=0.003)
    for column in {"word", "verdict", "pair", "flags"}.intersection(table):
        assert table[column].tolist() == expected[column].tolist()
