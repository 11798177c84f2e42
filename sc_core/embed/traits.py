"""Looking up what kind of model a name stands for."""

from functools import lru_cache
from pathlib import Path

from sc_core.embed import models
from sc_core.embed.adapted import find_adapted
from sc_core.embed.backends.device import device
from sc_core.embed.lens import lens_poolings
from sc_core.embed.markers import MARKERS
from sc_core.embed.recipe import ModelTraits

_TOKENIZER_FILES = ("added_tokens.json", "tokenizer_config.json", "tokenizer.json")


def look_up_traits(model: str, use_gpu: bool = True) -> ModelTraits:
    """Read a model's traits from this computer. Download a model that is not listed first."""
    adapted = find_adapted(model)
    precision = models.usual_precision(adapted.base if adapted else model)
    if precision == "int8" and use_gpu and device() != "cpu":
        precision = "fp16"
    if adapted:
        return ModelTraits(precision, adapted=adapted)
    if model in models.MODELS:
        return ModelTraits(precision, lens_layers=lens_poolings(model))
    if folder := models.on_this_computer(model):
        has_markers = _has_markers(folder, models.revision(model))
        return ModelTraits(precision, has_markers, lens_poolings(model))
    return ModelTraits(precision)


@lru_cache(maxsize=8)
def _has_markers(folder: Path, revision: str) -> bool:
    """Search the tokenizer's files as they are, since loading them would take seconds."""
    texts = (file.read_bytes() for name in _TOKENIZER_FILES if (file := folder / name).exists())
    return any(all(f'"{marker}"'.encode() in text for marker in MARKERS) for text in texts)
