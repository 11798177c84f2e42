"""CoNLL-U, with its own sentences, lemmas and parts of speech."""

from collections.abc import Iterator, Sequence
from typing import Any

from sc_core.corpus.annotation import Surface
from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.columns import date_columns
from sc_core.corpus.readers.headings import Heading, documents_of_sentences
from sc_core.corpus.source import Reading, ReadingReport

_OF_ONE_SENTENCE = ("sent_id", "text", "newpar", "newdoc", "parallel_id", "global.", "translit")


def claims(file: File) -> bool:
    return file.suffix in (".conllu", ".conll", ".conllup")


def read(file: File, reading: Reading) -> Iterator[Document]:
    return documents_of_sentences(_sentences(file, reading.report))


def _sentences(file: File, report: ReadingReport) -> Iterator[tuple[Heading, list[Surface]]]:
    from conllu.exceptions import ParseException
    from conllu.parser import DEFAULT_FIELDS, parse_sentences, parse_token_and_metadata

    heading, fields = Heading(0, str(file.path), {}), list(DEFAULT_FIELDS)
    # Sentence by sentence, so that one bad line costs one sentence.
    for number, block in enumerate(parse_sentences(file.lines()), 1):
        if block.startswith("# global.columns ="):
            fields = block.split("\n")[0].split("=")[1].lower().split()
        try:
            sentence = parse_token_and_metadata(block, fields)
            surfaces = list(_surfaces(sentence))
        except (ParseException, KeyError) as error:
            report.skip(f"{file.path}, sentence {number}", f"it is not CoNLL-U ({error})")
            continue
        heading = _heading(heading, number, file, sentence.metadata)
        yield heading, surfaces


def _heading(last: Heading, number: int, file: File, comments: dict[str, str | None]) -> Heading:
    """Return a sentence's heading. A document begins at `# newdoc`, or where the date changes."""
    metadata = {
        name.lower().removeprefix("meta::"): value
        for name, value in comments.items()
        if value and not name.startswith(_OF_ONE_SENTENCE)
    }
    if any(name.startswith("newdoc") for name in comments):
        name = comments.get("newdoc id") or comments.get("newdoc_id")
        return Heading(number, name or f"{file.path}, sentence {number}", metadata)
    date = next(iter(date_columns(list(metadata))), "") if metadata else ""
    if number == 1 or metadata.get(date, "") not in ("", last.metadata.get(date)):
        return Heading(number, last.id, {**last.metadata, **metadata})
    return last


def _surfaces(sentence: Sequence[dict[str, Any]]) -> Iterator[Surface]:
    words = {token["id"]: token for token in sentence if isinstance(token["id"], int)}
    covered = 0
    for token in sentence:
        first, kind, last = (
            token["id"] if isinstance(token["id"], tuple) else (token["id"], "", token["id"])
        )
        # An id such as 8.1 is an empty node, and the words of a range such as 5-6 follow it.
        if kind != "." and first is not None and first > covered:
            covered = last
            spaced = (token.get("misc") or {}).get("SpaceAfter") != "No"
            yield Surface(
                token["form"], tuple(_word(words[n]) for n in range(first, last + 1)), spaced
            )


def _word(token: dict[str, Any]) -> tuple[str, str]:
    lemma, *tags = (token.get(name) or "_" for name in ("lemma", "upos", "xpos"))
    return "" if lemma == "_" else lemma, " ".join(tag for tag in tags if tag != "_")
