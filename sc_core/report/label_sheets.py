"""The spreadsheet in which a person labels a validation's sample, going out and coming back."""

import io
from collections.abc import Iterator

from sc_core.corpus.files import File
from sc_core.corpus.language import fold
from sc_core.corpus.query import tidy
from sc_core.corpus.readers import delimited, workbook
from sc_core.runtime.errors import UserError
from sc_core.word.validation import CANNOT_TELL, OTHER, Validation

_HEADER = ("id", "left", "word", "right", "sense")
_WIDTHS = (12, 60, 14, 60, 36)


def blank_sheet(validation: Validation) -> bytes:
    """Make a workbook with the uses and the senses to pick from, and with no dates or sources."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        uses, senses = book.add_worksheet("Uses"), book.add_worksheet("Senses")
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        rows = [_HEADER, *((i.id, i.left, i.word, i.right) for i in validation.items)]
        definitions = (*validation.definitions, "", "")
        listed = list(zip(_offered(validation).values(), definitions, strict=True))
        for sheet, table in ((uses, rows), (senses, [("choice", "definition"), *listed])):
            for row, cells in enumerate(table):
                for column, cell in enumerate(cells):
                    sheet.write_string(row, column, cell, wrapped)
        for column, width in enumerate(_WIDTHS):
            uses.set_column(column, column, width)
        senses.set_column(0, 1, 60)
        uses.freeze_panes(1, 0)
        choices = {"source": f"=Senses!$A$2:$A${len(listed) + 1}", "show_error": False}
        uses.data_validation(1, 4, len(rows) - 1, 4, {"validate": "list", **choices})
    return file.getvalue()


def read_labels(validation: Validation, file: File) -> dict[str, int]:
    """Read a filled sheet. A sense may be given as it was offered, or by its name or number."""
    known = {"other": OTHER, "?": CANNOT_TELL, "cannot tell": CANNOT_TELL, "unclear": CANNOT_TELL}
    numbers = {number: str(number + 1) for number in range(len(validation.senses))}
    for spellings in (numbers, validation.choices, _offered(validation)):
        known |= {_plain(text): label for label, text in spellings.items()}
    ids, name = {item.id for item in validation.items}, file.path.name
    labels: dict[str, int] = {}
    for id, answer in _answers(file):
        if id not in ids:
            raise UserError(f"{name} is of another sample: this one has no use “{id}”.")
        if answer not in known:
            raise UserError(f"In {name}, use {id} has “{answer}”, which is none of the senses.")
        if labels.setdefault(id, known[answer]) != known[answer]:
            raise UserError(f"In {name}, use {id} has two labels; give each person a file.")
    if not labels:
        raise UserError(f"{name} has no labels under the columns id and sense.")
    return labels


def _offered(validation: Validation) -> dict[int, str]:
    """Lead with the number, so that no name is taken for a formula."""
    return {n: f"{n + 1}: {name}" if n >= 0 else name for n, name in validation.choices.items()}


def _answers(file: File) -> Iterator[tuple[str, str]]:
    for sheet in (
        workbook.sheets(file).values() if workbook.claims(file) else [delimited.rows(file)]
    ):
        header: list[str] = []
        for row in ([*map(_plain, cells)] for cells in sheet):
            if {"id", "sense"} <= set(row):
                header = row
            elif (cells := dict(zip(header, row, strict=False))).get("sense"):
                yield cells.get("id", ""), cells["sense"]


def _plain(text: str) -> str:
    return fold(tidy(text)).replace("’", "'")
