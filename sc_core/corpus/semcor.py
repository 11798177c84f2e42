"""SemCor's sense-tagged words, which sense lenses are fitted to."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sc_core.corpus.files import open_files
from sc_core.corpus.uses import Passage
from sc_core.runtime.errors import UserError

# SemCor is SGML with unquoted attributes and one token a line, which XML parsers refuse.
_SENTENCE = re.compile(r"<s snum=[^>]*>(.*?)</s>", re.DOTALL)
_TOKEN = re.compile(r"<(wf|punc)([^>]*)>(.*?)</\1>")
_ATTRIBUTE = re.compile(r"(\w+)=(\S+)")
_JOINS_THE_LAST = re.compile(r"[.,;:!?)]|'[a-z]*|n't")
_QUOTES = {"``": '"', "''": '"'}


class TaggedUse(NamedTuple):
    passage: Passage
    lemma: str
    part_of_speech: str
    sense: str


def read_semcor(source: Path) -> list[TaggedUse]:
    """Read the single content words that have one sense tag and are not names."""
    with open_files(source) as files:
        # The third part, brownv, has only its verbs tagged.
        texts = [f.text() for f in files if f.path.match("brown[12]/tagfiles/*")]
    uses = [use for text in texts for found in _SENTENCE.findall(text) for use in _uses(found)]
    if not uses:
        raise UserError(f"{source} is not SemCor 3.0: it has no brown1/tagfiles.")
    return uses


def _uses(sentence: str) -> Iterator[TaggedUse]:
    text, tagged = "", []
    for _, attributes, token in _TOKEN.findall(sentence):
        tags = dict(_ATTRIBUTE.findall(attributes))
        word = _QUOTES.get(token, token.replace("_", " "))
        text += word if not text or _JOINS_THE_LAST.fullmatch(word) else f" {word}"
        sense = tags.get("lexsn", ";")
        if ";" not in sense and "lemma" in tags and "pn" not in tags and word.isalpha():
            tagged.append((len(text) - len(word), len(text), tags["lemma"], tags["pos"][:2], sense))
    for start, end, *labels in tagged:
        yield TaggedUse(Passage(text, start, end), *labels)
