"""The meaning whose rivals are sought: one of a word's senses, or its use in a typed sentence."""

import numpy as np

from sc_core.corpus.dictionary import find_word, unmarked
from sc_core.corpus.document import Passage
from sc_core.corpus.passages import LoosePassages
from sc_core.measure.distances import unit_length
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress
from sc_core.study.study import Study
from sc_core.word.rivals import Sought
from sc_core.word.story import Story

_CONTEXTS = 16


def of_sense(story: Story, sense: int, progress: Progress) -> Sought:
    study = story.study
    by_period = study.sample(story.word, progress).uses
    keys = [key for uses in by_period for key in uses.keys.tolist()]
    vectors = dict(zip(keys, study.space.vectors(by_period, progress), strict=True))
    groups = [story.of_main_class(number) for number in range(len(story.senses))]
    by_sense = [np.array([vectors[key] for key in uses["key"].tolist()]) for uses in groups]
    if not len(by_sense[sense]):
        raise UserError("No sampled use has this sense; type a sentence with it instead.")
    some = groups[sense].sort_values("key")[["left", "word", "right"]][:_CONTEXTS].to_numpy()
    others = [unit_length(v.mean(axis=0)) for n, v in enumerate(by_sense) if n != sense and len(v)]
    contexts = [Passage.of(*use) for use in some]
    return Sought(
        story.labels[sense], by_sense[sense], story.senses[sense].word_class, contexts, others
    )


def of_sentence(study: Study, word: str, sentence: str, progress: Progress) -> Sought:
    passage = unmarked(sentence) or find_word(sentence, word, study.settings.language)
    if passage is None:
        raise UserError("Put *asterisks* around the word in the sentence.")
    typed = LoosePassages([passage])
    word_class = int(study.tagger.guess(typed, progress)[0]) if study.tagger.is_free else None
    label = "{}*{}*{}".format(*passage.parts())
    return Sought(label, study.space.vectors([typed], progress), word_class, [passage])
