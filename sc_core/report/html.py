"""What a report says of a study or of a word."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from markupsafe import Markup

from sc_core.corpus.period import whole
from sc_core.methods.kinds import KINDS, MEANING
from sc_core.plots.frequency import frequency_figure
from sc_core.plots.rivals import rivals_figure
from sc_core.plots.word import FIGURES, OF_A_TIMELINE
from sc_core.ranking.ranking import summary
from sc_core.ranking.row_filter import of_kind
from sc_core.ranking.when.dates import told
from sc_core.report.files import Block, Exhibit
from sc_core.report.sentences import sentences_html
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress
from sc_core.study.study import Study
from sc_core.word.analysis import WordAnalysis
from sc_core.word.first_uses import earliest
from sc_core.word.sense_names import headline, telling_words
from sc_core.word.uses import use_table
from sc_core.word.validation import SHARE_HEADINGS

_WORDS_TOLD = 10
_ROWS = 100
_SENTENCES = 4


def study_report(
    study: Study, ranking: pd.DataFrame, analysis: Callable[[str], WordAnalysis], progress: Progress
) -> Exhibit:
    """Report a ranking, and the stories of its leading words."""
    blocks = [*_opening("Which words changed?", study), Block("p", summary(study, ranking))]
    blocks.append(_table(ranking.head(_ROWS), _ranking_headings(study)))
    if len(ranking) > _ROWS:
        blocks.append(Block("p", f"These are the first {_ROWS} of {len(ranking):,} words."))
    blocks += _other_lists(ranking) if study.sets_aside else []
    leading = ranking.dropna(subset="score")["word"].head(_WORDS_TOLD)
    if len(leading):
        blocks.append(_figure(frequency_figure(ranking, study.method.baseline)))
    for word in leading:
        blocks += [Block("h2", word), *_word(analysis(word), progress)]
    return Exhibit(ranking, blocks=blocks)


def word_report(analysis: WordAnalysis, progress: Progress) -> Exhibit:
    """Report a word's score, senses, sentences and timeline."""
    study, score = analysis.study, analysis.score(progress)
    if not any(counts := analysis.sample(progress).counts):
        raise UserError(f"“{analysis.word}” does not occur in {' or '.join(study.names)}.")
    flags = f"flagged for {', '.join(score.flags)}" * bool(score.flags)
    result = " · ".join(filter(None, [*score.describe(), flags]))
    uses = ", ".join(f"{n:,} in {name}" for n, name in zip(counts, study.names, strict=True))
    blocks = _opening(f"What happened to “{analysis.word}”?", study)
    blocks += [
        Block("h3", result),
        Block("p", f"Uses: {uses}. {score.basis}"),
        *_word(analysis, progress),
    ]
    if study.method.reads_uses:
        # Either may have too few uses, which the blocks above have said.
        with suppress(UserError):
            for title, strangest in analysis.story(progress).strangest(_SENTENCES).items():
                blocks += [Block("h3", title), _sentences(strangest, study.names)]
            blocks += [Block("h2", "Timeline"), Block("p", analysis.timeline(progress).verdict)]
            blocks += [_figure(FIGURES[name](analysis)) for name in OF_A_TIMELINE]
    sections = {"First and last use": _attested, "Collocates": _collocates}
    sections |= {"When it changed": _date, "Rivals": _rivals} if study.method.reads_uses else {}
    for title, section in sections.items():
        blocks += [Block("h2", title), *_or_why_not(section(analysis, progress))]
    return Exhibit(score.row.to_frame().T, blocks=blocks)


def _attested(analysis: WordAnalysis, progress: Progress) -> Iterator[Block]:
    study = analysis.study
    corpora = dict.fromkeys(period.corpus for period in study.periods)
    every = [whole(corpus, "", study.where).uses(analysis.query) for corpus in corpora]
    years = [uses.corpus.dates[uses.document_numbers] for uses in every]
    ends = [
        u[np.array([np.nanargmin(y), np.nanargmax(y)])]
        for u, y in zip(every, years, strict=True)
        if np.isfinite(y).any()
    ]
    if not ends:
        raise UserError("None of its uses has a date.")
    table = use_table((0, uses) for uses in ends).sort_values("year", kind="stable")
    yield _sentences(table.iloc[[0, -1]].drop_duplicates("key"), [""])


def _collocates(analysis: WordAnalysis, progress: Progress) -> Iterator[Block]:
    company = analysis.collocates(progress=progress)
    yield Block("p", f"Content words within {company.choice.window} words of it, by logDice.")
    headings = {"period": "Period", "collocate": "Collocate", "together": "Together"}
    headings |= {"uses": "In all", "log_dice": "logDice", "status": "Change"}
    yield _table(company.table.groupby("period", sort=False).head(_WORDS_TOLD), headings)


