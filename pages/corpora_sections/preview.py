"""What was understood of a corpus's files."""

import pandas as pd
import streamlit as st

from pages.widgets.text import literal
from sc_core.corpus.index import Corpus
from sc_core.corpus.overview import Overview, Part, overview
from sc_core.corpus.period import whole

_ROWS_IN_VIEW, _TALLEST_TABLE = 8, 320


def preview(name: str, corpus: Corpus) -> None:
    seen, report = overview(whole(corpus, "the corpus")), corpus.report
    with st.container(horizontal=True, border=True):
        st.metric("Documents", f"{len(corpus.documents):,}")
        st.metric("Words", f"{len(corpus.token_type):,}")
        st.metric("Years", "{}–{}".format(*corpus.years) if corpus.years else "None")
        st.metric("Undated", f"{seen.undated:,}")
        st.metric("Empty", f"{report.empty_count:,}", help="Documents with no words are left out.")
        st.metric("Language", literal(corpus.language))
    if report.formats:
        files = (f"{kind} ({n:,} file{'s' * (n > 1)})" for kind, n in report.formats.items())
        st.caption(literal(f"Read as {', '.join(files)}."))
    for doubt in report.doubts:
        st.warning(literal(doubt), icon=":material/warning:")
    left, right = st.columns(2, gap="large")
    with left:
        _by_decade(corpus, seen)
    with right:
        _by_group(name, seen)
    st.subheader("Sentences, as the model reads them", anchor=False)
    for sentence in seen.sentences:
        place = f"{sentence.document} · {sentence.year or 'undated'}"
        st.markdown(f"{literal(sentence.text)} :gray[:small[{literal(place)}]]")
    if report.skipped:
        st.subheader(f"What was skipped, and why ({report.skipped_count:,})", anchor=False)
        places, reasons = zip(*report.skipped, strict=True)
        with st.container(key="skipped"):
            st.dataframe({"Where": places, "Why": reasons}, height="auto")


def _by_decade(corpus: Corpus, seen: Overview) -> None:
    st.subheader("By decade", anchor=False)
    if corpus.years:
        st.caption(literal(f"The dates come from {seen.dates_from}."))
        _sizes("Decade", seen.decades)
    else:
        st.caption("No document has a date, so the corpus cannot be split by years.")
    if choices := seen.date_choices:
        listed = "; ".join(f"{name} ({value})" for name, value in choices.items())
        st.caption(f"**Date from** can be set to: {literal(listed)}.")


def _by_group(name: str, seen: Overview) -> None:
    st.subheader("By group", anchor=False)
    if not seen.groupings:
        st.caption("No column, folder or file name sorts the documents into groups.")
        return
    by_column = {grouping.column: grouping for grouping in seen.groupings}
    about, table = st.container(), st.container()
    column = st.selectbox("Column shown", list(by_column), key=f"{name}-shown-group")
    about.caption(literal(f"The column {column} comes from {by_column[column].origin}."))
    with table:
        _sizes("Group", by_column[column].parts)


def _sizes(heading: str, parts: list[Part]) -> None:
    most = max(part.words for part in parts)
    st.dataframe(
        pd.DataFrame(parts, columns=[heading, "Documents", "Words"]),
        hide_index=True,
        height="auto" if len(parts) <= _ROWS_IN_VIEW else _TALLEST_TABLE,
        column_config={
            "Documents": st.column_config.NumberColumn(format="localized"),
            "Words": st.column_config.ProgressColumn(format="localized", max_value=most),
        },
    )
