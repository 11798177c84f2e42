"""The tables of Aida and Bollegala (2023) recomputed, and figures that others have published."""

from typing import NamedTuple

import pandas as pd

from sc_core.evaluate.gold import Gold
from sc_core.evaluate.scores import as_findable
from sc_core.measure.gaussian import COVARIANCES
from sc_core.measure.sibling import METRICS, defined_modes
from sc_core.methods.sibling import Sibling, measure_name
from sc_core.ranking.ablations import ablations
from sc_core.ranking.ranking import ranks
from sc_core.runtime.progress import Progress, silent
from sc_core.study.study import Study

_WHOLE = "SemEval gold, all uses in the SemEval corpora"
PUBLISHED = pd.DataFrame(
    [
        (
            "Sibling distributions, time-adapted BERT",
            "English",
            0.529,
            _WHOLE,
            "Aida and Bollegala 2023",
        ),
        (
            "Sibling distributions, plain BERT, best cell",
            "English",
            0.286,
            _WHOLE,
            "Aida and Bollegala 2023",
        ),
        ("XL-LEXEME", "English", 0.757, _WHOLE, "Cassotti et al. 2023"),
        ("XL-LEXEME", "German", 0.877, _WHOLE, "Cassotti et al. 2023"),
        ("XL-LEXEME", "English", 0.886, "DWUG 2 gold and uses", "Periti and Tahmasebi 2024"),
        ("XL-LEXEME", "German", 0.839, "DWUG 2 gold and uses", "Periti and Tahmasebi 2024"),
    ],
    columns=["Method", "Language", "Published Spearman", "Protocol", "Source"],
)


class PaperTables(NamedTuple):
    # Spearman by metric and layer pooling: Table 2 (diagonal) and Table 3 (full).
    diagonal: pd.DataFrame
    full: pd.DataFrame
    # Table 5: each word's gold rank and its rank under each covariance mode, and their Spearman.
    ablation: pd.DataFrame
    ablation_spearman: "pd.Series[float]"


def paper_tables(study: Study, gold: Gold, progress: Progress = silent) -> PaperTables:
    """Recompute the tables with the study's model and sample, and the paper's other settings."""
    gold = as_findable(gold, study)
    truth = pd.Series(gold.graded)
    paper = {"method": "sibling", "lens": "off", "preset": None, "context": 0, "covariance": "full"}
    studies = {
        layers: study.with_settings(**paper, layers=layers, metric="chebyshev")
        for layers in ("last", "last4")
    }
    words = study.words(gold.graded)
    measures = {
        layers: Sibling().measure_all(each.contrast, words, progress).query("note == ''")
        for layers, each in studies.items()
    }

    def table(mode: str) -> pd.DataFrame:
        metrics = [metric for metric in METRICS if mode in defined_modes(metric, is_compact=False)]
        columns = {measure_name(metric, mode): METRICS[metric].label for metric in metrics}
        cells = {
            layers: found[list(columns)].corrwith(truth, method="spearman")
            for layers, found in measures.items()
        }
        return pd.DataFrame(cells).rename(index=columns)

    ablation = ablations(studies["last"], measures["last"].index, progress)
    ablation["gold_rank"] = ranks(ablation["word"].map(truth))
    agreement = ablation.set_index("word")[list(COVARIANCES)].corrwith(truth, method="spearman")
    return PaperTables(
        table("diagonal"), table("full"), ablation.sort_values("gold_rank"), agreement
    )
