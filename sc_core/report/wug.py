"""Uses as Word Usage Graphs, the format that the DURel annotation tool takes."""

import io
import re
import zipfile
from collections import Counter
from typing import Any

import pandas as pd

from sc_core.runtime.storage import digest
from sc_core.word.uses import SENSE_COLUMNS

_COLUMNS = (
    *("lemma", "pos", "date", "grouping", "identifier", "description", "context"),
    *("indexes_target_token", "indexes_target_sentence"),
)
_OF_A_USE = ["period", "year", "document", "left", "word", "right", "sense"]
# The tool respells these on upload without moving the offsets, so they are respelled first.
_RESPELLED = {
    **{f"{vowel}\u0364": umlaut for vowel, umlaut in zip("aouAOU", "äöüÄÖÜ", strict=True)},
    **{"m\u0303": "mm", "æ": "ae", "Æ": "Ae"},
}
_OLD_SPELLING = re.compile("|".join(_RESPELLED))


def to_wug(word: str, uses: pd.DataFrame, about: str) -> bytes:
    """Zip `data/<word>/uses.csv`, from a table of uses with periods and senses by name.

    The documents' metadata follows the nine columns that the format asks for.
    """
    metadata = uses.drop(columns=[*_OF_A_USE, *SENSE_COLUMNS], errors="ignore")
    names = (f"document {name}" if name in _COLUMNS else name for name in metadata)
    rows: list[tuple[str, ...]] = [(*_COLUMNS, *map(_cell, names))]
    seen: Counter[str] = Counter()
    for use, about_document in zip(
        uses.filter(_OF_A_USE).itertuples(), metadata.to_numpy(), strict=True
    ):
        # The same in every export, and unlike any other word's.
        name = f"{use.document}-{digest(word, use.period, use.left, use.word, use.right)[:12]}"
        seen[name] += 1
        rows.append(
            _row(word, name + f"-{seen[name]}" * (seen[name] > 1), use)
            + tuple(map(_cell, about_document))
        )
    folder, file = re.sub(r"[^\w-]+", "_", word), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"data/{folder}/uses.csv", "".join("\t".join(row) + "\n" for row in rows))
        # As the archive's comment, so that it is never read as text of the corpus.
        archive.comment = about.encode()[:65_535]
    return file.getvalue()


def _row(word: str, identifier: str, use: Any) -> tuple[str, ...]:
    left, form, right = map(_respelled, (use.left, use.word, use.right))
    context = _cell(left + form + right)
    start = len(context) - len(form + right)
    date = "" if pd.isna(use.year) else str(use.year)
    described = (word, "", date, use.period, identifier, getattr(use, "sense", ""))
    return (*map(_cell, described), context, f"{start}:{start + len(form)}", f"0:{len(context)}")


def _respelled(text: str) -> str:
    while _OLD_SPELLING.search(text):
        text = _OLD_SPELLING.sub(lambda found: _RESPELLED[found[0]], text)
    return text


def _cell(text: str) -> str:
    """The format has no quoting. A space keeps a spreadsheet from running a cell as a formula."""
    return " " * text.startswith(("=", "+", "-", "@", '"')) + re.sub(r"\s", " ", text)
