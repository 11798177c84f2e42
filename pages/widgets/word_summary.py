"""A word's counts, score and verdict in a few lines."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.widgets.ranking import INTERVAL_HELP, Q_HELP, RAW_HELP, SHUFFLED_HELP
from pages.widgets.text import literal
from pages.widgets.view import all_periods, finished_ranking, study_key
from pages.widgets.work import result_of
from sc_core.corpus.confounds import CONFOUNDS
from sc_core.study.ranking import rank
from sc_core.study.study import Study
from sc_core.study.verdict import VERDICTS


def word_columns(study: Study, words: dict[str, str]) -> list[tuple[DeltaGenerator, str, str]]:
    """For each slot and its word, a column with that word's heading."""
    columns = st.columns(len(words), border=True)
    for column, word in zip(columns, words.values(), strict=True):
        counts = zip(study.sample(word).counts, study.names, strict=True)
        with column.container(horizontal=True, vertical_alignment="bottom"):
            st.subheader(literal(word), anchor=False, width="content")
            st.caption(literal(" and ".join(f"{n:,} uses in {name}" for n, name in counts)))
    return list(zip(columns, words, words.values(), strict=True))


def word_summary(study: Study, word: str, slot: str) -> None:
    ranking = None if all_periods() else finished_ranking(study)
    is_ranked = ranking is not None and word in ranking["word"].to_numpy()
    if not is_ranked:
        key = study_key(study, "alone", word)
        ranking = result_of(f"alone-{slot}", key, lambda job: rank(study, [word], job.report))
    if ranking is None:
        return
    row = ranking.set_index("word").loc[word]
    if pd.isna(row["score"]):
        st.caption(literal(row["note"]))
        return
    place = f"rank {row['rank']} of {ranking['score'].count():,} · " if is_ranked else ""
    if "verdict" in row:
        sureness = f"q = {row.q_value:.1g}" if is_ranked else f"p = {row.p_value:.1g}"
        st.markdown(
            f"**{row.verdict}** · {place}score {row.score:.2f} "
            f"({row.low:.2f} to {row.high:.2f}) · {sureness}",
            help=f"{VERDICTS[row.verdict].capitalize()}.\n\n{INTERVAL_HELP}\n\nq: {Q_HELP}",
        )
    elif "raw" in row:
        st.markdown(f"{place}score **{row.score:.2f}** · raw distance {row.raw:.3g}", help=RAW_HELP)
    elif "shuffled" in row:
        st.markdown(
            f"{place}score **{row.score:.4g}** · shuffled {row.shuffled:.4g}", help=SHUFFLED_HELP
        )
    else:
        st.markdown(f"{place}score **{row.score:.4g}**")
    for flag in filter(None, row["flags"].split(", ")):
        st.caption(f":material/flag: Take care: {CONFOUNDS[flag].help}.")
