"""What each command does. They import what they need, so that `--help` is instant."""

import argparse
from functools import partial
from typing import TYPE_CHECKING

from sc_core.cli import inputs, outputs
from sc_core.cli.reporter import Reporter
from sc_core.runtime.errors import UserError
from sc_core.study.settings import OPTIONS

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from sc_core.report.exhibits import WordView
    from sc_core.study.provenance import Provenance
    from sc_core.study.study import Study

_CSV_COLUMNS = ["word", "rank", "score", "uses_a", "uses_b", "p_value", "q_value", "pair"]
# Besides the corpora and settings, what a reproducing command must repeat.
_REPEATED = (
    "words",
    "word",
    "show",
    "methods",
    "gold",
    "gold_column",
    "gold_direction",
    "grain",
    "projection",
)


def rank(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.report.files import Exhibit

    def figure() -> "go.Figure":
        from sc_core.plots.frequency import frequency_figure

        return frequency_figure(table)

    study = inputs.open_study(args, reporter, many_periods=True)
    table = _ranking(study, args, reporter)
    if args.format == "csv" and not args.output:
        _explain_unscored(table, reporter)
        table = table.filter(_CSV_COLUMNS)
    exhibit = Exhibit(table, figure if table["score"].notna().any() else None)
    return outputs.exhibited(exhibit, args, partial(_about, study, args, "rank"))


def word(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.report.exhibits import EXHIBITS
    from sc_core.study.sense_names import headline

    study = _unshuffled_study(args, reporter)
    args.show = args.show or ("neighbours" if study.settings.is_static else "senses")
    if args.show not in EXHIBITS:
        raise UserError(f"What to show must be one of {', '.join(EXHIBITS)}.")
    view = _view(study, args.subject, args, reporter)
    exhibit = EXHIBITS[args.show](view)
    if args.blind and not exhibit.word:
        raise UserError("Only a table of uses can be blind; show uses or the concordance.")
    exhibit = exhibit.blind() if args.blind else exhibit
    if args.show in ("senses", "timeline") and not args.output:
        reporter.notice(headline(view.story) if args.show == "senses" else view.timeline.verdict)
    return outputs.exhibited(exhibit, args, partial(_about, study, args, "word", args.subject))


def report(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.report.html import study_report, word_report

    study = _unshuffled_study(args, reporter)
    about = _about(study, args, "report")
    if args.word:
        page = word_report(_view(study, args.word, args, reporter), about)
    else:
        ranking = _ranking(study, args, reporter)
        page = study_report(study, ranking, lambda own: _view(study, own, args, reporter), about)
    return outputs.save(args.output, page.encode()) if args.output else page


def compare(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.plots.ranks import methods_figure
    from sc_core.report.files import Exhibit
    from sc_core.study.agreement import agreement, under_method

    study, methods = inputs.open_study(args, reporter), _methods(args)
    if len(methods) < 2:
        raise UserError("Name at least two methods, such as shift,geomm.")
    found = agreement({m: _ranking(under_method(study, m), args, reporter) for m in methods})
    exhibit = Exhibit(found.table, lambda: methods_figure(found.table, *methods[:2]))
    return outputs.exhibited(exhibit, args, partial(_about, study, args, "compare"))


def ablations(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.report.files import Exhibit
    from sc_core.study.ablation import ablation_scores, ablation_table

    study, words = inputs.open_study(args, reporter), inputs.words(args)
    table = ablation_table(study, words, ablation_scores(study, words, reporter))
    return outputs.exhibited(Exhibit(table), args, partial(_about, study, args, "ablations"))


def evaluate(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.corpus.catalogue import resolve
    from sc_core.evaluate import scores
    from sc_core.evaluate.gold import read_gold

    gold = read_gold(resolve(args.a, reporter), args.gold, args.gold_column, args.gold_direction)
    for note in gold.notes:
        reporter.notice(note)
    study = inputs.open_study(args, reporter)
    evaluation = scores.evaluate(study, gold, reporter)
    _explain_unscored(evaluation.table, reporter)
    if args.output:
        from sc_core.plots.ranks import gold_figure
        from sc_core.report.files import Exhibit

        exhibit = Exhibit(evaluation.table, lambda: gold_figure(evaluation.table))
        outputs.exhibited(exhibit, args, partial(_about, study, args, "evaluate"))
    return outputs.record(evaluation.summary, args.format)


def planted(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.evaluate.planted import plant, recovery
    from sc_core.report.tables import FORMATS
    from sc_core.study.settings import Settings

    methods = _methods(args)
    settings = Settings(**inputs.settings(args))
    source = inputs.source(args.a, args)._replace(language=settings.language)
    with plant(source, settings.seed, progress=reporter) as corpus:
        table = recovery(corpus, methods, args.candidates, reporter, **settings.chosen())
    return FORMATS[args.format](table)


def adapt(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.runtime.progress import about_so_long
    from sc_core.study import adaptation

    plan = adaptation.Plan(args.variant, args.epochs, args.sentences, args.learning_rate)
    study = inputs.open_study(args, reporter)
    name = adaptation.free_name(study, plan, args.name)
    seconds = adaptation.estimate(study, plan, reporter)
    if args.estimate:
        return outputs.record({"seconds": round(seconds)}, args.format)
    reporter.notice(
        f"This takes {about_so_long(seconds)}. If it is stopped, run it again to go on."
    )
    adapted = adaptation.adapt(study, plan, name, reporter)
    first, last = adapted.loss_range
    figures = {"first_loss": first, "last_loss": last, "period_accuracy": adapted.period_accuracy}
    return outputs.record({"model": name, "steps": len(adapted.losses), **figures}, args.format)


def inspect(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.corpus.store import open_corpus

    corpus = open_corpus(inputs.source(args.a, args), args.language or "", reporter)
    inputs.explain_skipped(corpus, reporter)
    counts = {"documents": len(corpus.documents), "tokens": len(corpus.token_type)}
    return outputs.record({**counts, "years": corpus.years}, args.format)


def lens(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.embed.lens import user_lenses
    from sc_core.embed.lens_fit import fit_lenses

    model = str(OPTIONS["model"].read(args.model))
    poolings = {str(OPTIONS["layers"].read(name)): None for name in args.layers.split(",")}
    saved = fit_lenses(args.semcor, model, list(poolings), args.into or user_lenses(), reporter)
    return "".join(f"{path}\n" for path in saved)


def _unshuffled_study(args: argparse.Namespace, reporter: Reporter) -> "Study":
    if args.shuffle_periods:
        raise UserError("Shuffled periods can be ranked, but a word is shown in its true ones.")
    return inputs.open_study(args, reporter, many_periods=True)


def _ranking(study: "Study", args: argparse.Namespace, reporter: Reporter) -> "pd.DataFrame":
    from sc_core.study import groups, ranking

    words = inputs.words(args)
    if len(labels := inputs.periods(args)) > 2:
        return groups.rank_groups(study, labels, words, reporter)
    return ranking.rank(study, words, reporter)


def _view(study: "Study", word: str, args: argparse.Namespace, reporter: Reporter) -> "WordView":
    from sc_core.report.exhibits import WordView
    from sc_core.runtime.paths import home
    from sc_core.workspace.corpora import Library

    word = study.words([word])[0]
    edits = Library(home()).edit_history(study.sources, word).current
    return WordView(study, word, edits, inputs.periods(args), args.grain, args.projection, reporter)


def _methods(args: argparse.Namespace) -> list[str]:
    return list({str(OPTIONS["method"].read(name)): None for name in args.methods.split(",")})


def _about(study: "Study", args: argparse.Namespace, *command: str) -> "Provenance":
    from sc_core.study.provenance import provenance

    options = [
        f"--{name.replace('_', '-')}={getattr(args, name)}"
        for name in _REPEATED
        if getattr(args, name, None)
    ]
    options += ["--blind"] * getattr(args, "blind", False)
    return provenance(study, command, options, inputs.periods(args))


def _explain_unscored(table: "pd.DataFrame", reporter: Reporter) -> None:
    for row in table[table["score"].isna()].itertuples():
        reporter.notice(f"{row.word}: {row.note}")
