"""What the treebanks say about single forms, for the languages that have one."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sc_core.corpus.classes import CONTENT, ClassedUse, WordClass
from sc_core.runtime.paths import ASSETS
from sc_core.runtime.storage import digest, replacing

FOLDER = ASSETS / "word-classes"
_FILE = "lexicon.json.gz"
# A form with more uses of the other kind than this is left for the tagger to judge.
_MOST_ODD = 0.1


class Lexicon(NamedTuple):
    """All forms are in lower case."""

    # For each form, its lemma in each content class that it has, the commonest class first.
    lemmas: dict[str, dict[WordClass, str]]
    # Numerals are among them.
    function_words: frozenset[str]
    prepositions: frozenset[str]
    # Those that are nearly always nouns, names, verbs or adjectives.
    content_words: frozenset[str]


@cache
def lexicon(language: str) -> Lexicon:
    """Return a language's lexicon, which is empty if it has no treebank."""
    stored = _stored().get(language, {})
    lemmas = {
        form: {WordClass[name]: lemma for name, lemma in by_class.items()}
        for form, by_class in stored.get("lemmas", {}).items()
    }
    return Lexicon(lemmas, *(frozenset(stored.get(name, ())) for name in Lexicon._fields[1:]))


@cache
def lexicon_key() -> str:
    return digest((FOLDER / _FILE).read_bytes())


def write_lexicons(
    treebanks: Mapping[str, list[ClassedUse]], more: Mapping[str, list[ClassedUse]], folder: Path
) -> Path:
    """Save a lexicon for each language's treebank. `more` words add to its lemmas only."""
    content = json.dumps(
        {
            language: _word_lists(uses) | {"lemmas": _lemmas(uses + more.get(language, []))}
            for language, uses in treebanks.items()
        }
    )
    with replacing(folder / _FILE) as draft:
        draft.write_bytes(gzip.compress(content.encode(), mtime=0))
    return folder / _FILE


def _word_lists(uses: list[ClassedUse]) -> dict[str, Any]:
    function_words, prepositions, content_words = [], [], []
    for form, tagged in _by_form(uses).items():
        closed = sum(use.word_class >= WordClass.NUM for use in tagged)
        # One tag alone may be a slip.
        if closed >= max(2, (1 - _MOST_ODD) * len(tagged)):
            function_words.append(form)
        if 2 * sum(use.is_preposition for use in tagged) > len(tagged):
            prepositions.append(form)
        adverbs = sum(use.word_class == WordClass.ADV for use in tagged)
        if closed + adverbs <= _MOST_ODD * len(tagged):
            content_words.append(form)
    return dict(
        zip(Lexicon._fields[1:], (function_words, prepositions, content_words), strict=True)
    )


def _lemmas(uses: list[ClassedUse]) -> dict[str, dict[str, str]]:
    lemmas: dict[str, dict[str, str]] = defaultdict(dict)
    for form, tagged in _by_form(uses).items():
        content = Counter((u.word_class.name, u.lemma) for u in tagged if u.word_class in CONTENT)
        for (name, lemma), _ in content.most_common():
            lemmas[form].setdefault(name, lemma.lower() or form)
    return lemmas


def _by_form(uses: list[ClassedUse]) -> dict[str, list[ClassedUse]]:
    by_form = defaultdict(list)
    for use in uses:
        by_form[use.passage.parts()[1].lower()].append(use)
    return {form: by_form[form] for form in sorted(by_form) if form.isalpha()}


@cache
def _stored() -> dict[str, Any]:
    return dict(json.loads(gzip.decompress((FOLDER / _FILE).read_bytes())))
