"""When did each word change?"""

import streamlit as st

from pages.state import url
from pages.state.jobs import result_of
from pages.state.study import chosen_words, whole_corpus
from pages.when_sections.changes import changes_table, heat_map
from pages.when_sections.one_word import one_word
from pages.widgets.downloads import downloads
from pages.widgets.navigation import start_page
from pages.widgets.text import literal, stop_with
from sc_core.methods.baselines import CHANGED
from sc_core.plots.when import waves
from sc_core.ranking.when.dates import caveats, date_changes
from sc_core.report.files import TABLE_KINDS
from sc_core.report.requests import WhenRequest
from sc_core.runtime.errors import UserError

title_row = start_page("When did each word change?")
study, words = whole_corpus(), chosen_words()
dates = result_of("when", (study.key, words), lambda job: date_changes(study, words, job.report))
if dates is None:
    st.stop()
for caveat in caveats(study):
    st.warning(literal(caveat), icon=":material/warning:")
within = title_row.text_input(
    "Changed within",
    placeholder="Changed within, such as 1900-1950",
    label_visibility="collapsed",
    width=280,
    **url.bind("within", url.get("within")),
)
try:
    table = dates.within(within.strip())
except UserError:
    stop_with("Write the years as a range, such as 1900-1950.")
if table.empty:
    stop_with(f"No word changed in {within}." if within else "No word has enough dated uses.")

changed, drawn = int(table["verdict"].eq(CHANGED).sum()), waves(table)
then = f" in {literal(within)}" * bool(within)
most = f" The {len(drawn)} that changed most are drawn." * (changed > len(drawn))
st.write(f"Of {len(dates.table):,} words, {changed:,} changed in meaning{then}.{most}")
if len(drawn):
    left, right = st.columns([3, 2], gap="medium")
    with left:
        heat_map(dates, table)
    with right:
        word = url.one_of(
            "word",
            drawn["word"].tolist() + table.dropna(subset="score")["word"].tolist(),
            drawn["word"].iloc[0],
        )
        one_word(dates, word)
changes_table(table)
downloads(WhenRequest(study, words, within.strip()), "when", () if len(drawn) else TABLE_KINDS)
