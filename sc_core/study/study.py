"""Two periods and the settings under which they are compared."""

import copy
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.catalogue import resolve
from sc_core.corpus.index import hash_texts
from sc_core.corpus.language import fold, modernise
from sc_core.corpus.period import Period
from sc_core.corpus.search import needs_tags
from sc_core.corpus.source import Source
from sc_core.corpus.vocabulary import are_characters, shared_vocabulary, usual_min_count
from sc_core.embed.embedder import Embedder
from sc_core.errors import UserError
from sc_core.measure.evidence import Evidence
from sc_core.progress import Progress, silent
from sc_core.storage import digest
from sc_core.study.comparison import Comparison, open_periods
from sc_core.study.methods import for_uses
from sc_core.study.sample import Sample
from sc_core.study.settings import OPEN, Settings

# Five against five can be dealt in 126 ways, which leaves room for p < 0.05.
_FEWEST_DOCUMENTS = 5

Texts = Source | str | os.PathLike[str]


class Study:
    """Compare two corpora, or two `periods` of one: year ranges, or values of the column `by`.

    Other keywords are the fields of `Settings`. No model is loaded until vectors are needed.
    """

    def __init__(
        self,
        a: Texts,
        b: Texts | None = None,
        *,
        periods: Sequence[str] | None = None,
        by: str = "",
        names: Sequence[str] | None = None,
        progress: Progress = silent,
        **settings: Any,
    ) -> None:
        chosen = Settings(**settings)
        # Refuse an undefined combination before the slow step of reading the corpora.
        chosen.resolved("en")
        self._chosen = chosen
        second = _source(b, progress) if b else None
        self._comparison = Comparison(_source(a, progress), second, periods, by, names)
        self.periods = open_periods(self._comparison, chosen.language, progress)
        self.settings = chosen.resolved(self.periods[0].corpus.language)
        if self.settings.min_count == OPEN:
            threshold = usual_min_count(self.periods, self.settings.min_uses)
            self.settings = replace(self.settings, min_count=threshold)
        self.embedder = Embedder(self.settings.recipe, progress)
        self.shuffle: int | None = None

    def with_settings(self, **changes: Any) -> "Study":
        """The same comparison under other settings."""
        a, b, periods, by, names = self._comparison
        arguments = {"periods": periods, "by": by, "names": names, **self._chosen.chosen()}
        twin = Study(a, b, **{**arguments, **changes})
        twin.shuffle = self.shuffle
        return twin

    def with_periods(self, periods: Sequence[str]) -> "Study":
        return self.with_settings(periods=periods)

    def shuffled(self, number: int = 0) -> "Study":
        """A baseline in which nothing changed: each word's documents get periods at random."""
        twin = copy.copy(self)
        twin.shuffle = number
        return twin

    @property
    def has_documents(self) -> bool:
        """Whether both periods have enough documents to test whole documents against chance."""
        return all(period.document_count >= _FEWEST_DOCUMENTS for period in self.periods)

    @property
    def lacks_lens(self) -> bool:
        usual = for_uses(self.settings.method).defaults(self.settings.model)["lens"]
        return (self._chosen.lens or usual) != self.settings.lens

    @property
    def source(self) -> str:
        """The first corpus's path, or its name if it is built in."""
        return self._comparison.a.path

    @property
    def names(self) -> tuple[str, str]:
        return self.periods[0].name, self.periods[1].name

    @property
    def key(self) -> str:
        """Equal for two studies whose words have the same samples and vectors."""
        sides = [period.fingerprint for period in self.periods]
        sampling = (self.settings.min_uses, self.settings.max_uses, self.settings.seed)
        return digest(sides, self.embedder.key, sampling, self.targets, self.shuffle)

    def words(self, asked: Iterable[str] | None = None) -> list[str]:
        """The words asked for, each once; else the corpus's own targets, or its vocabulary."""
        if asked is not None:
            listed = asked.split(",") if isinstance(asked, str) else asked
            tidy = (modernise(" ".join(word.split())) for word in listed)
            spellings: dict[str, str] = {}
            for word in filter(None, tidy):
                spellings.setdefault(fold(word), word)
            if not spellings:
                raise UserError("The word list is empty; name at least one word.")
            return list(spellings.values())
        words = self.vocabulary()
        if words and not self.targets and are_characters(words):
            raise UserError("This script has no spaces between words; name the words to compare.")
        if not words:
            raise UserError(
                f"No content word has {self.settings.min_count} uses in both periods; "
                "choose larger periods or name the words to compare."
            )
        return list(words)

    def vocabulary(self) -> list[str]:
        return self.targets or shared_vocabulary(self.periods, self.settings.min_count)

    @property
    def targets(self) -> list[str]:
        """The words that the corpus was made for, as a benchmark or the tutorial was."""
        builtin = BUILTIN.get(self.source)
        return list(builtin.words) if builtin else sorted(self.periods[0].corpus.marked)

    def sample(self, word: str) -> Sample:
        least, most, seed = self.settings.min_uses, self.settings.max_uses, self.settings.seed
        counts, uses = zip(*(p.sample(word, most, seed) for p in self.periods), strict=True)
        short = [f"{n} in {name}" for n, name in zip(counts, self.names, strict=True) if n < least]
        problem = f"Too few uses: {' and '.join(short)}; a period needs {least}." if short else ""
        if short and any(needs_tags(period.corpus, word) for period in self.periods):
            problem = "This corpus has no parts of speech; ask for the word without one."
        return Sample(word, counts, uses, problem)

    def evidence(self, sample: Sample) -> Evidence:
        """The sample's cached vectors, grouped into the units that count as independent."""
        a, b = np.split(self.embedder.vectors(*sample.uses), [len(sample.uses[0])])
        units = (
            self.units(period, uses.spans[:, 0])
            for period, uses in zip(self.periods, sample.uses, strict=True)
        )
        evidence = Evidence.of(a, b, *units)
        if self.shuffle is None:
            return evidence
        return evidence.shuffled(self.rng(sample.word, 1 + self.shuffle))

    def units(self, period: Period, sentences: NDArray[np.integer]) -> NDArray[np.int64]:
        """Each sentence's document or, where documents are too few, its stretch of text."""
        if self.has_documents:
            return period.corpus.document_unit[period.corpus.sentence_document[sentences]]
        return period.stretches[sentences]

    def dealt(self, number: int) -> list[NDArray[np.int64]]:
        """For each period, a random side (0 or 1) for every sentence, alike within a unit."""
        rng, sides = np.random.default_rng([self.settings.seed, number]), []
        for period in self.periods:
            units = self.units(period, np.arange(len(period.sentences)))
            own = rng.permutation(np.unique(units[period.documents[period.corpus.sentence_document]]))
            sides.append(np.isin(units, own[::2]).astype(np.int64))
        return sides

    def rng(self, word: str, stream: int = 0) -> np.random.Generator:
        """Random numbers of this word's own, whichever other words there are."""
        return np.random.default_rng([self.settings.seed, stream, *hash_texts([fold(word)])])


def _source(texts: Texts, progress: Progress) -> Source:
    source = texts if isinstance(texts, Source) else Source(os.fspath(texts))
    return source._replace(path=resolve(os.fspath(source.path), progress))
