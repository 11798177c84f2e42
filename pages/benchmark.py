"""How well does this setting match human judgment?"""

import math
from functools import partial

import streamlit as st

from pages.widgets.catalogue import catalogue_buttons
from pages.widgets.downloads import downloads
from pages.widgets.navigation import start_page
from pages.widgets.paper_tables import published_figures, recomputed_tables
from pages.widgets.planted import planted_section
from pages.widgets.text import literal
from pages.widgets.view import current_study, source_stamp, study_key
from pages.widgets.words import word_chart
from pages.widgets.work import result_of
from sc_core.corpus.files import in_memory
from sc_core.evaluate.gold import read_gold
from sc_core.evaluate.scores import FIGURES, evaluate
from sc_core.plots.ranks import gold_figure
from sc_core.report.files import Exhibit
from sc_core.storage import digest

start_page("How well does this match human judgment?")
catalogue_buttons()
with st.expander("Use your own gold table"):
    upload = st.file_uploader("A word and its degree of change on each line")
published_figures()

study = current_study()
planted_section(study)
table = in_memory(upload.name, upload.getvalue()) if upload else None
gold_key = digest(study.source, source_stamp(study.source), upload and upload.getvalue())
found = result_of("gold", gold_key, lambda job: read_gold(study.source, table))
if found is None:
    st.stop()
gold = found
key = study_key(study, "evaluation", gold_key)
evaluation = result_of("evaluation", key, lambda job: evaluate(study, gold, job.report))
if evaluation is None:
    st.stop()

summary = evaluation.summary
shown = [name for name in FIGURES if not math.isnan(summary.get(name, math.nan))]
for column, name in zip(st.columns(len(shown) or 1, border=True), shown, strict=False):
    label, explanation, detail = FIGURES[name]
    column.metric(label, f"{summary[name]:.2f}", help=explanation)
    column.caption(detail.format(**summary))
if summary.get("shuffled_spearman", 0) > max(0.3, summary["spearman"] / 2):
    st.warning(
        "This method does nearly as well with the periods shuffled, when nothing has changed. It "
        "mostly ranks words by how many senses they have. The Methods page sets it beside others.",
        icon=":material/warning:",
    )
unscored = evaluation.table.loc[evaluation.table["score"].isna(), "word"]
if len(unscored):
    st.caption(literal(f"Left out for too few uses: {', '.join(unscored)}."))
word_chart(gold_figure(evaluation.table), key="gold")
with st.container(horizontal=True, vertical_alignment="center"):
    exhibit = Exhibit(evaluation.table, partial(gold_figure, evaluation.table))
    options = [f"--gold={upload.name}"] if upload else []
    downloads(study, exhibit, "benchmark", ["evaluate"], options)
    st.caption("On the dotted line, the two ranks agree. Click a point to see the word's uses.")
recomputed_tables(study, gold, gold_key)
