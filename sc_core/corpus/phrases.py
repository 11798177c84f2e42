"""Finding the fixed phrases that a word stands in, such as health care and in terms of."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sc_core.corpus.classes import Classes, WordClass
from sc_core.corpus.index import Corpus
from sc_core.corpus.language import fold
from sc_core.corpus.lexicon import lexicon
from sc_core.corpus.period import Period
from sc_core.corpus.surroundings import NO_WORD, Surroundings
from sc_core.corpus.vocabulary import function_words, lemma_counts
from sc_core.runtime.memory import remembered

# Of a phrase, and of the sample that it is found in.
_FEWEST_USES, _SMALLEST_SAMPLE = 4, 15
# How many times commoner a neighbour must be beside the word than elsewhere.
_LEAST_LIFT = 30
# A neighbour makes a phrase if it stands beside this share of the word's uses in one class ...
_LEAST_SHARE = 0.15
# ... or if Dice's coefficient shows that each of the two words calls for the other.
_LEAST_DICE = 0.1
# A preposition alone, as in "in addition", is weaker evidence.
_LEAST_SHARE_AFTER_PREPOSITION = 0.4


class Frame(NamedTuple):
    """The lemmas that stand to the left and right of a word in a phrase. One may be empty."""

    left: str
    right: str


class _Neighbour(NamedTuple):
    lemma: str = ""
    is_content: bool = False
    is_preposition: bool = False


def frames(period: Period, use: Surroundings, word_class: int) -> Iterator[Frame]:
    """Yield the frames that could make this use part of a phrase."""
    describe = _neighbours(period.corpus)
    left, right = describe(use.left.adjacent), describe(use.right.adjacent)
    if left.is_preposition and word_class == WordClass.NOUN:
        if right.is_preposition:
            yield Frame(left.lemma, right.lemma)
        yield Frame(left.lemma, "")
    if left.is_content:
        yield Frame(left.lemma, "")
    if right.is_content:
        yield Frame("", right.lemma)


@remembered(4)
def _neighbours(corpus: Corpus) -> Callable[[int], _Neighbour]:
    closed, prepositions = function_words(corpus.language), lexicon(corpus.language).prepositions

    @cache
    def describe(number: int) -> _Neighbour:
        if number == NO_WORD:
            return _Neighbour()
        lemma, form = fold(corpus.lemmas[number]), fold(corpus.forms[number])
        # A number is no fixed part, and one letter is a split-off ending.
        is_word = not any(map(str.isdigit, form)) and (len(form) > 1 or not form.isascii())
        is_preposition = lemma in prepositions
        is_content = is_word and not is_preposition and closed.isdisjoint((lemma, form))
        return _Neighbour(lemma, is_content, is_preposition)

    return describe


def fixed_frames(
    period: Period, uses: Sequence[Surroundings], classes: Classes, count: int
) -> set[Frame]:
    """Find the frames that are fixed, in a sample of a word that has `count` uses in a period."""
    if len(uses) < _SMALLEST_SAMPLE:
        return set()
    sizes, lemmas = Counter(classes.tolist()), lemma_counts(period).counts
    found = Counter(
        (frame, word_class)
        for use, word_class in zip(uses, classes.tolist(), strict=True)
        for frame in frames(period, use, word_class)
    )

    def is_fixed(frame: Frame, times: int, share: float) -> bool:
        neighbour = max(1, lemmas[frame.left or frame.right])
        lift = share * period.distinct_token_count / neighbour
        if frame.left and frame.right:
            return share >= _LEAST_SHARE
        if frame.left in lexicon(period.corpus.language).prepositions:
            return share >= _LEAST_SHARE_AFTER_PREPOSITION and lift >= _LEAST_LIFT / 2
        dice = 2 * (times / len(uses) * count) / (count + neighbour)
        return lift >= _LEAST_LIFT and (share >= _LEAST_SHARE or dice >= _LEAST_DICE)

    return {
        frame
        for (frame, word_class), times in found.items()
        if times >= _FEWEST_USES and is_fixed(frame, times, times / sizes[word_class])
    }
