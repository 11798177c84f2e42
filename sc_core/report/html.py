"""One page that holds a study's or a word's results, and opens with no network."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import jinja2
import pandas as pd
import plotly.graph_objects as go
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from sc_core.plots.frequency import frequency_figure
from sc_core.report.exhibits import EXHIBITS, WordView, timeline_exhibits
from sc_core.report.files import Exhibit
from sc_core.report.sentences import sentences_html
from sc_core.runtime.errors import UserError
from sc_core.study.provenance import Provenance
from sc_core.study.ranking import rank
from sc_core.study.sense_names import STRANGEST, headline, telling_words
from sc_core.study.study import Study
from sc_core.study.verdict import caveats, summary

WORDS_TOLD = 10
_ROWS = 100
_SENTENCES = 4
_HEADINGS = {
    "rank": "Rank",
    "word": "Word",
    "score": "Score",
    "verdict": "Verdict",
    "q_value": "q",
    "shuffled": "Shuffled",
    "raw": "Raw distance",
    "pair": "Pair",
    "uses_a": "Uses, first",
    "uses_b": "Uses, second",
    "flags": "Flags",
    "fate": "Fate",
    "likeness_a": "Likeness, first",
    "likeness_b": "Likeness, second",
}


class Block(NamedTuple):
    tag: str
    # Escaped by the template, unless it is Markup.
    content: str


def study_report(
    study: Study, ranking: pd.DataFrame, view: Callable[[str], WordView], about: Provenance
) -> str:
    """The ranking, and the stories of its leading words."""
    blocks = [Block("p", summary(ranking)), _table(ranking.head(_ROWS))]
    if len(ranking) > _ROWS:
        blocks.append(Block("p", f"These are the first {_ROWS} of {len(ranking):,} words."))
    leading = ranking.dropna(subset="score")["word"].head(WORDS_TOLD)
    if len(leading):
        blocks.append(_figure(frequency_figure(ranking)))
    for word in leading:
        blocks.append(Block("h2", word))
        try:
            blocks += list(_word(view(word)))
        except UserError as problem:
            blocks.append(Block("p", str(problem)))
    return _page("Which words changed?", study, blocks, about)


def word_report(view: WordView, about: Provenance) -> str:
    score = rank(view.study, [view.word], view.progress).drop(columns="rank")
    # Tested alone, a word's q is its p.
    blocks = [_table(score, q_value="p"), *_word(view)]
    if not view.study.settings.is_static:
        blocks += _strangest(view)
        with suppress(UserError):
            exhibits = timeline_exhibits(view.timeline, view.story.labels)
            blocks += [Block("h2", "Timeline"), Block("p", view.timeline.verdict)]
            blocks += map(_drawn, exhibits.values())
    return _page(f"What happened to “{view.word}”?", view.study, blocks, about)


def _word(view: WordView) -> Iterator[Block]:
    if view.study.settings.is_static:
        neighbours = EXHIBITS["neighbours"](view)
        yield from (_drawn(neighbours), _table(neighbours.table))
        return
    story = view.story
    yield from (Block("p", text) for text in (headline(story), story.edits.note) if text)
    if story.edits.senses or story.edits.excluded:
        yield Block(
            "p", f"These senses were edited, and {len(story.edits.excluded)} uses excluded."
        )
    yield from (_drawn(EXHIBITS[name](view)) for name in ("senses", "uses"))
    for number, (label, sense) in enumerate(zip(story.labels, story.senses, strict=True)):
        yield Block("h3", f"{label} ({sense.status})" if sense.status else label)
        yield Block("p", f"{telling_words(sense)} {sense.own.note}")
        yield _sentences(story.typical(number, _SENTENCES), story.uses.names)


def _strangest(view: WordView) -> Iterator[Block]:
    for later, title in STRANGEST.items():
        if len(uses := view.story.strangest(later, _SENTENCES)):
            yield from (Block("h3", title), _sentences(uses, view.story.uses.names))


def _sentences(uses: pd.DataFrame, names: Sequence[str]) -> Block:
    return Block("div", Markup(sentences_html(uses, names)))


def _table(table: pd.DataFrame, **headings: str) -> Block:
    shown = table.filter(list(_HEADINGS)).rename(columns=_HEADINGS | headings).astype(object)
    cells = shown.map(lambda v: "" if pd.isna(v) else f"{v:.3g}" if isinstance(v, float) else v)
    return Block("div", Markup(cells.to_html(index=False, border=0)))


def _drawn(exhibit: Exhibit) -> Block:
    assert exhibit.figure
    return _figure(exhibit.figure())


def _figure(figure: go.Figure) -> Block:
    figure.update_layout(template="plotly_white", dragmode=False)
    page = figure.to_html({"displayModeBar": False}, include_plotlyjs=False, full_html=False)
    return Block("figure", Markup(page))


def _page(title: str, study: Study, blocks: list[Block], about: Provenance) -> str:
    source = Path(__file__).with_name("page.html").read_text("utf-8")
    return jinja2.Template(source, autoescape=True).render(
        title=title,
        caveats=caveats(study),
        blocks=blocks,
        about=about,
        plotly=Markup(get_plotlyjs()),
    )
