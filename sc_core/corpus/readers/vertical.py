"""Vertical text (VRT): a token a line, in columns of any order, between XML-like tags.

It is no XML (no root, bare ampersands), so it is read by the line, as corpus managers do.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

from sc_core.corpus.annotation import GLUE, NOTHING, SENTENCE_END, Surface, annotate
from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.markup import DOCUMENT_TAGS, OpenTags
from sc_core.corpus.readers.pieces import pieces, sections
from sc_core.corpus.readers.token_columns import LINES_TO_GUESS_FROM, TAG, column_reader
from sc_core.corpus.sentences import STOPS
from sc_core.corpus.source import Reading

_BOUNDARIES = ("s", "sentence", "p", "paragraph", "head")
# A corpus may give its texts' attributes to an element of its own, such as a session or an issue.
_HOLDERS = "|".join((*DOCUMENT_TAGS, "corpus", "file", "session", "issue", "u"))
_DOCUMENT = re.compile(rf"\n[ \t]*<(/?)({_HOLDERS})(?=[\s>])([^\t\n]*)>[ \t]*$", re.I | re.M)


def claims(file: File) -> bool:
    if file.suffix not in (".xml", ".txt"):
        return file.suffix in (".vrt", ".vert", ".vertical")
    if "\t" not in file.head:
        return False
    lines = [line.strip() for line in file.first_lines]
    rows = [line for line in lines if not TAG.fullmatch(line)]
    tokens = sum("\t" in row and row.partition("\t")[0].count(" ") < 3 for row in rows)
    return len(rows) < len(lines) and tokens > 0.9 * len(rows) > 0


def read(file: File, reading: Reading) -> Iterator[Document]:
    lines = file.lines()
    surface = _line_reader([line.strip() for line in islice(lines, LINES_TO_GUESS_FROM)])
    lines.seek(0)
    around, name, metadata, continues, number = OpenTags(), str(file.path), {}, False, 1
    for tag, text in sections(pieces(lines, lambda line: surface(line).ends_sentence), _DOCUMENT):
        number += 1 if tag else -1
        if tag:
            around.meet(*tag.groups())
            metadata, continues = around.metadata, False
            name = metadata.get("id") or f"{file.path}, line {number}"
        number += text.count("\n")
        if (annotated := annotate(text.strip().split("\n"), surface)).sentences:
            yield Document(name, "", None, metadata, annotated=annotated, continues=continues)
            continues = True


def _line_reader(top: list[str]) -> Callable[[str], Surface]:
    word, has_sentences = column_reader(top), any(re.match(r"<s(entence)?\b", x) for x in top)

    @lru_cache(2**17)
    def surface(line: str) -> Surface:
        if tag := TAG.fullmatch(line := line.strip()):
            name = tag[2].lower()
            return SENTENCE_END if name in _BOUNDARIES else GLUE if name == "g" else NOTHING
        if not line:
            return SENTENCE_END
        form, lemma, tags = word(line)
        return Surface(form, ((lemma, tags),), ends_sentence=not has_sentences and form in STOPS)

    return surface
