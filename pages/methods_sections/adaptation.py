"""Adapting the model to the two periods, as a job."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.state import url
from pages.state.jobs import result_of
from pages.state.workspace import removed_work
from pages.widgets.confirm import IN_THE_BIN, confirm
from pages.widgets.text import literal
from sc_core.embed.adapted import FEWEST_SENTENCES, VARIANTS, Adapted, Plan, find_adapted
from sc_core.plots.losses import losses_figure
from sc_core.runtime.errors import UserError
from sc_core.runtime.jobs import Job
from sc_core.runtime.progress import about_so_long
from sc_core.study.adaptation import PAPERS_BEST, adapt, adapted_for, estimate, free_name
from sc_core.study.study import Study

_OF_A_MODEL = dict.fromkeys(("layers", "context", "lens", "precision", "subwords", "preset"))


def adaptation_section(study: Study) -> None:
    st.header(literal(f"Adapt the model to {study.title}"), anchor=False)
    st.caption(
        "Aida and Bollegala's best result is from a model that was trained further on both "
        "periods, and told which it was reading. That takes minutes to hours."
    )
    if "adapting" in st.session_state:
        _watch(*st.session_state["adapting"])
    elif not study.traits.adapted and st.toggle("Set up the training"):
        _set_up(study)
    for adapted in adapted_for(study):
        _card(adapted)


def _set_up(study: Study) -> None:
    first, second, third = st.columns(3)
    variant = first.selectbox(
        "How it is told the period",
        list(VARIANTS),
        format_func=lambda name: VARIANTS[name].label,
        help="".join(f"\n- {each.label}: {each.help}" for each in VARIANTS.values()),
    )
    sentences = second.number_input(
        "Most sentences a period",
        FEWEST_SENTENCES,
        1_000_000,
        Plan.sentences,
        1000,
        help="More take longer, and teach it more of each period.",
    )
    epochs = third.number_input("Passes", 1, 100, Plan.epochs, help="How often it reads them.")
    if st.checkbox(
        "Shuffle the periods",
        help="Gives each document a period at random. Such a model shows what chance gives.",
    ):
        study = study.shuffled()
    plan = Plan(variant, epochs, sentences)
    name = st.text_input(
        "Name",
        placeholder="Made from the model and periods",
        help="As the Model list will show it.",
    )
    once = replace(plan, epochs=1)
    key = (study.key, once)
    seconds = result_of("estimate", key, lambda job: estimate(study, once, job.report))
    if seconds is not None and st.button(
        f"Start ({about_so_long(seconds * epochs)})", type="primary"
    ):
        try:
            st.session_state["adapting"] = study, plan, free_name(study, plan, name.strip())
            st.rerun()
        except UserError as problem:
            st.error(literal(problem))


def _watch(study: Study, plan: Plan, name: str) -> None:
    def work(job: Job[list[float]]) -> list[float]:
        # It may have finished long ago, while other pages were open.
        return (find_adapted(name) or adapt(study, plan, name, job.report, job.show)).losses

    def forget() -> None:
        del st.session_state["adapting"]

    def curve(losses: list[float]) -> None:
        st.plotly_chart(losses_figure(losses), key="losses", config={"displayModeBar": False})

    st.markdown(f"Training **{literal(name)}**. It goes on while you use other pages.")
    key = (study.key, plan, name)
    if result_of("adapt", key, work, curve, on_end=forget) is not None:
        st.rerun()
    st.caption("A cancelled training goes on from where it was if you start the same one again.")


def _card(adapted: Adapted) -> None:
    name, (first, last) = adapted.folder.name, adapted.loss_range
    with st.container(border=True):
        st.markdown(
            f"**{literal(name)}** · {VARIANTS[adapted.variant].label}"
            f"{', periods shuffled' * (adapted.shuffle is not None)} · loss {first:.2f} to "
            f"{last:.2f} · tells the period of {adapted.period_accuracy:.0%} of unseen sentences"
        )
        with st.container(horizontal=True):
            st.button(
                "Use the paper's best setting",
                key=f"best-{name}",
                help="This model's last layer, the full covariance and the Chebyshev distance.",
                on_click=url.update,
                args=[{**_OF_A_MODEL, **PAPERS_BEST, "model": name}],
            )
            with st.popover("Loss curve"):
                st.plotly_chart(losses_figure(adapted.losses), width=500, key=f"losses-{name}")
            if st.button("Remove", key=f"remove-model-{name}"):
                details = ["Saved studies that use it cannot be shown without it.", IN_THE_BIN]
                confirm(
                    f"Remove the model “{name}”?",
                    details,
                    "Move to the bin",
                    partial(_remove, adapted),
                )


def _remove(adapted: Adapted) -> None:
    name = adapted.folder.name
    # Another may have been trained under its name since the dialog opened.
    if find_adapted(name) != adapted:
        raise UserError(f"“{name}” has been removed already.")
    removed_work().put("model", name, [adapted.folder])
    url.update({"model": None} if url.get("model") == name else {})
