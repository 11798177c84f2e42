"""With all uses, scores are those of version 0.1.0."""

from pathlib import Path

import pandas as pd
import pytest

from sc_core import Study, rank

RELEASED = pd.read_csv(Path(__file__).with_name("released_rankings.csv"), keep_default_na=False)
STUDIES = {
    "tutorial shift": lambda: Study("tutorial", uses="all"),
    "tutorial sibling": lambda: Study("tutorial", method="sibling"),
    "tutorial mixture": lambda: Study("tutorial", method="mixture", uses="all"),
    "three": lambda: Study("tutorial", periods=["1820-1859", "1860-1899", "1995-2024"], uses="all"),
    "shuffled": lambda: Study("tutorial", uses="all").shuffled(),
}


@pytest.mark.parametrize("name", STUDIES)
def test_the_ranking_is_as_released(name):
    expected, table = RELEASED[RELEASED["study"] == name], rank(STUDIES[name]())
    # Processors round 8-bit products differently, and the list of function words moves the centre.
    assert table["score"].tolist() == pytest.approx(expected["score"].tolist(), abs=0.007)
    for column in {"word", "pair"}.intersection(table):
        assert table[column].tolist() == expected[column].tolist()
