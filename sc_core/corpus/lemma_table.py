"""A corpus's lemmas by number, for counting all of them at once. Each form has its likeliest."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.classes import Classes, WordClass
from sc_core.corpus.index import Corpus
from sc_core.corpus.language import capitalises_nouns, fold, lower
from sc_core.corpus.lexicon import lexicon
from sc_core.corpus.tags import own_classes
from sc_core.corpus.uses import Uses
from sc_core.runtime.memory import remembered

UNKNOWN_CLASS = -1
_NEARLY_ALWAYS = 0.8
_TOKENS_AT_ONCE = 5_000_000


@dataclass(frozen=True, eq=False)
class LemmaTable:
    corpus: Corpus
    lemmas: list[str]
    # The number of each type's lemma.
    of_type: NDArray[np.int32]

    def summed(self, by_type: NDArray[np.number]) -> NDArray[np.int64]:
        return np.bincount(self.of_type, by_type, len(self.lemmas)).astype(np.int64)

    def uses(self, lemma: str, documents: NDArray[np.bool_]) -> Uses:
        """Find exactly the tokens that are counted under a lemma in some documents."""
        # A name is listed as it is written.
        listed = self.lemmas if lemma in self.lemmas else self.written
        types = np.flatnonzero(
            self.of_type == (listed.index(lemma) if lemma in listed else -1)
        ).tolist()
        found = Uses(self.corpus, self.corpus.spans(self.corpus.positions(types)))
        return found[documents[found.document_numbers]]

    @cached_property
    def written(self) -> list[str]:
        """Give each lemma's commonest form."""
        commonest = np.empty(len(self.lemmas), np.intp)
        by_count = np.argsort(self.corpus.type_counts, kind="stable")
        commonest[self.of_type[by_count]] = by_count
        return [self.corpus.forms[number] for number in commonest.tolist()]

    @cached_property
    def by_document(self) -> Any:
        """Count each lemma in each document, as a sparse array of shape (documents, lemmas)."""
        from scipy.sparse import csr_array, vstack

        corpus, parts = self.corpus, []
        firsts = np.searchsorted(corpus.sentence_document, np.arange(len(corpus.documents) + 1))
        edges = corpus.token_edges[firsts]
        pieces = np.flatnonzero(np.diff(edges[:-1] // _TOKENS_AT_ONCE, prepend=-1))
        for first, end in zip(pieces, [*pieces[1:], len(edges) - 1], strict=True):
            lemmas = self.of_type[corpus.token_type[edges[first] : edges[end]]]
            counts = np.ones(len(lemmas), np.int32), lemmas, edges[first : end + 1] - edges[first]
            # By way of columns, which sorts the entries by counting.
            parts.append(csr_array(counts, (end - first, len(self.lemmas))).tocsc())
            parts[-1].sum_duplicates()
        return vstack(parts, "csr")

    @cached_property
    def is_name(self) -> NDArray[np.bool_]:
        """Mark the lemmas that are tagged as names, or that have a capital inside a sentence."""
        corpus, counts = self.corpus, self.corpus.type_counts
        if (classes := own_classes(corpus)) is not None:
            return self.summed(counts * (classes == WordClass.PROPN)) > self.summed(counts) / 2
        starts = corpus.token_edges[:-1][np.diff(corpus.token_edges) > 0]
        inside = counts - np.bincount(corpus.token_type[starts], minlength=len(counts))
        has_capital = np.array([form[0].isupper() for form in corpus.forms])
        is_unknown = np.isin(np.arange(len(counts)), list(corpus.unknown))
        # Where every noun has a capital, only the dictionary tells a name from one.
        has_capital &= is_unknown | (not capitalises_nouns(corpus.language))
        # A word that only ever begins a sentence is a name if no dictionary has it.
        inside = np.where(self.summed(inside)[self.of_type] > 0, inside, counts * is_unknown)
        return self.summed(inside * has_capital) > _NEARLY_ALWAYS * self.summed(inside)

    @cached_property
    def usual_classes(self) -> Classes:
        """Give each type its own tag's class, or else the commonest in the language's treebank."""
        if (own := own_classes(self.corpus)) is not None:
            return own
        language = self.corpus.language
        known = lexicon(language).lemmas
        found = (
            known.get(lower(form, language)) or known.get(fold(lemma), {})
            for form, lemma in zip(self.corpus.forms, self.corpus.lemmas, strict=True)
        )
        classes = np.array([next(iter(each), UNKNOWN_CLASS) for each in found], np.intp)
        return np.where(self.is_name[self.of_type], WordClass.PROPN, classes)


@remembered(4)
def lemma_table(corpus: Corpus) -> LemmaTable:
    keys = corpus.lemmas if capitalises_nouns(corpus.language) else map(str.lower, corpus.lemmas)
    numbers: dict[str, int] = {}
    of_type = np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)
    return LemmaTable(corpus, list(numbers), of_type)
