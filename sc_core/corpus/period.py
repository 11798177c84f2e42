"""One period of a comparison: a corpus, or some of its documents."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.filters import Filter
from sc_core.corpus.index import Corpus, value_key
from sc_core.corpus.labels import year_range, years_name
from sc_core.corpus.query import Query
from sc_core.corpus.search import Candidates, find, usual_types
from sc_core.corpus.uses import Uses
from sc_core.runtime.errors import UserError, listing
from sc_core.runtime.keys import cache_key
from sc_core.runtime.memory import remembered
from sc_core.runtime.storage import digest

_NO_FILTER = Filter()
_SENTENCES_AT_ONCE = 200_000
_STRETCHES = 100
_LONGEST_STRETCH = 300


@dataclass(frozen=True, eq=False)
class Period:
    name: str
    corpus: Corpus
    # Which of the corpus's documents belong, shape (documents,).
    documents: NDArray[np.bool_]
    # Whether it was chosen as a range of years.
    is_years: bool = False
    # The column, if it was chosen as a group.
    column: str = ""

    @cached_property
    def distinct_sentences(self) -> NDArray[np.bool_]:
        """Mark the sentences that belong, each only where it first occurs. Scores use these."""
        sentences = np.flatnonzero(self.documents[self.corpus.sentence_document])
        _, first = np.unique(self.corpus.sentence_hash[sentences], return_index=True)
        kept = np.zeros(len(self.corpus.sentences), bool)
        kept[sentences[first]] = True
        return kept

    @cached_property
    def stretches(self) -> NDArray[np.int64]:
        """Number each sentence's run of neighbours. Runs stand in where documents are too few."""
        length = np.clip(self.distinct_sentences.sum() // _STRETCHES, 1, _LONGEST_STRETCH)
        return self.distinct_sentences.cumsum() // length

    @cached_property
    def type_counts(self) -> NDArray[np.int64]:
        """Count each of the corpus's types in the distinct sentences."""
        return _count_types(self.corpus, self.distinct_sentences)

    @cached_property
    def all_type_counts(self) -> NDArray[np.int64]:
        return _count_types(self.corpus, self.documents[self.corpus.sentence_document])

    @property
    def years(self) -> tuple[int, int] | None:
        dates = self.corpus.dates[self.documents]
        known = dates[~np.isnan(dates)]
        return (int(known.min()), int(known.max())) if len(known) else None

    @cached_property
    def document_count(self) -> int:
        """Count its documents, taking those with one id as one."""
        return len(np.unique(self.corpus.document_unit[self.documents]))

    @cached_property
    def token_count(self) -> int:
        """Count all its words, those of repeated sentences too."""
        is_inside = self.documents[self.corpus.sentence_document]
        return int(np.diff(self.corpus.token_edges)[is_inside].sum())

    @cached_property
    def distinct_token_count(self) -> int:
        return int(np.diff(self.corpus.token_edges)[self.distinct_sentences].sum())

    @cached_property
    def key(self) -> str:
        return cache_key("period", self.corpus, self.documents)

    @cached_property
    def text_fingerprint(self) -> str:
        """Name the period's text as adapted models store it."""
        return digest(self.corpus.text_fingerprint, np.packbits(self.documents).tobytes())

    @cached_property
    def capital_share(self) -> float:
        """Return about what share of its words have a capital inside a sentence."""
        has_capital = np.fromiter((form[0].isupper() for form in self.corpus.forms), bool)
        inside = self.type_counts[has_capital].sum() - self.distinct_sentences.sum()
        return float(inside / max(self.distinct_token_count, 1))

    def candidates(self, word: str | Query) -> Candidates:
        """Find every place in this period that may be a use of the word."""
        found = find(self.corpus, Query.of(word))
        return found.where(self.documents[found.uses.document_numbers])

    def sure_uses(self, word: str | Query) -> Uses:
        """Find the uses that need no tagger, with a repeated sentence taken once."""
        found = self.candidates(word)
        return self.distinct(found.uses[~found.is_doubtful])

    def uses(self, word: str | Query) -> Uses:
        """Find the word's uses without a tagger, giving each form its likeliest lemma."""
        found, types = self.candidates(word).uses, usual_types(self.corpus, Query.of(word))
        return found if types is None else found[np.isin(found.types, types)]

    def count(self, word: str | Query) -> int:
        """Count the word's `uses`, without finding them where its types alone tell."""
        types = usual_types(self.corpus, Query.of(word))
        return len(self.uses(word)) if types is None else int(self.all_type_counts[types].sum())

    def distinct(self, found: Uses) -> Uses:
        """Take a repeated sentence's uses once."""
        if not self.corpus.marked:
            return found[self.distinct_sentences[found.spans[:, 0]]]
        # Two excerpts may be one sentence with different uses marked.
        return found[np.sort(np.unique(found.keys, return_index=True)[1])]


@remembered(4)
def whole(corpus: Corpus, name: str, where: Filter = _NO_FILTER) -> Period:
    """Make one period of all the documents that pass a filter."""
    return _period(name, corpus, np.ones(len(corpus.documents), bool), where)


@remembered(16)
def group(corpus: Corpus, column: str, value: str, where: Filter = _NO_FILTER) -> Period:
    """Make a period of the documents that have a value in a metadata column."""
    name = corpus.values_of(column).get(value_key(value))
    if name is None:
        values = listing(corpus.groups[column])
        raise UserError(f"No document has {value} as its {column}; there are {values}.")
    member = np.array([each == name for each in corpus.column(column)])
    title = f"{column.capitalize()} {name}" if name.isdigit() else name
    return replace(_period(title, corpus, member, where), column=column)


@remembered(16)
def years(corpus: Corpus, label: str, where: Filter = _NO_FILTER) -> Period:
    """Make a period of the documents from a range of years, such as `1790-1900`."""
    first, last = year_range(label)
    if corpus.years is None:
        raise UserError("This corpus has no dates, so it cannot be split by years.")
    member = (corpus.dates >= first) & (corpus.dates <= last)
    if not member.any():
        span = "{} to {}".format(*corpus.years)
        raise UserError(f"No document is dated {label}; this corpus runs from {span}.")
    return _period(years_name(first, last), corpus, member, where, is_years=True)


def _period(
    name: str, corpus: Corpus, member: NDArray[np.bool_], where: Filter, is_years: bool = False
) -> Period:
    member = member & where.documents(corpus)
    if not member.any():
        raise UserError(f"No document of {name} is left where {where.description}.")
    return Period(name, corpus, member, is_years)


def _count_types(corpus: Corpus, sentences: NDArray[np.bool_]) -> NDArray[np.int64]:
    counts = np.zeros(len(corpus.forms), np.int64)
    for at in range(0, len(sentences), _SENTENCES_AT_ONCE):
        edges = corpus.token_edges[at : at + _SENTENCES_AT_ONCE + 1]
        kept = np.repeat(sentences[at : at + _SENTENCES_AT_ONCE], np.diff(edges))
        counts += np.bincount(corpus.token_type[edges[0] : edges[-1]][kept], minlength=len(counts))
    return counts
