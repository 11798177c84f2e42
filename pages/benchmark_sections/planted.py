"""The planted-change benchmark, for a corpus that has no human judgments."""

import pandas as pd
import streamlit as st
from streamlit import column_config as column

from pages.state.jobs import result_of
from sc_core.evaluate.planted import RATES, TOP, plant, recovery
from sc_core.runtime.jobs import Job
from sc_core.study.study import Study

# For a language model, which must read each candidate's uses.
_CANDIDATES = 250


def planted_section(study: Study) -> None:
    with st.expander("Test this method on changes planted in your corpus"):
        st.caption(
            f"The corpus is split into random halves. In one, {TOP} words each take over some of "
            "another word's uses. A good method puts them at the top. This takes a few minutes."
        )
        if st.toggle("Plant changes"):
            _result(study)


def _result(study: Study) -> None:
    settings = study.settings

    def work(job: Job[pd.DataFrame]) -> pd.DataFrame:
        with plant(
            study.sources[0], settings.seed, progress=job.report, where=study.where
        ) as planted:
            candidates = _CANDIDATES if study.method.reads_uses else None
            return recovery(
                planted, [settings.method], candidates, job.report, **study.chosen.chosen()
            )

    table = result_of("planted", study.key, work)
    if table is None:
        return
    columns = {
        "method": column.TextColumn("Method"),
        "words": column.NumberColumn("Words ranked"),
        f"precision_at_{TOP}": column.NumberColumn(f"Planted, of top {TOP}", format="percent"),
        "average_precision": column.NumberColumn(
            "Average precision",
            format="%.2f",
            help="1 if all planted words come before all others.",
        ),
    }
    for percent in (round(100 * rate) for rate in RATES):
        help = f"Of the words that took over {percent}% of another's uses, those in the top {TOP}."
        columns[f"found_at_{percent}"] = column.NumberColumn(
            f"At {percent}%", format="percent", help=help
        )
    labels = [study.method.label, "Frequency alone"]
    st.dataframe(table.assign(method=labels), column_config=columns, hide_index=True)
