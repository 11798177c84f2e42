"""How well does this setting match human judgment?"""

import math

import streamlit as st

from pages.benchmark_sections.catalogue import catalogue_buttons
from pages.benchmark_sections.gold import chosen_table, reading_choices
from pages.benchmark_sections.paper_tables import published_figures, recomputed_tables
from pages.benchmark_sections.planted import planted_section
from pages.state.jobs import result_of
from pages.state.study import current_study, source_stamp
from pages.widgets.downloads import downloads
from pages.widgets.navigation import start_page
from pages.widgets.pair import two_periods
from pages.widgets.text import literal
from pages.widgets.words import word_chart
from sc_core.evaluate.gold import gold_tables, read_gold
from sc_core.evaluate.scores import MEASURES, evaluate
from sc_core.plots.ranks import gold_figure
from sc_core.report.requests import EvaluateRequest
from sc_core.runtime.storage import digest

start_page("How well does this match human judgment?")
catalogue_buttons()
file = chosen_table()
published_figures()

study = two_periods(current_study())
source = study.sources[0].path
planted_section(study)
table_key = digest(source, source_stamp(source), file)
tables = result_of("gold table", table_key, lambda job: gold_tables(source, file))
if tables is None:
    st.stop()
usual = tables[0].clear_column
is_in_doubt = file or not (usual and tables[0].clear_direction(usual))
reading = reading_choices(tables[0]) if is_in_doubt else ("", "")
gold_key = digest(table_key, reading)
found = result_of("gold", gold_key, lambda job: read_gold(source, file, *reading))
if found is None:
    st.stop()
gold = found
st.caption(literal(gold.notes[0]))
for note in gold.notes[1:]:
    st.warning(literal(note), icon=":material/warning:")
key = (study.key, gold_key)
evaluation = result_of("evaluation", key, lambda job: evaluate(study, gold, job.report))
if evaluation is None:
    st.stop()

summary = evaluation.summary
shown = [name for name in MEASURES if not math.isnan(summary.get(name, math.nan))]
for column, name in zip(st.columns(len(shown) or 1, border=True), shown, strict=False):
    label, explanation, detail = MEASURES[name]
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
    downloads(EvaluateRequest(study, file, *reading), "benchmark")
    st.caption("On the dotted line, the two ranks agree. Click a point to see the word's uses.")
recomputed_tables(study, gold, gold_key)
