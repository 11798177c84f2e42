"""One word's change, with the sentences that show it."""

import streamlit as st

from pages.state import url
from pages.widgets.navigation import go_to
from pages.widgets.text import literal
from pages.widgets.uses import uses_box
from sc_core.ranking.when.dates import Dates, told


def one_word(dates: Dates, word: str) -> None:
    row, calendar = dates.table[dates.table["word"] == word].iloc[0], dates.calendar
    first, last = map(calendar.year, calendar.limits)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(literal(word), anchor=False, width="stretch")
        help = "Compares the years before this change with those from it on."
        if first < row["year"] <= last and st.button(f"Open it at {row['year']}", help=help):
            periods = f"{first}-{row['year'] - 1},{row['year']}-{last}"
            go_to("word", word=word, periods=periods, by="years", against=None, pair=None, at=None)
    st.write(literal(told(row)))
    if (at := url.get("at")) in calendar.span_names:
        uses = dates.uses_in(word, calendar.span_names.index(at))
        uses_box([(0, uses)], [at], "when-uses", height=380)
    st.markdown("**Typical uses before and after**")
    uses_box(
        list(enumerate(dates.examples(word))), ["before", "after"], "when-examples", counted=False
    )
