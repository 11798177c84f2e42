"""Running text with tags in it: CLMET's header of fields, or `<doc year="1851">` around a text."""

import html
import re
from collections.abc import Iterator

from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers import tagged_text
from sc_core.corpus.readers.markup import DOCUMENT_TAGS, OpenTags
from sc_core.corpus.readers.pieces import pieces, sections
from sc_core.corpus.readers.records import LONGEST_METADATA
from sc_core.corpus.sentences import joined_lines
from sc_core.corpus.source import Reading

_DOCUMENT = re.compile(rf"\n[ \t]*<(/?)({'|'.join(DOCUMENT_TAGS)})(?=[\s>])([^<>]*)>", re.I)
_NOT_FIELDS = "|".join((*DOCUMENT_TAGS, "p", "s", "head", "body", "i", "b", "hi", "l"))
_FIELD = re.compile(rf"\s*<(?!(?:{_NOT_FIELDS})>)([a-z][\w-]*)>([^<]*)</\1>[ \t]*$", re.I | re.M)
_TAG = re.compile(r"</?[A-Za-z?!][^<>]{0,2000}>")
_PARAGRAPH = re.compile(r"</?(?:p|s|head|div|sp|lg|h\d)(?:\s[^<>]*)?>", re.I)
_PAGE_NUMBER = re.compile(r"<(page|pb)\b[^<>]*(?<!/)>[^<>\n]{0,30}</\1>", re.I)


def claims(file: File) -> bool:
    head = file.head.lstrip()
    if file.suffix not in (".txt", ".xml") or not _TAG.match(head):
        return False
    return file.suffix == ".txt" or bool(_DOCUMENT.search("\n" + head))


def read(file: File, reading: Reading) -> Iterator[Document]:
    around, header, count, continues = OpenTags(), dict[str, str](), 0, False
    for tag, text in sections(pieces(file.lines()), _DOCUMENT):
        if tag:
            around.meet(*tag.groups())
            header, continues = {} if tag[1] else header, False
        at = 0
        while not continues and (field := _FIELD.match(text, at)):
            header[field[1].lower()] = " ".join(html.unescape(field[2]).split())[:LONGEST_METADATA]
            at = field.end()
        if not (text := _without_tags(text[at:])).strip():
            continue
        count, metadata = count + (not continues), header | around.metadata
        name = f"{file.path}, text {count}" if count > 1 else str(file.path)
        if separator := tagged_text.separator_in(text):
            annotated = tagged_text.without_tags(text, separator)
            yield Document(name, "", None, metadata, annotated=annotated, continues=continues)
        else:
            yield Document(name, text, None, metadata, continues=continues)
        continues = True


def _without_tags(text: str) -> str:
    paragraphs = [_TAG.sub("", each) for each in _PARAGRAPH.split(_PAGE_NUMBER.sub("", text))]
    if len(paragraphs) > 1:
        # Where paragraphs are marked, a line's end means nothing, unless it breaks a word.
        paragraphs = [joined_lines(each, blank_lines_count=False) for each in paragraphs]
    return html.unescape("\n\n".join(paragraphs))
