"""A word-class head: a linear map from a model's states to the class of a use."""

from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.classes import WordClass
from sc_core.corpus.lexicon import FOLDER
from sc_core.embed.backends.network import Vectors
from sc_core.embed.layers import POOLINGS
from sc_core.embed.recipe import Recipe
from sc_core.runtime.keys import cache_key
from sc_core.runtime.storage import replacing

# The models that have a head, and the layers whose mean it reads. Low layers know the form best.
HEAD_LAYERS = {"bert-base-uncased": "1-8", "xlm-roberta-base": "1-12"}


@dataclass(frozen=True, eq=False)
class Head:
    """It has a variant for each language that it was fitted to."""

    layers: str
    # An empty name stands for any other language.
    languages: tuple[str, ...]
    # Shapes (languages, dimensions, classes) and (languages, classes).
    weights: Vectors
    bias: Vectors

    def classify(self, states: Vectors) -> NDArray[np.intp]:
        """Give each use its class under each variant, shape (uses, languages).

        Nouns and names compete with the other classes as one.
        """
        logits = states @ self.weights + self.bias[:, None]
        noun, name = logits[..., WordClass.NOUN], logits[..., WordClass.PROPN]
        is_noun = np.logaddexp(noun, name) >= logits.max(axis=-1)
        as_noun = np.where(name > noun, WordClass.PROPN, WordClass.NOUN)
        return np.where(is_noun, as_noun, logits.argmax(axis=-1)).T

    def variant(self, language: str) -> int | None:
        """Number the variant that serves a language, if one does."""
        names = (name for name in (language, "") if name in self.languages)
        return next(map(self.languages.index, names), None)

    @cached_property
    def key(self) -> str:
        return cache_key("head", self.layers, self.weights, self.bias)


def find_head(recipe: Recipe) -> Head | None:
    """Find the head that can tag uses in the pass that this recipe makes anyway."""
    if recipe.model not in HEAD_LAYERS or recipe.subwords != "mean":
        return None
    head = _read(recipe.model)
    is_deep_enough = recipe.layers in POOLINGS or _last(recipe.layers) >= _last(head.layers)
    return head if is_deep_enough else None


def save_head(head: Head, model: str, folder: Path) -> Path:
    path = folder / f"{model}.npz"
    with replacing(path) as draft:
        np.savez(draft, **asdict(head))
    return path


def _last(layers: str) -> int:
    return int(layers.split("-")[1])


@cache
def _read(model: str) -> Head:
    with np.load(FOLDER / f"{model}.npz") as stored:
        languages = tuple(stored["languages"].tolist())
        return Head(str(stored["layers"]), languages, stored["weights"], stored["bias"])