def _date(analysis: WordAnalysis, progress: Progress) -> Iterator[Block]:
    dates = analysis.date(progress)
    yield Block("p", told(row := dates.table.iloc[0]))
    if pd.notna(row["score"]):
        yield _sentences(use_table(enumerate(dates.examples(row["word"]))), ["before", "after"])


def _rivals(analysis: WordAnalysis, progress: Progress) -> Iterator[Block]:
    found = analysis.rivals(progress=progress)
    yield Block("p", f"The words that carried the meaning “{found.meaning}”, found by the model.")
    yield _figure(rivals_figure(found))


def _other_lists(ranking: pd.DataFrame) -> Iterator[Block]:
    for kind in KINDS:
        rows = of_kind(ranking, kind)[:_WORDS_TOLD]
        if kind != MEANING and len(rows):
            yield Block("h3", f"Differences of {kind}")
            yield _table(rows, {"word": "Word", "detail": "What moved"})


def _opening(title: str, study: Study) -> list[Block]:
    only = f", in documents where {study.where.description}" * bool(study.where)
    caveats = [Block("aside", caveat) for caveat in study.caveats]
    return [Block("h1", title), Block("p", study.title + only), *caveats]


def _word(analysis: WordAnalysis, progress: Progress) -> list[Block]:
    tell = _senses if analysis.study.method.reads_uses else _neighbours
    return _or_why_not(tell(analysis, progress))


def _or_why_not(blocks: Iterator[Block]) -> list[Block]:
    try:
        return list(blocks)
    except UserError as problem:
        return [Block("p", str(problem))]


def _neighbours(analysis: WordAnalysis, progress: Progress) -> Iterator[Block]:
    around = analysis.neighbourhood(progress)
    a, b = (f"Likeness, {name}" for name in around.names)
    yield _figure(FIGURES["neighbours"](analysis))
    headings = {"word": "Word", "fate": "Fate", "likeness_a": a, "likeness_b": b}
    yield _table(around.neighbours, headings)


def _senses(analysis: WordAnalysis, progress: Progress) -> Iterator[Block]:
    story = analysis.story(progress)
    yield from (Block("p", text) for text in (headline(story), story.edits.note) if text)
    excluded = f" {len(story.edits.excluded)} uses were excluded." * bool(story.edits.excluded)
    yield Block("p", f"These senses {story.origin}.{excluded}")
    yield from (_figure(FIGURES[name](analysis)) for name in ("senses", "uses"))
    firsts = earliest(story.uses.table)
    for number, (label, sense) in enumerate(zip(story.labels, story.senses, strict=True)):
        yield Block("h3", f"{label} ({sense.status})" if sense.status else label)
        said = (sense.edited.definition, f"{telling_words(sense)} {sense.edited.note}")
        yield from (Block("p", text) for text in said if text)
        yield _sentences(story.typical(number, _SENTENCES), story.uses.names)
        if len(first := firsts[firsts["sense"] == number]):
            yield Block("p", "Its earliest clear use in the sample:")
            yield _sentences(first, story.uses.names)
    if (validation := analysis.validation) and not validation.votes.empty:
        yield from (Block("h3", "Validation"), Block("p", validation.paragraph))
        yield _table(validation.shares, SHARE_HEADINGS)


def _ranking_headings(study: Study) -> dict[str, str]:
    baseline, is_pair = study.method.baseline, len(study.periods) == 2
    headings = {"rank": "Rank", "word": "Word", "was": "Was", "now": "Now", "score": "Score"}
    headings |= {} if is_pair else {"pair": "Pair"}
    headings |= {name: c.label for name, c in {**baseline.leading, **baseline.trailing}.items()}
    headings |= (
        {"pos": "Class", "kind": "Kind", "detail": "What else moved"} if study.sets_aside else {}
    )
    a, b = (f"Uses, {name}" for name in (study.names if is_pair else ("first", "second")))
    return headings | {"uses_a": a, "uses_b": b, "flags": "Flags"}


def _sentences(uses: pd.DataFrame, names: Sequence[str]) -> Block:
    return Block("div", Markup(sentences_html(uses, names)))


def _table(table: pd.DataFrame, headings: Mapping[str, str]) -> Block:
    shown = table[list(headings)].rename(columns=headings).astype(object)
    cells = shown.map(lambda v: "" if pd.isna(v) else f"{v:.3g}" if isinstance(v, float) else v)
    return Block("div", Markup(cells.to_html(index=False, border=0)))


def _figure(figure: go.Figure) -> Block:
    figure.update_layout(template="plotly_white", dragmode=False)
    page = figure.to_html({"displayModeBar": False}, include_plotlyjs=False, full_html=False)
    return Block("figure", Markup(page))
