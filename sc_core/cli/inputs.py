"""From arguments to a study, with what the user should know of it on standard error."""

import argparse
from typing import TYPE_CHECKING, Any, TypeVar

from sc_core.cli.reporter import Reporter
from sc_core.corpus.index import Corpus
from sc_core.corpus.labels import split_labels
from sc_core.corpus.source import READING_CHOICES, Source
from sc_core.corpus.word_list import read_words
from sc_core.study.settings import OPTIONS

if TYPE_CHECKING:
    from sc_core.study.study import Study, WholeCorpus

Choices = TypeVar("Choices", bound=tuple[Any, ...])

_SKIPS_SHOWN = 10


def open_study(args: argparse.Namespace, reporter: Reporter) -> "Study":
    from sc_core.study.study import Study

    study = Study(
        *sources(args),
        periods=None if args.periods is None else split_labels(args.periods),
        by=args.by,
        where=args.where,
        names=split_labels(args.names),
        progress=reporter,
        **settings(args),
    )
    for corpus in dict.fromkeys(period.corpus for period in study.periods):
        explain_skipped(corpus, reporter)
    if study.where:
        reporter.notice(
            f"Where {study.where.description}, there are left: {'; '.join(study.sizes)}."
        )
    for caveat in study.caveats:
        reporter.notice(caveat)
    return study.shuffled() if args.shuffle_periods else study


def open_whole(args: argparse.Namespace, reporter: Reporter) -> "WholeCorpus":
    from sc_core.study.study import WholeCorpus

    study = WholeCorpus(sources(args)[0], where=args.where, progress=reporter, **settings(args))
    explain_skipped(study.periods[0].corpus, reporter)
    return study


def sources(args: argparse.Namespace) -> list[Source]:
    """Describe the one or two corpora. A column that is named once is that of both."""
    paths = [path for path in (args.a, getattr(args, "b", None)) if path]
    places = [0, -1] if len(paths) == 2 else [-1]
    return [
        Source(path, **{name: (getattr(args, name) or [""])[n] for name in READING_CHOICES})
        for path, n in zip(paths, places, strict=True)
    ]


def settings(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name, None) for name in OPTIONS}


def words(args: argparse.Namespace) -> tuple[str, ...] | None:
    return None if args.words is None else tuple(read_words(args.words))


def methods(args: argparse.Namespace) -> tuple[str, ...]:
    return tuple({str(OPTIONS["method"].read(name)): None for name in args.methods.split(",")})


def choices(kind: type[Choices], args: argparse.Namespace) -> Choices:
    """Fill a named tuple from the options that have its fields' names."""
    given = {name: getattr(args, name, None) for name in kind._fields}  # type: ignore[attr-defined]
    return kind(**{name: value for name, value in given.items() if value not in (None, "")})


def explain_skipped(corpus: Corpus, reporter: Reporter) -> None:
    report = corpus.report
    for place, reason in report.skipped[:_SKIPS_SHOWN]:
        reporter.notice(f"Skipped {place}: {reason}.")
    if report.skipped_count > _SKIPS_SHOWN:
        reporter.notice(
            f"Skipped {report.skipped_count - _SKIPS_SHOWN:,} more; the Corpora page lists them."
        )
