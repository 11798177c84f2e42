"""Fitting the word-class heads and the lexicons, to the treebanks' dev parts and to SemCor."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sc_core.corpus.classes import ClassedUse, Classes, WordClass
from sc_core.corpus.lexicon import write_lexicons
from sc_core.corpus.semcor import read_semcor_classes
from sc_core.corpus.treebanks import read_treebanks
from sc_core.embed import models
from sc_core.embed.backends.network import Vectors
from sc_core.embed.encoder import Encoder
from sc_core.embed.head import HEAD_LAYERS, Head, save_head
from sc_core.embed.recipe import USUAL_CONTEXT, Recipe
from sc_core.runtime.progress import Progress, silent

# Chosen by cross-validation within the dev parts; see docs/accuracy.md.
_INVERSE_PENALTY = 0.01
# SemCor adds edited prose, but it draws the line around adverbs and function words elsewhere.
_SEMCOR_CLASSES = (WordClass.NOUN, WordClass.VERB, WordClass.ADJ)
_SEMCOR_WEIGHT = 0.1
_SEMCOR_STEP = 3
# A language's own variant also sees a little of the other languages.
_OTHERS_STEP = 10
_OTHERS_WEIGHT = 0.3
_ENGLISH, MULTILINGUAL = HEAD_LAYERS


class Tagged(NamedTuple):
    states: Vectors
    classes: Classes


def fit_heads(
    treebanks: Path, semcor: Path, folder: Path, progress: Progress = silent
) -> list[Path]:
    """Fit and save the English head, the multilingual head and each language's lexicon."""
    tagged = read_treebanks(treebanks, "dev")
    prose = [use for use in read_semcor_classes(semcor) if use.word_class in _SEMCOR_CLASSES]
    # Of the others, SemCor would add nothing to the English dictionary.
    inflected = {_form(use) for use in prose if _form(use) != use.lemma}
    more = {"en": [use for use in prose if _form(use) in inflected]}
    saved = [write_lexicons(tagged, more, folder)]
    if "en" in tagged:
        head = _english_head(tagged["en"], prose[::_SEMCOR_STEP], progress)
        saved.append(save_head(head, _ENGLISH, folder))
    by_language = {name: read_tagged(MULTILINGUAL, uses, progress) for name, uses in tagged.items()}
    progress("Fitting the heads", 0, 0)
    return [*saved, save_head(multilingual_head(by_language), MULTILINGUAL, folder)]


def read_tagged(model: str, uses: Sequence[ClassedUse], progress: Progress = silent) -> Tagged:
    """Read uses as a study does by default, pooled over the head's layers."""
    precision = models.usual_precision(model)
    recipe = Recipe(model, HEAD_LAYERS[model], context=USUAL_CONTEXT, precision=precision)
    states = Encoder(recipe, progress).encode([use.passage for use in uses], progress)
    return Tagged(states, np.array([use.word_class for use in uses], np.intp))


def multilingual_head(by_language: Mapping[str, Tagged]) -> Head:
    """Fit a variant for each language, and one for all others in which each weighs the same."""
    variants = {"": fit_for_any_language(list(by_language.values()))}
    for language, own in by_language.items():
        others = [
            (Tagged(tagged.states[::_OTHERS_STEP], tagged.classes[::_OTHERS_STEP]), _OTHERS_WEIGHT)
            for tagged in by_language.values()
            if tagged is not own
        ]
        variants[language] = _fit([(own, 1), *others])
    return as_head(MULTILINGUAL, variants)


def fit_for_any_language(languages: Sequence[Tagged]) -> tuple[Vectors, Vectors]:
    usual = float(np.mean([len(tagged.classes) for tagged in languages]))
    return _fit([(tagged, usual / len(tagged.classes)) for tagged in languages])


def as_head(model: str, variants: Mapping[str, tuple[Vectors, Vectors]]) -> Head:
    weights, bias = map(np.array, zip(*variants.values(), strict=True))
    return Head(HEAD_LAYERS[model], tuple(variants), weights, bias)


def _english_head(treebank: list[ClassedUse], prose: list[ClassedUse], progress: Progress) -> Head:
    own, more = (read_tagged(_ENGLISH, uses, progress) for uses in (treebank, prose))
    return as_head(_ENGLISH, {"en": _fit([(own, 1), (more, _SEMCOR_WEIGHT)])})


def _fit(parts: Sequence[tuple[Tagged, float]]) -> tuple[Vectors, Vectors]:
    """Fit a multinomial logistic regression to weighted parts. Return its weights and bias."""
    from sklearn.linear_model import LogisticRegression

    states, classes = (np.concatenate(each) for each in zip(*(t for t, _ in parts), strict=True))
    weights = np.concatenate([np.full(len(tagged.classes), weight) for tagged, weight in parts])
    mean, spread = states.mean(axis=0), states.std(axis=0)
    fit = LogisticRegression(C=_INVERSE_PENALTY, max_iter=300)
    fit.fit((states - mean) / spread, classes, sample_weight=weights)
    scaled = (fit.coef_ / spread).T
    return scaled.astype("f4"), (fit.intercept_ - mean @ scaled).astype("f4")


def _form(use: ClassedUse) -> str:
    return use.passage.parts()[1].lower()
