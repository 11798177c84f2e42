"""TEI: the body of each text, or each speech in it, dated by the work and not by its edition."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.markup import parse_xml
from sc_core.corpus.readers.tei.body import read_body
from sc_core.corpus.readers.tei.header import XML_ID, describe
from sc_core.corpus.readers.tei.speakers import Speakers, speakers_of
from sc_core.corpus.source import Reading

_ROOT = re.compile(r"<(\w+:)?(TEI|teiCorpus|listPerson|listOrg|taxonomy)\b")


def claims(file: File) -> bool:
    return file.suffix in (".xml", ".tei") and bool(_ROOT.search(file.head))


def read(file: File, reading: Reading) -> Iterator[Document]:
    root = parse_xml(file)
    entities, works = declared_entities(root), list(root.iter("{*}TEI", "{*}TEI.2"))
    speakers: Speakers | None = None
    for number, work in enumerate(works, 1):
        name = f"{file.path}, text {number}" if len(works) > 1 else str(file.path)
        metadata, date_field = describe(work, name, reading)
        whole = Document(name, "", None, metadata, date_field=date_field)
        bodies = bodies_of(work)
        speeches = [each for body in bodies for each in body.iterfind(".//{*}u[@who]")]
        for speech in speeches:
            speakers = speakers or speakers_of(root, reading)
            about = {**metadata, **speakers.describe(speech, metadata.get(date_field, ""))}
            own = replace(whole, id=speech.get(XML_ID, name), metadata=about)
            yield read_body(own, [speech], entities)
            speech.clear(keep_tail=True)
        # Between speeches there are mostly just the headings of an agenda.
        if not speeches or any(body.find(".//{*}p") is not None for body in bodies):
            yield read_body(whole, bodies, entities)


def bodies_of(work: Any) -> list[Any]:
    return [body for body in work.iter("{*}body") if not list(body.iterancestors("{*}body"))]


def declared_entities(root: Any) -> dict[str, str]:
    declared = root.getroottree().docinfo.internalDTD
    return {e.name: html.unescape(e.content or "") for e in declared.entities()} if declared else {}
