"""Sentences as HTML, with their word marked."""

from collections.abc import Sequence
from html import escape
from typing import Any

import pandas as pd

from sc_core.plots.style import period_colours

_MARKERS = "●◆■▲✚✖▼★"


def marked(left: str, word: str, right: str) -> str:
    return f"{escape(left)}<mark>{escape(word)}</mark>{escape(right)}"


def sentences_html(uses: pd.DataFrame, names: Sequence[str]) -> str:
    colours = period_colours(len(names))

    notes = [""] * len(uses)
    if "set aside" in uses:
        pairs = zip(uses["set aside"], uses["part of"], strict=True)
        notes = [
            f" · <b>set aside</b> ({escape(f'{why}: {label}')})" * bool(why) for why, label in pairs
        ]

    def line(use: Any, note: str) -> str:
        when = names[use.period_number] if pd.isna(use.year) else str(use.year)
        return (
            f'<p style="margin-bottom:.5em"><span style="color:{colours[use.period_number]}"'
            f' title="{escape(names[use.period_number])}">{_MARKERS[use.period_number]}</span> '
            f"{marked(use.left, use.word, use.right)}"
            f' <small style="opacity:.65">{escape(when)} · {escape(use.document)}{note}</small></p>'
        )

    return "".join(map(line, uses.itertuples(), notes))
