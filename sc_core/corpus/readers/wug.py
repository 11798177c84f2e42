"""Word Usage Graphs: each row of `data/<lemma>/uses.csv` is an excerpt with one marked use."""

import csv
from collections.abc import Iterator

import regex

from sc_core.corpus.dates import year_in
from sc_core.corpus.document import Document, Mark
from sc_core.corpus.files import File
from sc_core.corpus.source import Reading
from sc_core.runtime.errors import UserError

_SPAN = regex.compile(r"\s*(\d+):(\d+)\s*")
_LETTERS = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?", regex.DOTALL)
# Cased letters only: scripts without spaces have no word edge to snap to.
_ONE_LETTER_BEFORE = regex.compile(r"(?<=(?<!\p{L})\p{Cased})\p{Cased}")
_ONE_LETTER_AFTER = regex.compile(r"(?<=\p{Cased})\p{Cased}(?!\p{L})")


def claims(file: File) -> bool:
    return file.path.name.lower() in ("uses.csv", "uses.tsv") and "\t" in file.head


def read(file: File, reading: Reading) -> Iterator[Document]:
    for line, row in rows(file, "lemma", "grouping", "context", "indexes_target_token"):
        place, written = f"{file.path}, line {line}", row["indexes_target_token"]
        span = _span(row["context"], written)
        if span is None:
            reading.report.skip(place, f"its span {written} points at no word of its context")
            continue
        yield Document(
            id=row.get("identifier") or place,
            text=row["context"],
            year=year_in(row.get("date")),
            metadata={"group": row["grouping"].strip()},
            excerpt=True,
            marks=(Mark(row["lemma"].strip(), *span),),
        )


def rows(file: File, *columns: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield a WUG table's numbered rows. It is tab-separated and unquoted whatever its name."""
    table = csv.DictReader(file.lines(), delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    try:
        table.fieldnames = [name.strip().lower() for name in table.fieldnames or ()]
        for column in columns:
            if column not in table.fieldnames:
                raise UserError(f"{file.path} needs a tab-separated column named {column}.")
        for row in table:
            if any(row[column].strip() for column in columns):
                yield table.line_num, row
    except csv.Error as error:
        raise UserError(f"{file.path}, line {table.line_num} cannot be read ({error}).") from error


def _span(context: str, written: str) -> tuple[int, int] | None:
    """Snap a span to its word: published ones can take in punctuation or miss by a character."""
    span = _SPAN.fullmatch(written)
    word = span and _LETTERS.search(context, int(span[1]), int(span[2]))
    if not word:
        return None
    start, end = word.span()
    return (
        start - bool(_ONE_LETTER_BEFORE.match(context, start)),
        end + bool(_ONE_LETTER_AFTER.match(context, end)),
    )
