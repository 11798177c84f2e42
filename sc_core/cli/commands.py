"""What each command does. They import what they need, so that `--help` is instant."""

import argparse
from typing import TYPE_CHECKING

from sc_core.cli import inputs, outputs
from sc_core.cli.reporter import Reporter
from sc_core.runtime.errors import UserError, listing
from sc_core.runtime.paths import home
from sc_core.study.settings import OPTIONS

if TYPE_CHECKING:
    import pandas as pd

_CSV_COLUMNS = ["word", "rank", "score", "uses_a", "uses_b", "p_value", "q_value", "pair"]


def rank(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.ranking.ranking import rank_scores
    from sc_core.ranking.row_filter import RowFilter
    from sc_core.report.requests import RankRequest
    from sc_core.report.tables import to_csv

    study = inputs.open_study(args, reporter)
    request = RankRequest(study, inputs.words(args), inputs.choices(RowFilter, args))
    if args.format == "csv" and not args.output:
        table = rank_scores(study, request.words, reporter)
        table = request.rows.apply(table, study.settings.language)
        _explain_unscored(table, reporter)
        return to_csv(table.filter(_CSV_COLUMNS))
    return outputs.answer(request, args, reporter)


def when(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.ranking.when.dates import caveats
    from sc_core.report.requests import WhenRequest

    study = inputs.open_whole(args, reporter)
    for caveat in caveats(study):
        reporter.notice(caveat)
    return outputs.answer(WhenRequest(study, inputs.words(args), args.within), args, reporter)


def arrivals(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.report.requests import ArrivalsRequest

    study = inputs.open_study(args, reporter)
    if study.shuffle is not None:
        raise UserError("Arrivals are counted in the true periods; leave out --shuffle-periods.")
    if len(study.periods) > 2:
        reporter.notice(f"This compares {study.names[0]} with {study.names[-1]}.")
    return outputs.answer(ArrivalsRequest(study, args.status, args.only_names), args, reporter)


def word(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.corpus.lookalikes import joined_with
    from sc_core.report.word_requests import WordRequest
    from sc_core.word.collocates import CompanyChoice
    from sc_core.word.concordance import LineChoice
    from sc_core.word.rivals import RivalChoice
    from sc_core.word.sense_names import headline
    from sc_core.workspace.analyses import analyse

    study = inputs.open_study(args, reporter)
    analysis = analyse(
        study, args.subject, args.grain, args.projection, args.pair, dictionary=args.dictionary
    )
    show = args.show or ("senses" if study.method.reads_uses else "neighbours")
    lines, company = inputs.choices(LineChoice, args), inputs.choices(CompanyChoice, args)
    rivals = inputs.choices(RivalChoice, args)
    request = WordRequest(
        study, analysis, show, lines, args.blind, args.dictionary, company, rivals
    )
    answer = outputs.answer(request, args, reporter)
    if show == "rivals":
        reporter.notice(f"The meaning is that of “{analysis.rivals(rivals, lines.sense).meaning}”.")
    if show in ("senses", "timeline") and not args.output:
        reporter.notice(
            headline(analysis.story()) if show == "senses" else analysis.timeline().verdict
        )
    if show == "validation" and analysis.validation:
        reporter.notice(analysis.validation.paragraph)
    if variants := analysis.spelling_variants():
        together = joined_with(analysis.query, variants)
        reporter.notice(f"If it is also spelled {' or '.join(variants)}, ask for '{together}'.")
    if show == "neighbours" and len(study.periods) > 2:
        reporter.notice(f"These are the neighbours in {analysis.pair().title}.")
    return answer


def tag(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.report.word_requests import TagRequest

    request = TagRequest(inputs.open_whole(args, reporter), args.dictionary)
    if absent := request.exhibit(reporter).table.attrs["absent"]:
        reporter.notice(f"These words do not occur: {listing(absent)}.")
    return outputs.answer(request, args, reporter)


def wordnet(args: argparse.Namespace, reporter: Reporter) -> str:
    import pandas as pd

    from sc_core.corpus import wordnets
    from sc_core.report.tables import FORMATS

    if args.remove:
        wordnets.remove(args.remove)
    if args.add:
        wordnets.add(args.add, reporter)
    return FORMATS[args.format](
        pd.DataFrame(wordnets.installed(), columns=wordnets.Wordnet._fields)
    )


def report(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.report.word_requests import Report, StudyReportRequest, WordReportRequest
    from sc_core.word.analysis import WordOptions
    from sc_core.workspace.analyses import analyse

    study, words = inputs.open_study(args, reporter), inputs.words(args)
    options = WordOptions(args.grain, args.projection, args.pair)
    request: Report = StudyReportRequest(study, home(), words, options)
    if args.word:
        analysis = analyse(study, args.word, *options._replace(ranked=args.ranked, words=words))
        request = WordReportRequest(study, analysis)
    return (
        outputs.answer(request, args, reporter)
        if args.output
        else request.file("html", reporter).decode()
    )


def compare(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.report.requests import CompareRequest

    study, methods = inputs.open_study(args, reporter), inputs.methods(args)
    return outputs.answer(CompareRequest(study, methods, inputs.words(args)), args, reporter)


def ablations(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.report.requests import AblationsRequest

    request = AblationsRequest(inputs.open_study(args, reporter), inputs.words(args))
    return outputs.answer(request, args, reporter)


def evaluate(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.corpus.catalogue import resolve
    from sc_core.evaluate import scores
    from sc_core.evaluate.gold import read_gold
    from sc_core.report.requests import EvaluateRequest

    table = args.gold, args.gold_column, args.gold_direction
    gold = read_gold(resolve(args.a, reporter), *table)
    for note in gold.notes:
        reporter.notice(note)
    study = inputs.open_study(args, reporter)
    evaluation = scores.evaluate(study, gold, reporter, args.answers)
    _explain_unscored(evaluation.table, reporter)
    if args.output:
        outputs.answer(EvaluateRequest(study, *table), args, reporter)
    return outputs.record(evaluation.summary, args.format)


def planted(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.evaluate.planted import plant, recovery
    from sc_core.report.tables import FORMATS
    from sc_core.study.settings import Settings

    methods, settings = inputs.methods(args), Settings(**inputs.settings(args))
    source = inputs.sources(args)[0]._replace(language=settings.language)
    with plant(source, settings.seed, progress=reporter, where=args.where) as corpus:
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
    measures = {"first_loss": first, "last_loss": last, "period_accuracy": adapted.period_accuracy}
    return outputs.record({"model": name, "steps": len(adapted.losses), **measures}, args.format)


def inspect(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.cli.inspection import inspection
    from sc_core.corpus.filters import Filter
    from sc_core.corpus.period import whole
    from sc_core.corpus.store import open_corpus

    where = Filter.of(args.where)
    corpus = open_corpus(inputs.sources(args)[0], args.language or "", reporter)
    inputs.explain_skipped(corpus, reporter)
    where.check([corpus])
    for doubt in corpus.report.doubts:
        reporter.notice(doubt)
    return inspection(whole(corpus, "the corpus", where), args.format)


def lens(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.embed.lens import user_lenses
    from sc_core.embed.lens_fit import fit_lenses

    model = str(OPTIONS["model"].read(args.model))
    poolings = {str(OPTIONS["layers"].read(name)): None for name in args.layers.split(",")}
    saved = fit_lenses(args.semcor, model, list(poolings), args.into or user_lenses(), reporter)
    return "".join(f"{path}\n" for path in saved)


def heads(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.embed.head_fit import fit_heads

    saved = fit_heads(args.treebanks, args.semcor, args.into, reporter)
    return "".join(f"{path}\n" for path in saved)


def _explain_unscored(table: "pd.DataFrame", reporter: Reporter) -> None:
    for row in table[table["score"].isna()].itertuples():
        reporter.notice(f"{row.word}: {row.note}")
