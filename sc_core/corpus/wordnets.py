"""Wordnets, which the `wn` package keeps in one database."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError

from sc_core.corpus.classes import WordClass
from sc_core.corpus.dictionary import MOST_SENSES, Entry, find_word, marked
from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import home, typed_path
from sc_core.runtime.progress import Progress, silent

ENGLISH = "oewn:2024"

_CLASSES = {WordClass.NOUN: "n", WordClass.VERB: "v", WordClass.ADJ: "as", WordClass.ADV: "r"}
_EXAMPLES, _SYNONYMS = 4, 3
_DAMAGE = (ValueError, KeyError, AssertionError, EOFError, SyntaxError, ExpatError)
# The package has one connection, for all threads.
_one_at_a_time = threading.RLock()


class Wordnet(NamedTuple):
    # With its version, as in oewn:2024.
    id: str
    title: str
    language: str
    licence: str


def installed(language: str = "") -> list[Wordnet]:
    """List the wordnets that are here, or those of one language."""
    if not (_folder() / "wn.db").exists():
        return []
    with _package() as wn:
        found = [Wordnet(w.specifier(), w.label, w.language, w.license) for w in wn.lexicons()]
    return [each for each in found if language in ("", each.language.lower().split("-")[0])]


def add(source: str, progress: Progress = silent) -> list[Wordnet]:
    """Add a WN-LMF file, or download a wordnet by its name in `wn`'s index. Return the new ones."""
    before = installed()
    with _package() as wn:

        class Reporter(wn.util.ProgressHandler):  # type: ignore[name-defined]
            def update(self, n: int = 1, force: bool = False) -> None:
                super().update(n, force)
                stage = "Downloading" if self.kwargs["unit"] == " bytes" else "Adding"
                progress(f"{stage} the wordnet", self.kwargs["count"], self.kwargs["total"])

        import httpx

        try:
            if typed_path(source).exists():
                wn.add(typed_path(source), Reporter)
            else:
                wn.download(wn.config.get_project_info(source) and source, True, Reporter)
        except wn.ProjectError as error:
            raise UserError(f"There is no file, and no wordnet by the name, {source}.") from error
        # For a damaged file, the package lets its parser's errors through.
        except (wn.Error, httpx.HTTPError, sqlite3.Error, *_DAMAGE) as error:
            reason = str(error).split("\n")[0].rstrip(".") or "it is not WN-LMF"
            raise UserError(f"{Path(source).name} could not be added ({reason}).") from error
    if added := [each for each in installed() if each not in before]:
        return added
    raise UserError(f"{Path(source).name} holds no wordnet that is not here already.")


def remove(wordnet: str) -> None:
    if wordnet not in [each.id for each in installed()]:
        raise UserError(f"There is no wordnet {wordnet} here.")
    with _package() as wn:
        wn.remove(wordnet, None)


def look_up(lemma: str, word_class: int | None, language: str) -> list[Entry]:
    """List a word's senses in a class, the commonest first, from the first wordnet that has it."""
    wanted = _CLASSES.get(word_class, "") if word_class is not None else ""  # type: ignore[call-overload]
    # Of two versions, the later is asked first.
    for wordnet in sorted(installed(language), reverse=True):
        with _package() as wn:
            senses = wn.Wordnet(wordnet.id, expand="").senses(lemma)
            senses = [s for s in senses if s.word().lemma() == lemma] or senses
            senses = [s for s in senses if s.word().pos in wanted] or senses
            if entries := [_entry(s, lemma, language) for s in senses[:MOST_SENSES]]:
                return [entry for entry in entries if entry.definition]
    return []


def _entry(sense: Any, lemma: str, language: str) -> Entry:
    synset = sense.synset()
    synonyms = [str(word) for word in synset.lemmas() if word.lower() != lemma.lower()][:_SYNONYMS]
    # Many wordnets have no definitions of their own, but link to those of English.
    english = (
        each.definition() for _ in installed("en")[:1] for each in synset.translate(lang="en")
    )
    definition = synset.definition() or next(filter(None, english), ", ".join(synonyms))
    texts = [*sense.examples(), *synset.examples()][:_EXAMPLES]
    examples = (_example(text, lemma, synonyms, language) for text in texts)
    name = ", ".join(synonyms) or definition
    return Entry(name, definition, tuple(filter(None, examples)), tuple(synonyms))


def _example(text: str, lemma: str, synonyms: list[str], language: str) -> str:
    """Mark the word in an example or, where that shows a synonym, put the word in its place."""
    if passage := find_word(text, lemma, language):
        return marked(*passage.parts())
    for left, _, right in (p.parts() for s in synonyms if (p := find_word(text, s, language))):
        return marked(left, lemma, right)
    return ""


def _folder() -> Path:
    return typed_path(os.environ.get("WN_DATA_DIR") or str(home() / "wordnets"))


@contextmanager
def _package() -> Iterator[Any]:
    import wn
    import wn.util

    with _one_at_a_time:
        _folder().mkdir(parents=True, exist_ok=True)
        wn.config.data_directory, wn.config.allow_multithreading = _folder(), True
        yield wn
