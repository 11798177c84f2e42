"""SemCor's tagged words, which sense lenses and word-class heads are fitted to."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sc_core.corpus.classes import ClassedUse, class_of_tags
from sc_core.corpus.document import Passage
from sc_core.corpus.files import open_files
from sc_core.runtime.errors import UserError

# SemCor is SGML with unquoted attributes and one token a line, which XML parsers refuse.
_SENTENCE = re.compile(r"<s snum=[^>]*>(.*?)</s>", re.DOTALL)
_TOKEN = re.compile(r"<(wf|punc)([^>]*)>(.*?)</\1>")
_ATTRIBUTE = re.compile(r"(\w+)=(\S+)")
_JOINS_THE_LAST = re.compile(r"[.,;:!?)]|'[a-z]*|n't")
_QUOTES = {"``": '"', "''": '"'}
_FUNCTION_TAGS = ("IN", "DT", "PRP", "PRP$", "CC", "TO", "MD", "WDT", "WP", "WP$", "CD")


class TaggedUse(NamedTuple):
    passage: Passage
    lemma: str
    part_of_speech: str
    sense: str


def read_semcor(source: Path) -> list[TaggedUse]:
    """Read the single content words that have one sense tag and are not names."""
    return [
        TaggedUse(passage, tags["lemma"], tags["pos"][:2], tags["lexsn"])
        for passage, tags in _words(source)
        if ";" not in tags.get("lexsn", ";") and "lemma" in tags and "pn" not in tags
    ]


def read_semcor_classes(source: Path) -> list[ClassedUse]:
    """Read the single words whose tag has one counterpart in Universal Dependencies."""
    return [
        ClassedUse(passage, tags.get("lemma", ""), class_of_tags(tags["pos"]))
        for passage, tags in _words(source)
        if _is_clearly_classed(passage.parts()[1], tags)
    ]


def _is_clearly_classed(word: str, tags: dict[str, str]) -> bool:
    if "lexsn" not in tags:
        return tags.get("pos") in _FUNCTION_TAGS
    # WordNet has numerals among its adjectives, names among its nouns, and be among its verbs.
    is_name = word[0].isupper() and tags["pos"] == "NN"
    is_numeral = tags["lexsn"].endswith(("cardinal:00", "ordinal:00")) or ":23:" in tags["lexsn"]
    return not (is_name or is_numeral or tags.get("lemma") in ("be", "not"))


def _words(source: Path) -> list[tuple[Passage, dict[str, str]]]:
    with open_files(source) as files:
        # The third part, brownv, has only its verbs tagged.
        texts = [f.text() for f in files if f.path.match("brown[12]/tagfiles/*")]
    words = [w for text in texts for found in _SENTENCE.findall(text) for w in _of_sentence(found)]
    if not words:
        raise UserError(f"{source} is not SemCor 3.0: it has no brown1/tagfiles.")
    return words


def _of_sentence(sentence: str) -> Iterator[tuple[Passage, dict[str, str]]]:
    text, tagged = "", []
    for _, attributes, token in _TOKEN.findall(sentence):
        word = _QUOTES.get(token, token.replace("_", " "))
        text += word if not text or _JOINS_THE_LAST.fullmatch(word) else f" {word}"
        if word.isalpha():
            tagged.append((len(text) - len(word), len(text), dict(_ATTRIBUTE.findall(attributes))))
    for start, end, tags in tagged:
        yield Passage(text, start, end), tags
