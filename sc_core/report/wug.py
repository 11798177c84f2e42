"""Uses as Word Usage Graphs, the format that the DURel annotation tool takes."""

import io
import re
import zipfile
from typing import Any

import pandas as pd

_COLUMNS = (
    *("lemma", "pos", "date", "grouping", "identifier", "description", "context"),
    *("indexes_target_token", "indexes_target_sentence"),
)


def to_wug(word: str, uses: pd.DataFrame, about: str) -> bytes:
    """A zip of `data/<word>/uses.csv`, from a table of uses with periods and senses by name."""
    rows = [_COLUMNS, *(_row(word, n, use) for n, use in enumerate(uses.itertuples(), 1))]
    name, file = re.sub(r"[^\w-]+", "_", word), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"data/{name}/uses.csv", "".join("\t".join(row) + "\n" for row in rows))
        # As the archive's comment, so that it is never read as text of the corpus.
        archive.comment = about.encode()[:65_535]
    return file.getvalue()


def _row(word: str, number: int, use: Any) -> tuple[str, ...]:
    context = _cell(use.left + use.word + use.right)
    start = len(context) - len(use.word + use.right)
    date = "" if pd.isna(use.year) else str(use.year)
    described = (word, "", date, use.period, f"{use.document}-{number}", getattr(use, "sense", ""))
    return (
        *map(_cell, described),
        context,
        f"{start}:{start + len(use.word)}",
        f"0:{len(context)}",
    )


def _cell(text: str) -> str:
    """The format has no quoting. A space keeps a spreadsheet from running a cell as a formula."""
    return " " * text.startswith(("=", "+", "-", "@", '"')) + re.sub(r"\s", " ", text)
