"""All that a use's vector depends on, besides the use."""

from dataclasses import dataclass

SUBWORDS = {"mean": "Mean", "sum": "Sum", "marked": "Marked sentence"}
PRECISIONS = {"int8": "Fast (int8)", "fp32": "Exact (fp32)"}
LENS = {"on": "On", "off": "Off"}


@dataclass(frozen=True)
class Recipe:
    model: str
    layers: str = "last4"
    subwords: str = "mean"
    # The window's width in subwords; 0 is the whole context, as far as the model can read.
    context: int = 0
    precision: str = "fp32"
    lens: str = "off"
