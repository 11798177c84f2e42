"""Universal Dependencies treebanks, which the word-class heads are fitted to and tested on."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from sc_core.corpus.classes import ClassedUse, class_of_tags
from sc_core.corpus.document import Annotated, Passage
from sc_core.corpus.files import open_files
from sc_core.corpus.readers import conll
from sc_core.corpus.source import Reading, ReadingReport, Source
from sc_core.runtime.errors import UserError


def read_treebanks(source: Path, part: str) -> dict[str, list[ClassedUse]]:
    """Read the words of one part, such as dev or test, by language."""
    sentences: dict[str, list[Annotated]] = defaultdict(list)
    with open_files(source) as files:
        reading = Reading(Source(str(source)), files, ReadingReport())
        for file in files:
            if named := re.fullmatch(rf"([a-z]+)_\w+-ud-{part}\.conllu", file.path.name):
                sentences[named[1]] += [s for d in conll.read(file, reading) for s in d.annotated]
    if not sentences:
        raise UserError(f"{source} has no treebank with a name such as en_ewt-ud-{part}.conllu.")
    return {language: list(_words(sentences[language])) for language in sorted(sentences)}


def _words(sentences: list[Annotated]) -> Iterator[ClassedUse]:
    """Yield each written word. One that holds several, as German zum does, is the first of them."""
    for text, tokens in sentences:
        for start, form, lemma, tags in reversed({t.start: t for t in reversed(tokens)}.values()):
            passage = Passage(text, start, start + len(form))
            yield ClassedUse(passage, lemma, class_of_tags(tags), tags.startswith("ADP"))
