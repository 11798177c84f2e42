"""A result as a file of any kind, with the record of how it was made."""

import io
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from sc_core.report.tables import to_csv
from sc_core.report.wug import to_wug
from sc_core.runtime.errors import UserError
from sc_core.study.provenance import Provenance, as_text

if TYPE_CHECKING:
    import plotly.graph_objects as go


class Exhibit(NamedTuple):
    table: pd.DataFrame
    # Drawn only when it is asked for.
    figure: "Callable[[], go.Figure] | None" = None
    # Where the table is of one word's uses.
    word: str = ""

    def blind(self) -> "Exhibit":
        """Leave out the senses, so that people who annotate the uses are not led by them."""
        return Exhibit(self.table.drop(columns="sense", errors="ignore"), word=self.word)


def _csv(exhibit: Exhibit, about: Provenance) -> bytes:
    """The record is a last column's first cell, so that the table stays a table."""
    table = exhibit.table.reset_index(drop=True)
    record = pd.Series([as_text(about).replace("\n", " | ")])
    # Excel needs the byte order mark to read UTF-8.
    return to_csv(table.assign(about=record)).encode("utf-8-sig")


def _excel(exhibit: Exhibit, about: Provenance) -> bytes:
    file, options = io.BytesIO(), {"strings_to_formulas": False, "strings_to_urls": False}
    with pd.ExcelWriter(file, "xlsxwriter", engine_kwargs={"options": options}) as writer:
        # Whatever the options, XlsxWriter would still take {=1+1} for a formula.
        for name in ("Table", "About"):
            sheet = writer.book.add_worksheet(name)
            sheet.add_write_handler(
                str, lambda own, *cell: own.write_string(*cell) if cell[2] else 0
            )
        exhibit.table.to_excel(writer, sheet_name="Table", index=False, freeze_panes=(1, 0))
        pd.Series(about).to_excel(writer, sheet_name="About", header=False)
    return file.getvalue()


def _image(format: str) -> Callable[[Exhibit, Provenance], bytes]:
    def draw(exhibit: Exhibit, about: Provenance) -> bytes:
        from sc_core.report.images import to_image

        assert exhibit.figure
        return to_image(exhibit.figure(), format, as_text(about))

    return draw


class Kind(NamedTuple):
    label: str
    help: str
    needs: str
    write: Callable[[Exhibit, Provenance], bytes]


KINDS = {
    "csv": Kind("Download CSV", "The table.", "", _csv),
    "xlsx": Kind("Excel", "The table, as a workbook.", "", _excel),
    "svg": Kind("SVG", "The figure, for print or editing.", "figure", _image("svg")),
    "png": Kind("PNG", "The figure, at 300 dots an inch.", "figure", _image("png")),
    "zip": Kind(
        "WUG",
        "The uses as Word Usage Graphs, for the DURel annotation tool.",
        "word",
        lambda exhibit, about: to_wug(exhibit.word, exhibit.table, as_text(about)),
    ),
}


def kinds_of(exhibit: Exhibit) -> list[str]:
    return [name for name, kind in KINDS.items() if not kind.needs or getattr(exhibit, kind.needs)]


def as_file(exhibit: Exhibit, kind: str, about: Provenance) -> bytes:
    if kind not in kinds_of(exhibit):
        raise UserError(f"This can be saved as .{', .'.join(kinds_of(exhibit))}.")
    return KINDS[kind].write(exhibit, about)
