"""Text that comes as tokens with their own lemmas and tags, put together as sentences."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.sentences import CLITICS, CLOSERS, STOPS

Item = TypeVar("Item", bound=Hashable)
# A form, its lemma and its tags. The last two may be empty.
Word = tuple[str, str, str]

MOST_TOKENS_A_SENTENCE = 1000
_OPENERS = ("(", "[", "“", "¿", "¡")


class Surface(NamedTuple):
    """A token as written, and the (lemma, tags) of each word in it: German `am` has two."""

    form: str
    words: tuple[tuple[str, str], ...] = (("", ""),)
    space_after: bool = True
    space_before: bool = True
    ends_sentence: bool = False


# These have no form, and only say something about the token before them.
NOTHING = Surface("")
SENTENCE_END = Surface("", ends_sentence=True)
GLUE = Surface("", space_after=False)


class Annotated(NamedTuple):
    sentences: list[str]
    words: list[Word]
    # For each token, the number of its word and its place in its sentence.
    token_word: NDArray[np.intp]
    token_start: NDArray[np.intp]
    # For each sentence, how many tokens it has.
    token_counts: NDArray[np.intp]

    def tokens(self) -> Iterator[tuple[str, int, Word]]:
        """Yield each token's sentence, its place there and its word."""
        sentences = np.repeat(np.arange(len(self.sentences)), self.token_counts)
        for sentence, start, word in zip(sentences, self.token_start, self.token_word, strict=True):
            yield self.sentences[sentence], int(start), self.words[word]


def running(form: str, lemma: str = "", tags: str = "", stops_end: bool = True) -> Surface:
    """Space a token as in running text, for a format that does not say where the spaces were."""
    clings = form in (*STOPS, *CLOSERS, ",", ";", ":") or form.lower() in CLITICS
    is_end = stops_end and form in STOPS
    return Surface(form, ((lemma, tags),), form not in _OPENERS, not clings, is_end)


def annotate(items: Sequence[Item], surface: Callable[[Item], Surface]) -> Annotated:
    """Join tokens into sentences. Each distinct item, such as a file's line, is looked at once."""
    numbers: dict[Item, int] = defaultdict(count().__next__)
    order = np.fromiter(map(numbers.__getitem__, items), np.intp, len(items))
    kinds = [*map(surface, numbers), NOTHING]
    forms, _, *flags = zip(*kinds, strict=True)
    lengths = np.fromiter(map(len, forms), np.intp)
    after, before, ends = np.array(flags, bool)[:, order]
    written = np.flatnonzero(lengths[order])
    if not len(written):
        return Annotated([], [], written, written, written)
    # A token takes on what the formless items after it say.
    after, before = np.logical_and.reduceat(after, written), before[written]
    is_marked = np.logical_or.reduceat(ends & (lengths[order] == 0), written)
    is_stop, order = ends[written], order[written]
    tokens = np.array(forms, object)[order]
    ends = _sentence_ends(tokens, is_stop, is_marked, before)
    spaced = after & np.append(before[1:], False) & ~ends

    text = "".join(np.array([forms, [f + " " for f in forms]], object)[spaced * 1, order].tolist())
    edges = np.append(0, (lengths[order] + spaced).cumsum())
    sentence_edges = edges[np.append(0, np.flatnonzero(ends) + 1)]
    cuts = sentence_edges.tolist()
    sentences = list(map(text.__getitem__, map(slice, cuts, cuts[1:])))

    words = [k.words if any(map(str.isalnum, k.form)) else () for k in kinds]
    sizes = np.fromiter(map(len, words), np.intp)
    places = np.repeat(np.arange(len(order)), sizes[order])
    within = np.arange(len(places)) - np.searchsorted(places, places)
    sentence = (ends.cumsum() - ends)[places]
    return Annotated(
        sentences,
        [(form, *word) for form, of_form in zip(forms, words, strict=True) for word in of_form],
        (sizes.cumsum() - sizes)[order[places]] + within,
        edges[places] - sentence_edges[sentence],
        np.bincount(sentence, minlength=len(sentences)),
    )


def _sentence_ends(
    tokens: NDArray[np.object_],
    is_stop: NDArray[np.bool_],
    is_marked: NDArray[np.bool_],
    space_before: NDArray[np.bool_],
) -> NDArray[np.bool_]:
    """Mark each sentence's last token. After a stop, what closes the sentence is still in it."""
    ends, is_quote = is_stop | is_marked, tokens == '"'
    ends[-1] = True
    # Within a paragraph, every second quotation mark closes.
    quotes = is_quote.cumsum()
    earlier = np.append(0, np.maximum.accumulate(quotes * is_marked)[:-1])
    closes = np.append(~space_before | is_quote & ((quotes - earlier) % 2 == 0), False)[1:]
    while len(early := np.flatnonzero(ends & closes & ~is_marked)):
        ends[early], ends[early + 1] = False, True
    places = np.arange(len(ends))
    first = np.maximum.accumulate(places * np.append(True, ends[:-1]))
    return np.asarray(ends | ((places - first + 1) % MOST_TOKENS_A_SENTENCE == 0))
