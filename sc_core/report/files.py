"""A result as a file of any kind, with the record of how it was made."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go

from sc_core.report.tables import to_csv
from sc_core.report.wug import to_wug
from sc_core.study.provenance import Provenance, as_text

TABLE_KINDS, FIGURE_KINDS = ("csv", "xlsx"), ("svg", "png")


class Block(NamedTuple):
    """One element of a report."""

    tag: str
    # Escaped by the template, unless it is Markup.
    content: str


class Exhibit(NamedTuple):
    """A result, in the forms that files are made from."""

    table: pd.DataFrame
    # Is drawn only when it is asked for.
    figure: Callable[[], go.Figure] | None = None
    # Where the table is of one word's uses.
    word: str = ""
    # Where it is a report. The first is its title.
    blocks: Sequence[Block] = ()


def _csv(exhibit: Exhibit, about: Provenance) -> bytes:
    """Put the record into a last column's first cell, so that the table stays a table."""
    # A table with no rows gets an empty one to hold it.
    table = exhibit.table.reset_index(drop=True).reindex(range(max(1, len(exhibit.table))))
    record = pd.Series([as_text(about).replace("\n", " | ")])
    # Excel needs the byte order mark to read UTF-8.
    return to_csv(table.assign(about=record)).encode("utf-8-sig")


def _excel(exhibit: Exhibit, about: Provenance) -> bytes:
    file, options = io.BytesIO(), {"strings_to_formulas": False, "strings_to_urls": False}
    with pd.ExcelWriter(file, "xlsxwriter", engine_kwargs={"options": options}) as writer:
        # Whatever the options, XlsxWriter would still take {=1+1} for a formula.
        for name in ("Table", "About"):
            writer.book.add_worksheet(name).add_write_handler(
                str, lambda sheet, *cell: sheet.write_string(*cell) if cell[2] else 0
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


def _wug(exhibit: Exhibit, about: Provenance) -> bytes:
    return to_wug(exhibit.word, exhibit.table, as_text(about))


def _html(exhibit: Exhibit, about: Provenance) -> bytes:
    import jinja2
    from markupsafe import Markup
    from plotly.offline import get_plotlyjs

    source = Path(__file__).with_name("page.html").read_text("utf-8")
    title, *blocks = exhibit.blocks
    template = jinja2.Template(source, autoescape=True)
    page = template.render(
        title=title.content, blocks=blocks, about=about, plotly=Markup(get_plotlyjs())
    )
    return page.encode()


class Writer(NamedTuple):
    label: str
    help: str
    write: Callable[[Exhibit, Provenance], bytes]


# By the file's ending.
WRITERS = {
    "csv": Writer("Download CSV", "The table.", _csv),
    "xlsx": Writer("Excel", "The table, as a workbook.", _excel),
    "svg": Writer("SVG", "The figure, for print or editing.", _image("svg")),
    "png": Writer("PNG", "The figure, at 300 dots an inch.", _image("png")),
    "zip": Writer("WUG", "The uses as Word Usage Graphs, for the DURel annotation tool.", _wug),
    "html": Writer("Report", "One page that opens offline, with figures and sentences.", _html),
}
