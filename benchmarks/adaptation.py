"""The contextual rows of Aida and Bollegala's Table 4, on DWUG EN's uses. About half an hour."""

from pathlib import Path

import numpy as np
import pandas as pd
from accuracy import gold_of
from common import run_parts, seconds

from sc_core import Study
from sc_core.embed.adapted import find_adapted
from sc_core.measure.distances import unit_length
from sc_core.methods.sibling import Sibling
from sc_core.study.adaptation import Plan, adapt, estimate

ROWS = {"cosine mean-only": "cosine of means", "apd full": "APD", "chebyshev full": "sibling"}
MODELS = {
    "dwug-masking": ("masking", False),
    "dwug-both": ("both", False),
    "dwug-attention": ("attention", False),
    "dwug-masking-shuffled": ("masking", True),
}


def table_4(data: Path) -> None:
    """Adapted models are kept, so a second run only scores."""
    plain = Study(data / "dwug_en.zip", method="sibling", layers="last")
    truth = pd.Series(gold_of(data, "dwug_en.zip").graded)

    def score(study: Study) -> None:
        measures = Sibling().measure_all(study.contrast, list(truth.index))
        found = measures[list(ROWS)].corrwith(truth, method="spearman").rename(ROWS)
        print(study.settings.model, found.round(3).to_dict(), flush=True)

    score(plain)
    for name, (variant, shuffled) in MODELS.items():
        study, plan = plain.shuffled() if shuffled else plain, Plan(variant)
        if not find_adapted(name):
            expected = estimate(study, plan)
            taken = seconds(lambda: adapt(study, plan, name))  # noqa: B023
            print(f"{name}: estimated {expected:.0f} s, took {taken:.0f} s")
        adapted = find_adapted(name)
        first, last = adapted.loss_range
        print(f"  loss {first:.2f} to {last:.2f}, period accuracy {adapted.period_accuracy:.2f}")
        fast = plain.with_settings(model=name)
        score(fast)
        uses = [side[:3] for word in truth.index for side in fast.sample(word).uses]
        exact = fast.with_settings(precision="fp32")
        cosines = np.vecdot(
            *(unit_length(each.space.source.vectors(*uses)) for each in (fast, exact))
        )
        print(f"  int8 against fp32: cosine {cosines.mean():.4f}", flush=True)


if __name__ == "__main__":
    run_parts(__doc__, [table_4])
