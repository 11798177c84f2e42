"""Tables as text."""

import pandas as pd

_FORMULA_START = r"^(?=[=+\-@\t\r])"


def to_csv(table: pd.DataFrame) -> str:
    """A spreadsheet runs a cell that starts like a formula, so such text gets an apostrophe."""
    text = table.select_dtypes(["object", "string"]).fillna("")
    safe = {
        name: text[name].astype(object).str.replace(_FORMULA_START, "'", regex=True)
        for name in text
    }
    return table.assign(**safe).to_csv(index=False, float_format="%.6g", lineterminator="\n")


def to_json(table: pd.DataFrame) -> str:
    return table.to_json(orient="records", force_ascii=False, indent=2) + "\n"


def to_text(table: pd.DataFrame) -> str:
    """Aligned columns for a terminal, without the empty ones."""
    cells = table.astype(object).map(_cell)
    cells = cells.loc[:, (cells != "").any()]
    columns = []
    for name in cells:
        values = [str(name), *cells[name]]
        align = str.rjust if pd.api.types.is_numeric_dtype(table[name]) else str.ljust
        width = max(map(len, values))
        columns.append([align(value, width) for value in values])
    return "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    return f"{value:.4g}" if isinstance(value, float) else str(value)


FORMATS = {"table": to_text, "csv": to_csv, "json": to_json}
