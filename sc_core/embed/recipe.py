"""All that a use's vector depends on, besides the use."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from sc_core.embed.adapted import Adapted
from sc_core.embed.models import sense_layers

SUBWORDS = {"mean": "Mean", "sum": "Sum", "marked": "Marked sentence"}
PRECISIONS = {"int8": "Fast (int8)", "fp16": "Fast on a GPU (fp16)", "fp32": "Exact (fp32)"}
LENS = {"on": "On", "off": "Off"}

# In place of one of `SUBWORDS`: the word is hidden, and the model reads only its context.
MASKED = "masked"

USUAL_CONTEXT = 32
_OF_A_MARKER_MODEL = {"subwords": "marked", "layers": "last", "context": 128, "lens": "off"}


@dataclass(frozen=True)
class ModelTraits:
    """What has to be looked up about a model before its settings can be resolved."""

    precision: str = "fp32"
    # Whether it reads a word between <t> and </t>, as XL-LEXEME does.
    reads_markers: bool = False
    # The layer poolings for which it has a sense lens.
    lens_layers: tuple[str, ...] = ()
    adapted: Adapted | None = None


@dataclass(frozen=True)
class Recipe:
    model: str
    layers: str = "last4"
    subwords: str = "mean"
    # The window's width in subwords; 0 is the whole context, as far as the model can read.
    context: int = 0
    precision: str = "fp32"
    lens: str = "off"

    @classmethod
    def usual(cls, model: str, traits: ModelTraits, preferred: Mapping[str, Any]) -> "Recipe":
        """Choose how to read with a model: as a method prefers, unless the model forbids it."""
        parts = {"layers": sense_layers(model), "context": USUAL_CONTEXT, "lens": "on"}
        parts |= {"precision": traits.precision, **preferred}
        parts |= _OF_A_MARKER_MODEL if traits.reads_markers else {}
        parts |= {"lens": "off"} if traits.adapted else {}
        return cls(model, **parts)  # type: ignore[arg-type]

    def as_possible(self, traits: ModelTraits) -> "Recipe":
        """Turn the lens off if there is none. One is fitted to a word's own subwords."""
        has_lens = self.subwords != "marked" and self.layers in traits.lens_layers
        return self if has_lens else replace(self, lens="off")

    def caveats(self, traits: ModelTraits) -> list[str]:
        """Say what is lost if this recipe cannot be followed."""
        if self.as_possible(traits) == self:
            return []
        fitted = ", ".join(traits.lens_layers)
        return [
            f"There is no sense lens for {self.model} with layers {self.layers}, so topic, "
            "grammar and style count as much as meaning, and scores agree less with people. "
            + (f"Layers {fitted} have one." if fitted else "The command semchange lens fits one.")
        ]

    @property
    def is_compact(self) -> bool:
        """Tell whether its vectors are few enough in dimensions to invert their covariance."""
        return self.lens == "on"
