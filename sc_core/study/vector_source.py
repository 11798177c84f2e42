"""From a study's settings to what gives its uses their vectors."""

from dataclasses import replace
from functools import partial

from sc_core.corpus.period import Period
from sc_core.corpus.units import sides
from sc_core.embed.adapted import find_adapted
from sc_core.embed.combined import ByPeriod, SideBySide
from sc_core.embed.embedder import Embedder, VectorSource
from sc_core.embed.models import large_model_for, sense_layers
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress
from sc_core.study.settings import Settings


def vector_source(
    settings: Settings, periods: tuple[Period, Period], progress: Progress
) -> VectorSource:
    if adapted := find_adapted(settings.model):
        if not adapted.fits(periods):
            raise UserError(
                f"The model {settings.model} was adapted to {' against '.join(adapted.names)}; "
                "compare those, or choose another model."
            )
        members = [Embedder(replace(settings.recipe, model=side)) for side in adapted.sides]
        return ByPeriod(members, partial(sides, periods, adapted.shuffle))
    own, large = Embedder(settings.recipe, progress), large_model_for(settings.language)
    if settings.preset == "fast" or settings.model == large:
        return own
    second = replace(settings.recipe, model=large, layers=sense_layers(large))
    return SideBySide([own, Embedder(second, progress)])
