"""Word classes, and what the tags of several tag sets say about them."""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.document import Passage


class WordClass(IntEnum):
    """The Universal Dependencies classes that matter here. OTHER is mostly function words."""

    NOUN = 0
    VERB = 1
    ADJ = 2
    ADV = 3
    PROPN = 4
    NUM = 5
    OTHER = 6

    @property
    def label(self) -> str:
        return ("noun", "verb", "adjective", "adverb", "name", "numeral", "function word")[self]


# A `WordClass` for each use.
Classes = NDArray[np.intp]

ANY_CLASS = 2 ** len(WordClass) - 1
CONTENT = (WordClass.NOUN, WordClass.VERB, WordClass.ADJ, WordClass.ADV)

# How tags begin in the Universal, Penn, CLAWS, STTS and TreeTagger sets. The first match counts.
_PREFIXES = {
    WordClass.PROPN: ("propn", "nnp", "np", "nam"),
    WordClass.NOUN: ("noun", "nn", "nom"),
    WordClass.VERB: ("verb", "vb", "vv", "ver"),
    WordClass.ADJ: ("adj", "jj", "aj"),
    WordClass.ADV: ("adv", "rb", "av", "rr"),
    WordClass.NUM: ("num", "cd", "crd", "card", "mc"),
}
# Tags too short to be told by their beginning: of the Penn historical corpora, STTS, SUC and NUPOS.
_WHOLE_TAGS = {
    **dict.fromkeys(("n", "ns", "n1", "n2", "subst"), "NOUN"),
    **dict.fromkeys(("v", "vag", "van"), "VERB"),
    **{"j": "ADJ", "ab": "ADV", "ne": "PROPN", "pm": "PROPN"},
}


class ClassedUse(NamedTuple):
    """A word of a text that people have tagged."""

    passage: Passage
    lemma: str
    word_class: WordClass
    is_preposition: bool = False


def as_bits(classes: Iterable[WordClass]) -> int:
    """Write a set of classes as one number."""
    return sum(1 << each for each in set(classes))


def class_of_tags(tags: str) -> WordClass:
    """Read a token's class from the first of its tags."""
    tag = tags.lower().partition(" ")[0]
    # Historical and CLAWS tags add a case, or a second guess.
    if whole := _WHOLE_TAGS.get(re.split(r"[-_+^$]", tag)[0]):
        return WordClass[whole]
    found = (each for each, prefixes in _PREFIXES.items() if tag.startswith(prefixes))
    return next(found, WordClass.OTHER)
