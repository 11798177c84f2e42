"""The ways to score a word. A method is one entry in `CONTEXTUAL` or in `STATIC`."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from sc_core.embed.models import sense_layers
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.measure.shift import Shift, measure_shift
from sc_core.measure.sibling import VARIANTS, Siblings
from sc_core.senses.mixture import measure_mixture
from sc_core.study.static_methods import STATIC, StaticMethod

if TYPE_CHECKING:
    from sc_core.study.reference import Reference
    from sc_core.study.settings import Settings


class ContextualMethod(NamedTuple):
    """Compares the vectors that a language model gives to a word's single uses."""

    label: str
    help: str
    # For a model, what the settings that the user leaves open become.
    defaults: Callable[[str], Mapping[str, Any]]
    # From cached vectors to those that the method compares.
    space: Callable[["Reference", Floats], Floats]
    # Every figure that the method has for a word, in the order of `figures`.
    measure: Callable[[Evidence, "Reference", "Settings", np.random.Generator], Sequence[float]]
    figures: Sequence[str]
    # The ranking's columns, and the figure that fills each.
    columns: Callable[["Settings"], Mapping[str, str]]


def variant(metric: str, covariance: str, shuffled: bool = False) -> str:
    """The name of one of the sibling method's figures."""
    return f"{metric} {covariance}" + " shuffled" * shuffled


def _measure_siblings(
    evidence: Evidence, reference: "Reference", settings: "Settings", rng: np.random.Generator
) -> list[float]:
    """All variants at once cost little more than one, and make switching between them instant."""
    one_use_a_unit = Evidence(
        evidence.vectors, np.arange(len(evidence.unit)), evidence.later[evidence.unit]
    )
    return [
        score
        for dealt in (evidence, one_use_a_unit.shuffled(rng))
        for score in Siblings(*dealt.sides(), settings.draws, settings.seed).all_scores(
            settings.lens == "on"
        )
    ]


_SHIFT = ContextualMethod(
    label="Shift",
    help="how far apart a word's old and new uses are, discounted by how much of that "
    "distance is the word's ordinary variety; it comes with a test against chance",
    defaults=lambda model: {"layers": sense_layers(model), "context": 32, "lens": "on"},
    space=lambda reference, vectors: reference.shift_space(vectors),
    measure=lambda evidence, reference, _, rng: measure_shift(evidence, reference.typical, rng),
    figures=Shift._fields,
    columns=lambda settings: {name: name for name in Shift._fields},
)
CONTEXTUAL = {
    "shift": _SHIFT,
    "sibling": ContextualMethod(
        label="Sibling distributions",
        help="the method of Aida and Bollegala (2023), which compares a Gaussian fitted to each "
        "period's uses; words with many senses score high even if nothing changed",
        defaults=lambda model: {"layers": "last4", "context": 0, "lens": "off"},
        space=lambda reference, vectors: reference.sibling_space(vectors),
        measure=_measure_siblings,
        figures=[variant(*pair, shuffled) for shuffled in (False, True) for pair in VARIANTS],
        columns=lambda settings: {
            "score": variant(settings.metric, settings.covariance),
            "shuffled": variant(settings.metric, settings.covariance, shuffled=True),
        },
    ),
    "mixture": _SHIFT._replace(
        label="Mixture",
        help="fits several Gaussians to a word's uses, one for each fine sense, and measures how "
        "their shares moved; it comes with a test against chance",
        measure=lambda evidence, reference, settings, rng: measure_mixture(
            evidence, settings.lens == "on", reference.typical, rng
        ),
    ),
}
METHODS: dict[str, ContextualMethod | StaticMethod] = {**CONTEXTUAL, **STATIC}


def for_uses(method: str) -> ContextualMethod:
    """The method that sees single uses. A static one has none, so its clouds are the default's."""
    return CONTEXTUAL.get(method, _SHIFT)
