"""A word as the user asks for it, parsed and normalised once."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sc_core.corpus.language import fold, modernise

_TAGGED = re.compile(r"(.+)[_/:]([a-z][a-z0-9$]*)")
_QUOTED = re.compile(r'["“„«](.+)["”“»]')


class Spelling(NamedTuple):
    """One way to write the word, in lower case."""

    # With its tag, as benchmarks write their words: plane_nn.
    written: str
    # A dictionary form, an inflected form or a phrase.
    lemma: str
    # A tag or the beginning of one, or nothing for any class.
    word_class: str
    # Whether only this very form is wanted, and not its inflections.
    is_exact: bool


@dataclass(frozen=True)
class Query:
    """A word (cell), phrase (cell phone), exact form ("cells") or tagged word (record_NOUN).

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

    @property
    def has_word_class(self) -> bool:
        return any(spelling.word_class for spelling in self.spellings)

    @property
    def without_word_class(self) -> str:
        parts = zip(self.text.split("|"), self.spellings, strict=True)
        return "|".join(
            part.strip()[: -1 - len(spelling.word_class)] if spelling.word_class else part
            for part, spelling in parts
        )


def tidy(text: str) -> str:
    """Give typed text single spaces and modern letters."""
    return modernise(" ".join(text.split()))


@lru_cache(maxsize=20_000)
def _parse(typed: str) -> Query:
    text = tidy(typed)
    return Query(text, tuple(_spelling(part.strip()) for part in fold(text).split("|")))


def _spelling(written: str) -> Spelling:
    tagged = _TAGGED.fullmatch(written)
    lemma, word_class = tagged.groups() if tagged else (written, "")
    quoted = _QUOTED.fullmatch(lemma)
    return Spelling(written, quoted[1] if quoted else lemma, word_class, bool(quoted))
