"""Semantic Change Explorer: how word meanings differ between periods or domains."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sc_core.corpus.source import Source
    from sc_core.embed.adapted import Plan
    from sc_core.evaluate.planted import plant, recovery
    from sc_core.runtime.errors import UserError
    from sc_core.study.adaptation import adapt
    from sc_core.study.agreement import agreement
    from sc_core.study.concordance import concordance
    from sc_core.study.groups import rank_groups
    from sc_core.study.neighbourhood import neighbourhood
    from sc_core.study.ranking import rank
    from sc_core.study.sense_names import headline, sense_table, with_substitutes
    from sc_core.study.story import word_story
    from sc_core.study.study import Study
    from sc_core.study.timeline import word_timeline

__all__ = [
    "Plan",
    "Source",
    "Study",
    "UserError",
    "adapt",
    "agreement",
    "concordance",
    "headline",
    "neighbourhood",
    "plant",
    "rank",
    "rank_groups",
    "recovery",
    "sense_table",
    "with_substitutes",
    "word_story",
    "word_timeline",
]

# Imported on first use, so that `semchange --help` does not wait for pandas.
_HOMES = {
    "Plan": "embed.adapted",
    "Source": "corpus.source",
    "Study": "study.study",
    "UserError": "runtime.errors",
    "adapt": "study.adaptation",
    "agreement": "study.agreement",
    "concordance": "study.concordance",
    "headline": "study.sense_names",
    "neighbourhood": "study.neighbourhood",
    "plant": "evaluate.planted",
    "rank": "study.ranking",
    "rank_groups": "study.groups",
    "recovery": "evaluate.planted",
    "sense_table": "study.sense_names",
    "with_substitutes": "study.sense_names",
    "word_story": "study.story",
    "word_timeline": "study.timeline",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
