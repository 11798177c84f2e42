"""A sense lens: a linear map onto the directions along which the senses of a word differ."""

import re
import zipfile
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from sc_core.embed import models
from sc_core.embed.backends.network import Vectors
from sc_core.runtime.errors import UserError
from sc_core.runtime.keys import cache_key
from sc_core.runtime.paths import ASSETS, home, typed_path
from sc_core.runtime.storage import replacing

SHIPPED = ASSETS / "lenses"
# In place of a layer pooling, this names a model's topic lens. That keeps the directions of the
# last layer along which a word's uses vary most, whatever their senses.
TOPICS = "topics"
_FORMAT = 1


@dataclass(frozen=True, eq=False)
class Lens:
    """Belongs to one revision of one model, and one layer pooling."""

    revision: str
    # Shape (dimensions,).
    mean: Vectors
    # Shape (dimensions, directions), best first. Within a sense, each varies by about 1.
    directions: Vectors
    # How well each direction tells senses apart, shape (directions,).
    weights: Vectors

    def project(self, vectors: Vectors) -> Vectors:
        return (vectors - self.mean) @ self.directions

    @cached_property
    def key(self) -> str:
        return cache_key("lens", self.mean, self.directions, self.weights)


def user_lenses() -> Path:
    return home() / "lenses"


def find_lens(model: str, layers: str) -> Lens | None:
    """Find the user's own lens for a model and its layers, or else a shipped one."""
    for folder in (user_lenses(), SHIPPED):
        path = folder / _file_name(model, layers)
        if path.exists():
            lens = _read(path, path.stat().st_mtime_ns)
            if lens.revision == models.revision(model):
                return lens
    return None


def lens_poolings(model: str) -> tuple[str, ...]:
    """List the layer poolings for which a model has a lens."""
    stem = _file_name(model, "").removesuffix(".npz")
    files = (path for folder in (user_lenses(), SHIPPED) for path in folder.glob(f"{stem}*.npz"))
    poolings = sorted({path.stem.removeprefix(stem) for path in files} - {TOPICS})
    return tuple(layers for layers in poolings if find_lens(model, layers))


def save_lens(lens: Lens, model: str, layers: str, folder: Path) -> Path:
    path = folder / _file_name(model, layers)
    with replacing(path) as draft:
        np.savez(
            draft,
            format=_FORMAT,
            revision=lens.revision,
            mean=lens.mean,
            directions=lens.directions.astype(np.float16),
            weights=lens.weights,
        )
    return path


def _file_name(model: str, layers: str) -> str:
    if model not in models.MODELS and typed_path(model).is_dir():
        model = str(typed_path(model).resolve())
    return re.sub(r"[^\w.-]+", "_", model)[-150:].lstrip(".") + f".{layers}.npz"


@lru_cache(maxsize=16)
def _read(path: Path, modified: int) -> Lens:
    try:
        with path.open("rb") as file, np.load(file) as stored:
            if stored["format"] != _FORMAT:
                raise UserError(f"The lens {path} is from a later release; upgrade, or remove it.")
            arrays = (stored[name].astype("f4") for name in ("mean", "directions", "weights"))
            return Lens(str(stored["revision"]), *arrays)
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise UserError(f"The lens {path} is damaged; fit it again, or remove it.") from error
