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
from sc_core.corpus.language import fold
from sc_core.corpus.period import Period
from sc_core.corpus.query import tidy
from sc_core.corpus.search import needs_tags
from sc_core.corpus.source import Source
from sc_core.corpus.units import has_documents, sides, units
from sc_core.corpus.uses import Uses
from sc_core.corpus.vocabulary import are_characters, shared_vocabulary, usual_min_count
from sc_core.embed.adapted import find_adapted
from sc_core.measure.evidence import Evidence
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.runtime.storage import digest
from sc_core.study.comparison import Comparison, open_periods, parts
from sc_core.study.sample import Sample
from sc_core.study.settings import OPEN, Settings, vector_defaults
from sc_core.study.vector_source import vector_source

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
        self.chosen = chosen
        second = _source(b, progress) if b else None
        self.comparison = Comparison(_source(a, progress), second, periods, by, names)
        self.periods = open_periods(self.comparison, chosen.language, progress)
        self.settings = chosen.resolved(self.periods[0].corpus.language)
        if self.settings.min_count == OPEN:
            threshold = usual_min_count(self.periods, self.settings.min_uses)
            self.settings = replace(self.settings, min_count=threshold)
        self.adapted = find_adapted(self.settings.model)
        # A model that was adapted to shuffled periods is compared by the same deal.
        self._deal = self.adapted.shuffle if self.adapted else None
        self.embedder = vector_source(self.settings, self.periods, progress)
        self.shuffle: int | None = None

    def with_settings(self, **changes: Any) -> "Study":
        """The same comparison under other settings."""
        a, b, periods, by, names = self.comparison
        arguments = {"periods": periods, "by": by, "names": names, **self.chosen.chosen()}
        twin = Study(a, b, **{**arguments, **changes})
        twin.shuffle = self.shuffle
        return twin

    def with_periods(self, periods: Sequence[str]) -> "Study":
        return self.with_settings(periods=periods)

    def periods_named(self, labels: Sequence[str]) -> list[Period]:
        """Any number of the one corpus's ranges of years or groups."""
        return parts(self.periods[0].corpus, self.comparison.by, labels)

    def shuffled(self, number: int = 0) -> "Study":
        """A baseline in which nothing changed: each word's documents get periods at random."""
        if self.adapted and self._deal is None and not self.settings.is_static:
            raise UserError(
                "A model that was told the periods cannot forget them; for its baseline, "
                "adapt another with the periods shuffled."
            )
        twin = copy.copy(self)
        twin.shuffle = number
        return twin

    @property
    def has_documents(self) -> bool:
        return has_documents(self.periods)

    @property
    def lacks_lens(self) -> bool:
        usual = vector_defaults(self.settings.method, self.settings.model)["lens"]
        return (self.chosen.lens or usual) != self.settings.lens

    @property
    def source(self) -> str:
        """The first corpus's path, or its name if it is built in."""
        return self.comparison.a.path

    @property
    def sources(self) -> list[Source]:
        return [source for source in (self.comparison.a, self.comparison.b) if source]

    @property
    def names(self) -> tuple[str, str]:
        return self.periods[0].name, self.periods[1].name

    @property
    def key(self) -> str:
        """Equal for two studies whose words have the same samples and vectors."""
        texts = [period.fingerprint for period in self.periods]
        sampling = (self.settings.min_uses, self.settings.max_uses, self.settings.seed)
        return digest(texts, self.embedder.key, sampling, self.targets, self.shuffle)

    def words(self, asked: Iterable[str] | None = None) -> list[str]:
        """The words asked for, each once; else the corpus's own targets, or its vocabulary."""
        if asked is not None:
            listed = asked.split(",") if isinstance(asked, str) else asked
            spellings: dict[str, str] = {}
            for word in filter(None, map(tidy, listed)):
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
        drawn = [period.sample(word, most, seed) for period in self.periods]
        counts, _, uses = zip(*drawn, strict=True)
        short = [
            f"{each.distinct} in {name}{' without repeats' * (each.distinct < each.total)}"
            for each, name in zip(drawn, self.names, strict=True)
            if each.distinct < least
        ]
        problem = f"Too few uses: {' and '.join(short)}; a period needs {least}." if short else ""
        if short and any(needs_tags(period.corpus, word) for period in self.periods):
            problem = "This corpus has no parts of speech; ask for the word without one."
        if self._deal is not None and not problem and self._dealt_sides(uses).std() == 0:
            problem = "The shuffle left a period with none of its uses."
        return Sample(word, counts, uses, problem)

    def evidence(self, sample: Sample) -> Evidence:
        """The sample's cached vectors, grouped into the units that count as independent."""
        a, b = np.split(self.embedder.vectors(*sample.uses), [len(sample.uses[0])])
        own = zip(self.periods, sample.uses, strict=True)
        evidence = Evidence.of(a, b, *(units(self.periods, p, uses.spans[:, 0]) for p, uses in own))
        if self._deal is not None:
            later = np.zeros_like(evidence.later)
            later[evidence.unit] = self._dealt_sides(sample.uses)
            return evidence._replace(later=later)
        if self.shuffle is None:
            return evidence
        return evidence.shuffled(self.rng(sample.word, 1 + self.shuffle))

    def rng(self, word: str, stream: int = 0) -> np.random.Generator:
        """Random numbers of this word's own, whichever other words there are."""
        return np.random.default_rng([self.settings.seed, stream, *hash_texts([fold(word)])])

    def _dealt_sides(self, samples: Sequence[Uses]) -> NDArray[np.int64]:
        return np.concatenate([sides(self.periods, self._deal, uses) for uses in samples])


def _source(texts: Texts, progress: Progress) -> Source:
    source = texts if isinstance(texts, Source) else Source(os.fspath(texts))
    return source._replace(path=resolve(os.fspath(source.path), progress))
