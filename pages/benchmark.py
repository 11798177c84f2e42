"""How well does this setting match human judgment?"""

import math
from functools import partial

import streamlit as st

from pages.widgets.catalogue import catalogue_buttons
from pages.widgets.downloads import downloads
from pages.widgets.gold import chosen_table, reading_choices
from pages.widgets.navigation import start_page
from pages.widgets.paper_tables import published_figures, recomputed_tables
from pages.widgets.planted import planted_section
from pages.widgets.text import literal
from pages.widgets.view import current_study, source_stamp, study_key
from pages.widgets.words import word_chart
from pages.widgets.work import result_of
from sc_core.evaluate.gold import gold_tables, read_gold
from sc_core.evaluate.scores import FIGURES, evaluate
from sc_core.plots.ranks import gold_figure
from sc_core.report.files import Exhibit
from sc_core.runtime.storage import digest

start_page("How well does this match human judgment?")
catalogue_buttons()
file = chosen_table()
published_figures()

study = current_study()
planted_section(study)
table_key = digest(study.source, source_stamp(study.source), file)
tables = result_of("gold table", table_key, lambda job: gold_tables(study.source, file))
if tables is None:
    st.stop()
usual = tables[0].clear_column
is_in_doubt = file or not (usual and tables[0].clear_direction(usual))
reading = reading_choices(tables[0]) if is_in_doubt else ("", "")
gold_key = digest(table_key, reading)
found = result_of("gold", gold_key, lambda job: read_gold(study.source, file, *reading))
if found is None:
    st.stop()
gold = found
st.caption(literal(gold.notes[0]))
for note in gold.notes[1:]:
    st.warning(literal(note), icon=":material/warning:")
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
    given = zip(
        ("gold", "gold-column", "gold-direction"), (file and file.name, *reading), strict=True
    )
    options = [f"--{name}={value}" for name, value in given if value]
    downloads(study, exhibit, "benchmark", ["evaluate"], options)
    st.caption("On the dotted line, the two ranks agree. Click a point to see the word's uses.")
recomputed_tables(study, gold, gold_key)
