"""What was understood of a corpus, in a form that shows a misreading at a glance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.document import PATH_COLUMNS
from sc_core.corpus.language import modernise
from sc_core.corpus.period import Period
from sc_core.runtime.memory import remembered

Value = TypeVar("Value")

_SENTENCES, _LONGEST_SENTENCE = 6, 400
_MOST_COLUMNS, _MOST_VALUES = 8, 12


class Part(NamedTuple):
    name: str
    documents: int
    words: int


class GroupSizes(NamedTuple):
    column: str
    origin: str
    parts: list[Part]


class SampleSentence(NamedTuple):
    document: str
    year: int | None
    text: str


@dataclass(frozen=True)
class Overview:
    undated: int
    # Where the dates came from, in words.
    dates_from: str
    # What else could be the date, if there is a choice worth offering.
    date_choices: dict[str, str]
    decades: list[Part]
    groupings: list[GroupSizes]
    # Spread evenly over the text, and spelled as the model reads them.
    sentences: list[SampleSentence]


@remembered(4)
def overview(text: Period) -> Overview:
    corpus, report = text.corpus, text.corpus.report
    numbers = np.flatnonzero(text.documents)
    sizes = np.diff(corpus.token_edges)
    words = np.bincount(corpus.sentence_document, sizes, len(corpus.documents))[numbers]
    years = [corpus.documents[number].year for number in numbers]
    decades = _parts([None if year is None else year // 10 * 10 for year in years], words)
    dated = sorted(decade for decade in decades if decade is not None)
    groupings = []
    for column in [name for name in corpus.groups if name != report.date_column][:_MOST_COLUMNS]:
        values = corpus.column(column)
        origin = report.column_origins.get(column) or (
            "the files' paths" if column in PATH_COLUMNS else "the files themselves"
        )
        groupings.append(GroupSizes(column, origin, _largest([values[n] for n in numbers], words)))
    origins = (f"{origin} ({count:,})" for origin, count in report.date_origins.items())
    return Overview(
        years.count(None),
        ", ".join(origins) or ("the corpus itself" if corpus.years else "nowhere"),
        report.date_choices if len(report.date_choices) > 1 or None in years else {},
        [Part(f"{decade}s", *decades[decade]) for decade in dated]
        + ([Part("undated", *decades[None])] if None in decades else []),
        groupings,
        _sentences(text),
    )


def _parts(values: Sequence[Value], words: NDArray[np.number]) -> dict[Value, tuple[int, int]]:
    sizes = Counter[Value]()
    for value, size in zip(values, words.tolist(), strict=True):
        sizes[value] += int(size)
    return {value: (count, sizes[value]) for value, count in Counter(values).items()}


def _largest(values: list[str], words: NDArray[np.number]) -> list[Part]:
    parts = _parts(values, words)
    named = [Part(str(value), *sizes) for value, sizes in parts.items() if value]
    named.sort(key=lambda part: (-part.words, part.name))
    if len(rest := named[_MOST_VALUES:]) > 1:
        sizes = sum(part.documents for part in rest), sum(part.words for part in rest)
        named[_MOST_VALUES:] = [Part(f"({len(rest):,} others)", *sizes)]
    return named + ([Part("(none)", *parts[""])] if "" in parts else [])


def _sentences(text: Period) -> list[SampleSentence]:
    corpus = text.corpus
    every = np.flatnonzero(text.documents[corpus.sentence_document])
    return [
        SampleSentence(
            *corpus.documents[corpus.sentence_document[number]],
            modernise(corpus.sentences[number][:_LONGEST_SENTENCE]),
        )
        for number in np.unique(every[np.linspace(0, len(every) - 1, _SENTENCES).astype(int)])
    ]
