"""The word classes that a corpus brings itself."""

import numpy as np

from sc_core.corpus.classes import Classes, WordClass, class_of_tags
from sc_core.corpus.index import Corpus
from sc_core.runtime.memory import remembered

# Nearly all of any corpus's types are content words, names or numbers.
_LEAST_UNDERSTOOD = 0.5
# Where some files have no tags, the model tags them all.
_LEAST_TAGGED = 0.95


@remembered(4)
def is_tagged(corpus: Corpus) -> bool:
    return any(corpus.tags)


@remembered(4)
def own_classes(corpus: Corpus) -> Classes | None:
    """Return each type's class, or None if the corpus has no tags of a set that is known here."""
    if not is_tagged(corpus):
        return None
    known = {tags: class_of_tags(tags) for tags in set(corpus.tags)}
    classes = np.array([known[tags] for tags in corpus.tags], np.intp)
    understood = np.mean(classes != WordClass.OTHER)
    tagged = np.average(list(map(bool, corpus.tags)), weights=corpus.type_counts)
    return classes if understood >= _LEAST_UNDERSTOOD and tagged >= _LEAST_TAGGED else None
