"""Narrowing the study to some documents, by their metadata or their years."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import streamlit as st

from pages.state import url
from pages.widgets.text import literal
from sc_core.corpus.filters import Condition, Filter, filter_columns
from sc_core.corpus.index import Corpus, value_key
from sc_core.corpus.labels import YEARS, year_range
from sc_core.runtime.errors import UserError

_NEW_COLUMN = "new filter"

# Gives the changes to the URL that put one condition in another's place, or with None remove it.
Replace = Callable[[Condition | None], dict[str, str]]


def filter_widgets(corpora: Sequence[Corpus], by: str) -> tuple[Filter, dict[str, str]]:
    """Return the filter, and what is wrong with the URL's if it cannot be read."""
    where, problems = Filter(), {}
    try:
        where = Filter.from_line(url.get("where"))
    except UserError as problem:
        problems["where"] = str(problem)
    columns = dict.fromkeys(name for corpus in corpora for name in filter_columns(corpus))
    taken = {"year" if by == YEARS else by, *(each.column for each in where.conditions)}
    free = [name for name in columns if name not in taken]
    conditions = list(where.conditions)
    if st.session_state.get(_NEW_COLUMN) in free:
        conditions.append(Condition(st.session_state[_NEW_COLUMN], ()))
    else:
        st.session_state[_NEW_COLUMN] = None
    if free:
        st.selectbox(
            "Only some documents",
            free,
            index=None,
            placeholder="Add a filter",
            format_func=str.capitalize,
            help="Keep to one genre, party or author, or leave some out.",
            key=_NEW_COLUMN,
        )
    for number, condition in enumerate(conditions):

        def replace(new: Condition | None, number: int = number) -> dict[str, str]:
            changed = [*conditions[:number], new, *conditions[number + 1 :]]
            return {"where": Filter(tuple(c for c in changed if c and c.values)).as_line()}

        with st.container(border=True, gap="xxsmall", key=f"filter-{number}"):
            _condition(condition, corpora, f"where-{number}-{condition.column}", replace)
    return where, problems


def _condition(
    condition: Condition, corpora: Sequence[Corpus], name: str, replace: Replace
) -> None:
    dated = [corpus.years for corpus in corpora if corpus.years and condition.is_of_years(corpus)]
    ranges = []
    with suppress(UserError):
        ranges = [year_range(value) for value in condition.values] or dated[:1]
    if dated and len(ranges) == 1 and (span := _span([*dated, *ranges]))[0] < span[1]:
        shown = ranges[0] if condition.values else span
        st.slider(
            "Years",
            *span,
            **url.bind(
                name,
                shown,
                lambda years: replace(condition._replace(values=("{}-{}".format(*years),))),
            ),
        )
    else:
        _values(condition, corpora, name, replace)
    if condition.values:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.checkbox(
                "Leave these out",
                **url.bind(
                    f"{name}-not",
                    condition.excludes,
                    lambda out: replace(condition._replace(excludes=out)),
                ),
            )
            help = "Remove this filter"
            st.button(
                "",
                f"{name}-remove",
                help,
                url.update,
                [replace(None)],
                icon=":material/close:",
                type="tertiary",
            )


def _values(condition: Condition, corpora: Sequence[Corpus], name: str, replace: Replace) -> None:
    """Offer a column's values, or let them be typed if they are too many to list."""
    known = {value_key(v): v for corpus in corpora for v in corpus.groups.get(condition.column, ())}
    chosen = list(dict.fromkeys(known.get(value_key(value), value) for value in condition.values))
    st.multiselect(
        literal(condition.column.capitalize()),
        list(dict.fromkeys([*known.values(), *chosen])),
        placeholder="Choose values" if known else "Type values",
        accept_new_options=not known,
        **url.bind(name, chosen, lambda values: replace(condition._replace(values=tuple(values)))),
    )


def _span(ranges: Sequence[tuple[int, int]]) -> tuple[int, int]:
    return min(first for first, _ in ranges), max(last for _, last in ranges)
