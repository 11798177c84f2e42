"""The formats that can be read. Add one by listing its reader here."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers import (
    alto,
    coha_text,
    conll,
    delimited,
    docx,
    epub,
    json_files,
    keyed_lines,
    marked_up,
    parquet,
    pdf,
    penn,
    records,
    semeval,
    tagged_text,
    tei,
    text,
    token_xml,
    vertical,
    web_page,
    word_lemma_tag,
    workbook,
    wug,
)
from sc_core.corpus.source import Reading

_ABOUT_THE_CORPUS = ("readme", "00readme", "read_me", "license", "licence", "copying", "changelog")


class Format(NamedTuple):
    name: str
    claims: Callable[[File], bool]
    read: Callable[[File, Reading], Iterator[Document]] = lambda file, reading: iter(())
    # In place of `read`, for tables. They may hold texts, or say something about other files.
    tables: Callable[[File, Reading], Iterator[records.Table]] | None = None
    # A data set's other files (a read-me, its gold) are not corpus text.
    whole_source: bool = False
    # Some TEI files only list the speakers of others.
    always_has_text: bool = True


# A file goes to the first that claims it, and so does a text that is there in several formats.
FORMATS = (
    Format("Word Usage Graphs", wug.claims, wug.read, whole_source=True),
    Format("SemEval-2020", semeval.claims, semeval.read, whole_source=True),
    Format("CoNLL-U", conll.claims, conll.read),
    Format("vertical text", vertical.claims, vertical.read),
    Format("word-lemma-tag lines", word_lemma_tag.claims, word_lemma_tag.read),
    Format("CSV, TSV or concordance", delimited.claims, tables=delimited.tables),
    Format("workbook", workbook.claims, tables=workbook.tables),
    Format("JSON", json_files.claims, tables=json_files.tables),
    Format("Parquet", parquet.claims, tables=parquet.tables),
    Format("TEI", tei.claims, tei.read, always_has_text=False),
    Format("Korp XML", token_xml.claims, token_xml.read),
    Format("Penn historical", penn.claims, penn.read),
    Format("COHA or COCA text", coha_text.claims, coha_text.read),
    Format("text with tags", marked_up.claims, marked_up.read),
    Format("word_TAG text", tagged_text.claims, tagged_text.read),
    Format("an id and a text a line", keyed_lines.claims, keyed_lines.read),
    Format("plain text", text.claims, text.read),
    Format("ALTO", alto.claims, alto.read),
    Format("Word", docx.claims, docx.read),
    Format("EPUB", epub.claims, epub.read),
    Format("HTML", web_page.claims, web_page.read),
    Format("PDF", pdf.claims, pdf.read),
)


def format_of(file: File) -> Format | None:
    found = next((each for each in FORMATS if each.claims(file)), None)
    # Kept for 200,000 files, the heads would fill the memory.
    file.forget_head()
    return found


def is_about_the_corpus(file: File) -> bool:
    return file.path.stem.lower() in _ABOUT_THE_CORPUS
