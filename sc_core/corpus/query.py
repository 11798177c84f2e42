"""A word as the user asks for it, parsed and normalised once."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sc_core.corpus.classes import CONTENT, class_of_tags
from sc_core.corpus.language import capitalises_nouns, fold, modernise

_TAGGED = re.compile(r"(.+)[_/:]([A-Za-z][A-Za-z0-9$]*)")
_QUOTED = re.compile(r'["“„«](.+)["”“»]')


class Spelling(NamedTuple):
    """One way to write the word."""

    # With its tag, as benchmarks write their words: plane_nn.
    written: str
    # A dictionary form, an inflected form, a pattern with asterisks, or a phrase.
    lemma: str
    # A tag or the beginning of one in lower case, or nothing for any class.
    word_class: str
    # Whether only this very form is wanted, and not its inflections.
    is_exact: bool


@dataclass(frozen=True)
class Query:
    """A word (cell), phrase (cell phone), exact form ("cells"), pattern (*ism) or issue_NOUN.

    Several spellings count as one word if they are parted by bars: gay|gaye.
    """

    # As it is shown.
    text: str
    spellings: tuple[Spelling, ...]

    @staticmethod
    def of(word: "str | Query") -> "Query":
        return word if isinstance(word, Query) else _parse(word)

    @property
    def key(self) -> str:
        """Name the word whatever its letter case."""
        return fold(self.text)

    def key_in(self, language: str) -> str:
        """Name the word as a language tells words apart: German Laden is not laden."""
        return self.key + "\nnoun" * (capitalises_nouns(language) and self._is_noun)

    @property
    def pos(self) -> str:
        """Name the content class that its tag asks for, if it has one."""
        wanted = class_of_tags(self.spellings[0].word_class)
        return wanted.name if wanted in CONTENT else ""

    @property
    def without_word_class(self) -> str:
        parts = zip(self.text.split("|"), self.spellings, strict=True)
        return "|".join(
            part.strip()[: -1 - len(spelling.word_class)] if spelling.word_class else part
            for part, spelling in parts
        )

    @property
    def _is_noun(self) -> bool:
        return self.text.lstrip('"“„«')[:1].isupper()


def tidy(text: str) -> str:
    """Give typed text single spaces and modern letters."""
    return modernise(" ".join(text.split()))


@lru_cache(maxsize=20_000)
def _parse(typed: str) -> Query:
    text = tidy(typed)
    return Query(text, tuple(_spelling(part.strip()) for part in text.split("|")))


def _spelling(written: str) -> Spelling:
    tagged = _TAGGED.fullmatch(written)
    lemma, word_class = tagged.groups() if tagged else (written, "")
    quoted = _QUOTED.fullmatch(lemma)
    return Spelling(written, quoted[1] if quoted else lemma, word_class.lower(), bool(quoted))
