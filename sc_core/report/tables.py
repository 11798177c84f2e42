"""Tables as text."""

import pandas as pd

_FORMULA_START = r"^(?=[=+\-@\t\r])"


def to_csv(table: pd.DataFrame) -> str:
    """Write CSV. Text that a spreadsheet would run as a formula gets an apostrophe."""
    text = table.select_dtypes(["object", "string"]).fillna("")
    safe = table.assign(**{name: _guarded(text[name]) for name in text})
    safe.columns = _guarded(safe.columns.to_series())
    return safe.to_csv(index=False, float_format="%.6g", lineterminator="\n")


def to_json(table: pd.DataFrame) -> str:
    return table.to_json(orient="records", force_ascii=False, indent=2) + "\n"


def to_text(table: pd.DataFrame) -> str:
    """Align the columns for a terminal, and leave the empty ones out."""
    from tabulate import tabulate

    cells = table.astype(object).map(_cell)
    cells = cells.loc[:, (cells != "").any() | cells.empty]
    sides = ["right" if pd.api.types.is_numeric_dtype(table[name]) else "left" for name in cells]
    rows, names = cells.to_numpy().tolist(), list(cells)
    return tabulate(rows, names, "plain", disable_numparse=True, colalign=rows and sides) + "\n"


def _guarded(texts: "pd.Series[str]") -> "pd.Series[str]":
    return texts.astype(object).str.replace(_FORMULA_START, "'", regex=True)


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    return f"{value:.4g}" if isinstance(value, float) else " ".join(str(value).split())


FORMATS = {"table": to_text, "csv": to_csv, "json": to_json}
