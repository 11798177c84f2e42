"""Universal Dependencies treebanks, which the word-class heads are fitted to and tested on."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from sc_core.corpus.annotation import Annotated
from sc_core.corpus.classes import ClassedUse, class_of_tags
from sc_core.corpus.document import Passage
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
                sentences[named[1]] += filter(
                    None, (d.annotated for d in conll.read(file, reading))
                )
    if not sentences:
        raise UserError(f"{source} has no treebank with a name such as en_ewt-ud-{part}.conllu.")
    return {language: list(_words(sentences[language])) for language in sorted(sentences)}


def _words(texts: list[Annotated]) -> Iterator[ClassedUse]:
    """Yield each written word. One that holds several, as German zum does, is the first of them."""
    last = None
    for sentence, start, (form, lemma, tags) in (t for text in texts for t in text.tokens()):
        if last != (last := (id(sentence), start)):
            passage = Passage(sentence, start, start + len(form))
            yield ClassedUse(passage, lemma, class_of_tags(tags), tags.startswith("ADP"))
