"""A widget for each setting, derived from the table of options."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from pages.state import url
from pages.state.study import resolved
from pages.state.workspace import is_public
from sc_core.corpus.source import Source
from sc_core.embed.adapted import all_adapted
from sc_core.embed.layers import POOLINGS
from sc_core.embed.lens import lens_poolings
from sc_core.embed.models import MODELS
from sc_core.measure.sibling import defined_modes
from sc_core.methods import METHODS
from sc_core.study.settings import OPEN, OPTIONS, PATH_SETTINGS, Settings

_IN_VIEW = ("method", "preset", "model", "layers", "covariance", "metric")
_OF_SOME_METHODS = ("solver", "vectors_a", "vectors_b", "uses", "set_aside", "bring_back")
_OF_A_METHOD = ("layers", "context", "lens")
# Offered for settings that also take what the user types.
_SUGGESTIONS = {"model": {name: name for name in MODELS}, "layers": POOLINGS}


def settings_widgets(chosen: Settings, language: str, sources: Sequence[Source]) -> None:
    settings = resolved(chosen, language, sources)

    def with_method(method: str) -> dict[str, object]:
        return {"method": method, **dict.fromkeys((*_OF_A_METHOD, "metric", "covariance"))}

    _widget("method", settings.method, with_method)
    in_view, folded = st.container(gap="xsmall"), st.expander("More settings")
    # A word's cloud needs a model even where the ranking does not.
    with in_view if "model" in METHODS[settings.method].settings else folded:
        _model_widgets(chosen, settings)
    with folded:
        for name in OPTIONS:
            if name not in _IN_VIEW and _applies(name, settings):
                _widget(name, getattr(settings, name))
        st.button("Reset settings", on_click=url.update, args=[dict.fromkeys(OPTIONS)])


def _applies(name: str, settings: Settings) -> bool:
    """Hide the settings that the method has no use for."""
    if name in PATH_SETTINGS and is_public():
        return False
    return name not in _OF_SOME_METHODS or name in METHODS[settings.method].settings


def _model_widgets(chosen: Settings, settings: Settings) -> None:
    is_sibling, is_compact = settings.method == "sibling", settings.recipe.is_compact
    # Moving to the sibling method by way of its metric keeps the vectors, so it needs no model.
    to_sibling = (
        {}
        if is_sibling
        else {n: getattr(settings, n) for n in _OF_A_METHOD} | {"method": "sibling"}
    )

    def with_metric(metric: str | None) -> dict[str, object]:
        kept = metric and chosen.covariance in defined_modes(metric, is_compact)
        return {**to_sibling, "metric": metric, "covariance": chosen.covariance if kept else None}

    st.segmented_control(
        OPTIONS["preset"].label,
        ["fast", "accurate"],
        required=True,
        format_func=str.capitalize,
        help=OPTIONS["preset"].help,
        **url.bind(
            "preset",
            settings.preset,
            lambda name: {"preset": name, **dict.fromkeys((*_OF_A_METHOD, "model"))},
        ),
    )
    trained = [] if is_public() else [adapted.folder.name for adapted in all_adapted()]
    _widget(
        "model",
        settings.model,
        lambda model: {"model": model, "layers": None, "preset": None},
        also=trained,
    )
    _widget(
        "layers",
        settings.layers,
        also=lens_poolings(settings.model) if settings.model in MODELS else (),
    )
    _widget(
        "covariance",
        settings.covariance if is_sibling else None,
        lambda mode: {**to_sibling, "covariance": mode},
        only=defined_modes(settings.metric, is_compact),
    )
    _widget("metric", settings.metric if is_sibling else None, with_metric)
    if is_sibling and any(
        getattr(settings, n) != v for n, v in METHODS["sibling"].preferred_recipe.items()
    ):
        st.button(
            "Use the paper's vectors",
            help="Last four layers, the whole sentence and no sense lens. "
            "The model reads the uses again.",
            type="tertiary",
            icon=":material/history_edu:",
            on_click=url.update,
            args=[dict.fromkeys((*_OF_A_METHOD, "preset"))],
        )


def _widget(
    name: str,
    value: Any,
    changes: Callable[[Any], Mapping[str, object]] | None = None,
    only: Sequence[str] = (),
    also: Sequence[str] = (),
) -> None:
    option = OPTIONS[name]
    shared = {"help": option.help, **url.bind(name, None if value == OPEN else value, changes)}
    labels = option.choices or _SUGGESTIONS.get(name)
    if option.bounds:
        st.number_input(option.label, *option.bounds, None, placeholder="Automatic", **shared)
    elif labels:
        st.selectbox(
            option.label,
            only or [name for name in dict.fromkeys([*labels, *also, value]) if name],
            index=0 if value else None,
            placeholder="For the sibling method",
            format_func=lambda choice: labels.get(choice, choice),
            accept_new_options=not option.choices and not (name == "model" and is_public()),
            **shared,
        )
    else:
        st.text_input(option.label, **shared)
