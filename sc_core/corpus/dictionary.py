"""A linguist's own dictionary: a table of words, senses, definitions and examples."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sc_core.corpus.document import Passage
from sc_core.corpus.files import File, on_disk
from sc_core.corpus.language import fold
from sc_core.corpus.lemmas import lemmatise
from sc_core.corpus.query import Query, tidy
from sc_core.corpus.readers import delimited, workbook
from sc_core.corpus.readers.columns import plain_name
from sc_core.corpus.readers.header import ROWS_BEFORE_HEADER
from sc_core.corpus.tokens import word_spans, words_in
from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import ASSETS, typed_path

COLUMNS = ("word", "sense", "definition", "example")
TUTORIAL_DICTIONARY = ASSETS / "tutorial-dictionary.csv"
MOST_SENSES, _MOST_EXAMPLES = 100, 2000

_OTHER_NAMES = {"lemma": "word", "headword": "word", "gloss": "definition"}
_MARKED = re.compile(r"\*+([^*\s](?:[^*]*[^*\s])?)\*+")
_STEM, _ENDING = 3, 2


class Entry(NamedTuple):
    """One sense of a word."""

    name: str
    definition: str = ""
    # Each has the word between asterisks.
    examples: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()


# Each word's senses.
Dictionary = dict[str, list[Entry]]


def dictionary_file(name: str | os.PathLike[str]) -> File:
    """Open a file by its path, or the tutorial's dictionary by the name tutorial."""
    return on_disk(TUTORIAL_DICTIONARY if name == "tutorial" else typed_path(os.fspath(name)))


def read_dictionary(file: File, language: str) -> Dictionary:
    """Read a text table, or every sheet of a workbook that has the columns."""
    sheets = (
        workbook.sheets(file).values()
        if workbook.claims(file)
        else [list(delimited.rows(file, _known_names))]
    )
    rows: dict[str, tuple[str, list[Sequence[str]]]] = {}
    for sheet in sheets:
        word = ""
        for cells in _below_header(sheet):
            # Dictionaries often give a word once, and leave its cell empty in the rows below.
            if not (word := cells[0] or word):
                raise UserError(f"The first row of {file.path.name} has no word.")
            rows.setdefault(Query.of(word).key_in(language), (word, []))[1].append(cells[1:])
    if not rows:
        raise UserError(
            f"{file.path.name} needs rows under the columns word, sense, and definition or example."
        )
    return {word: entries_of(word, of_word, language) for word, of_word in rows.values()}


def entries_of(word: str, rows: Iterable[Sequence[str]], language: str) -> list[Entry]:
    """Gather a word's rows of sense, definition and example. An empty sense continues the last."""
    entries: dict[str, Entry] = {}
    name = ""
    for sense, definition, example in filter(any, ([*map(tidy, row)] for row in rows)):
        is_continued = name and definition in ("", entries[fold(name)].definition)
        if not (name := sense or (name if is_continued else definition)):
            raise UserError(f"The example “{example}” of “{word}” has no sense; name one.")
        entry = entries.get(fold(name), Entry(name))
        examples = [*entry.examples, *([_with_mark(example, word, language)] if example else [])]
        if definition not in entry.definition:
            entry = entry._replace(
                definition="; ".join(filter(None, [entry.definition, definition]))
            )
        entries[fold(name)] = entry._replace(examples=tuple(dict.fromkeys(examples)))
        if (
            len(entries) > MOST_SENSES
            or sum(len(e.examples) for e in entries.values()) > _MOST_EXAMPLES
        ):
            raise UserError(
                f"“{word}” has too many rows; a word may have {MOST_SENSES} senses "
                f"and {_MOST_EXAMPLES:,} examples."
            )
    return list(entries.values())


def senses_in(dictionary: Dictionary, word: str, language: str) -> list[Entry]:
    """Find a word's senses, whether or not the dictionary gives its word class."""
    query = Query.of(word)
    for spelling in (query, Query.of(query.without_word_class)):
        for listed, entries in dictionary.items():
            if Query.of(listed).key_in(language) == spelling.key_in(language):
                return entries
    raise UserError(f"The dictionary has no word “{word}”.")


def rows_of(word: str, entries: Iterable[Entry]) -> list[tuple[str, str, str, str]]:
    """Write a word's senses as rows of `COLUMNS`."""
    return [
        (word, entry.name, entry.definition * (number == 0), example)
        for entry in entries
        for number, example in enumerate(entry.examples or [""])
    ]


def marked(left: str, word: str, right: str) -> str:
    """Write a use as an example."""
    return "*".join(part.replace("*", "") for part in (left, word, right))


def unmarked(example: str) -> Passage | None:
    """Read an example whose word is between asterisks."""
    if not (found := _MARKED.search(example)):
        return None
    left, right = example[: found.start()], _MARKED.sub(r"\1", example[found.end() :])
    return Passage.of(left, found[1], right)


def find_word(text: str, word: str, language: str) -> Passage | None:
    """Find a form of a word in a sentence or, failing that, the only word with its stem."""
    spans = word_spans(text)
    forms = [text[start:end] for start, end in spans]
    lemmas = [lemmatise(form, language) for form in forms]
    readings = [
        set(map(fold, [f, one, *more])) for f, (one, more) in zip(forms, lemmas, strict=True)
    ]
    for spelling in Query.of(word).spellings:
        parts = words_in(fold(spelling.lemma))
        for at in range(len(spans) - len(parts) + 1 if parts else 0):
            if all(part in readings[at + n] for n, part in enumerate(parts)):
                return Passage(text, spans[at][0], spans[at + len(parts) - 1][1])
    lemma = fold(Query.of(word).spellings[0].lemma)
    stem = lemma[: max(_STEM, len(lemma) - _ENDING)]
    alike = [span for span, form in zip(spans, forms, strict=True) if fold(form).startswith(stem)]
    return Passage(text, *alike[0]) if len(alike) == 1 else None


def _with_mark(example: str, word: str, language: str) -> str:
    if passage := unmarked(example) or find_word(example, word, language):
        return marked(*passage.parts())
    raise UserError(f"“{word}” was not found in “{example}”; put *asterisks* around it there.")


def _column(heading: str) -> str:
    name = plain_name(heading)
    return _OTHER_NAMES.get(name, name.removesuffix("s"))


def _known_names(row: Sequence[str]) -> int:
    return len(set(COLUMNS).intersection(map(_column, row)))


def _below_header(rows: list[list[str]]) -> list[list[str]]:
    """Return the cells of `COLUMNS` for each row that is not empty. Titles may stand above."""
    rows = [[tidy(cell) for cell in row] for row in rows if any(cell.strip() for cell in row)]
    for number, header in enumerate(rows[:ROWS_BEFORE_HEADER]):
        names = list(map(_column, header))
        if {"word", "sense"} <= set(names) and {"definition", "example"} & set(names):
            places = [names.index(column) if column in names else None for column in COLUMNS]
            body = [row + [""] * len(header) for row in rows[number + 1 :] if row != header]
            if too_long := [row for row in body if any(row[len(header) :])]:
                raise UserError(
                    f"The row with “{too_long[0][len(header)]}” has more cells than the header; "
                    "put quotation marks around a cell that holds the separator."
                )
            cells = (["" if at is None else row[at] for at in places] for row in body)
            return list(filter(any, cells))
    return []
