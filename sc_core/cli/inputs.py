"""From arguments to a study, with what the user should know of it on standard error."""

import argparse
from typing import TYPE_CHECKING, Any

from sc_core.cli.reporter import Reporter
from sc_core.corpus.source import Source
from sc_core.runtime.errors import UserError
from sc_core.study.settings import OPTIONS

if TYPE_CHECKING:
    from sc_core.corpus.index import Corpus
    from sc_core.study.study import Study

_SKIPS_SHOWN = 10


def open_study(args: argparse.Namespace, reporter: Reporter, many_periods: bool = False) -> "Study":
    """Of more than two periods, the study has the first two."""
    from sc_core.study.groups import MOST_GROUPS
    from sc_core.study.study import Study
    from sc_core.study.verdict import caveats

    labels = periods(args)
    if len(labels) > 2 and (not many_periods or args.b or args.shuffle_periods):
        raise UserError(
            "More than two periods can only be ranked or shown, in one corpus, unshuffled."
        )
    if len(labels) > MOST_GROUPS:
        raise UserError(f"Compare from 2 to {MOST_GROUPS} periods or groups.")
    study = Study(
        source(args.a, args),
        args.b and source(args.b, args),
        periods=None if args.periods is None else labels[:2],
        by=args.by,
        progress=reporter,
        **settings(args),
    )
    for corpus in dict.fromkeys(period.corpus for period in study.periods):
        explain_skipped(corpus, reporter)
    for caveat in caveats(study):
        reporter.notice(caveat)
    return study.shuffled() if args.shuffle_periods else study


def settings(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name, None) for name in OPTIONS}


def periods(args: argparse.Namespace) -> list[str]:
    from sc_core.study.comparison import split_labels

    return split_labels(args.periods or "")


def words(args: argparse.Namespace) -> list[str] | None:
    from sc_core.corpus.word_list import read_words

    return None if args.words is None else read_words(args.words)


def source(path: str, args: argparse.Namespace) -> Source:
    return Source(path, args.text_column, args.date_column)


def explain_skipped(corpus: "Corpus", reporter: Reporter) -> None:
    report = corpus.report
    for place, reason in report.skipped[:_SKIPS_SHOWN]:
        reporter.notice(f"Skipped {place}: {reason}.")
    if report.skipped_count > _SKIPS_SHOWN:
        reporter.notice(
            f"Skipped {report.skipped_count - _SKIPS_SHOWN:,} more; the Corpora page lists them."
        )
