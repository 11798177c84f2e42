import random

import pytest

from sc_core.corpus.confounds import find_confounds

FILLERS = ["red", "old", "big", "new", "damp", "odd", "tall", "grey", "warm", "thin", "wide"]
PLAIN = "Some {} {} the house {} {} {} {}."


def texts(pattern, seed, documents=40):
    rng = random.Random(seed)
    lines = [pattern.format(*rng.sample(FILLERS, 6)) for _ in range(40)]
    return ["\n".join(lines[n::documents]) for n in range(documents)]


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (texts(PLAIN, 1), ""),
        (texts(PLAIN.replace("house", "houses"), 1), "form"),
        ([*texts(PLAIN, 1, 1), "A field.", "A wood."], "one document"),
    ],
)
def test_each_confound_is_found_alone(period, later, expected):
    periods = period(*texts(PLAIN, 0)), period(*later)
    assert find_confounds(periods, [each.uses("house") for each in periods]) == expected
