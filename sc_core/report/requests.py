"""A result that can be saved, together with the command that makes it again.

The dashboard and the command line both make their files from a request. The recorded command is
written from the request's fields, so it cannot leave a choice out.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, ClassVar

from sc_core.evaluate.gold import read_gold
from sc_core.evaluate.scores import gold_ranking
from sc_core.plots.frequency import frequency_figure
from sc_core.plots.ranks import gold_figure, methods_figure
from sc_core.plots.when import waves_figure
from sc_core.ranking.ablations import ablations
from sc_core.ranking.agreement import Agreement, agreement
from sc_core.ranking.arrivals import arrivals
from sc_core.ranking.ranking import rank, rank_scores
from sc_core.ranking.row_filter import RowFilter
from sc_core.ranking.when.dates import date_changes
from sc_core.report.files import FIGURE_KINDS, TABLE_KINDS, WRITERS, Exhibit
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.study.provenance import Provenance, provenance
from sc_core.study.study import Study

Words = tuple[str, ...] | None

# Marks a field that is no option of the command.
NO_OPTION = {"is_option": False}


@dataclass(frozen=True)
class Request(ABC):
    command: ClassVar[str]
    study: Study = field(metadata=NO_OPTION)

    @abstractmethod
    def exhibit(self, progress: Progress = silent) -> Exhibit:
        """Compute the result."""

    @property
    def kinds(self) -> Sequence[str]:
        """List the endings of the files that it can be saved as."""
        return (*TABLE_KINDS, *FIGURE_KINDS)

    @property
    def has_senses(self) -> bool:
        return False

    def file(self, kind: str, progress: Progress = silent, names_only: bool = False) -> bytes:
        """Make the file, with the record of how it was made. `names_only` hides all folders."""
        if kind not in self.kinds:
            raise UserError(f"This can be saved as .{', .'.join(self.kinds)}.")
        return WRITERS[kind].write(self.exhibit(progress), self.record(names_only))

    def record(self, names_only: bool = False) -> Provenance:
        options, made_with = self.options(), self.made_with()
        return provenance(
            self.study, [self.command], options, made_with, names_only, self.has_senses
        )

    def options(self) -> dict[str, object]:
        """Return the command's options by name. A field that is a named tuple holds several."""
        options: dict[str, object] = {}
        for each in fields(self):
            if each.metadata.get("is_option", True):
                options |= as_options(each.name, getattr(self, each.name))
        return options

    def made_with(self) -> list[Study]:
        """Return the study under each method that is to be credited."""
        return [self.study]


def as_options(name: str, value: Any) -> dict[str, object]:
    if hasattr(value, "_field_defaults"):
        changed = (
            n for n, default in value._field_defaults.items() if getattr(value, n) != default
        )
        return {k: v for n in changed for k, v in as_options(n, getattr(value, n)).items()}
    return {name: ",".join(value) if isinstance(value, tuple) else value}


@dataclass(frozen=True)
class RankRequest(Request):
    command = "rank"
    words: Words = None
    rows: RowFilter = field(default_factory=RowFilter)

    def exhibit(self, progress: Progress = silent) -> Exhibit:
        table = self.rows.apply(
            rank(self.study, self.words, progress), self.study.settings.language
        )
        return Exhibit(table, lambda: frequency_figure(table, self.study.method.baseline))


@dataclass(frozen=True)
class WhenRequest(Request):
    """Its study is a `WholeCorpus`."""

    command = "when"
    words: Words = None
    within: str = ""

    def exhibit(self, progress: Progress = silent) -> Exhibit:
        dates = date_changes(self.study, self.words, progress)
        table = dates.within(self.within)
        return Exhibit(table, lambda: waves_figure(dates, table))


@dataclass(frozen=True)
class ArrivalsRequest(Request):
    command = "arrivals"
    status: str = ""
    only_names: bool = False

    @property
    def kinds(self) -> Sequence[str]:
        return TABLE_KINDS

    def exhibit(self, progress: Progress = silent) -> Exhibit:
        return Exhibit(arrivals(self.study, self.status, self.only_names))

    def made_with(self) -> list[Study]:
        return []


@dataclass(frozen=True)
class CompareRequest(Request):
    command = "compare"
    # The figure sets the first against the second.
    methods: tuple[str, ...]
    words: Words = None

    def agreement(self, progress: Progress = silent) -> Agreement:
        if len(self.methods) < 2:
            raise UserError("Name at least two methods, such as shift,geomm.")
        studies = zip(self.methods, self.made_with(), strict=True)
        return agreement(
            {name: rank_scores(study, self.words, progress) for name, study in studies}
        )

    def exhibit(self, progress: Progress = silent) -> Exhibit:
        table = self.agreement(progress).table
        return Exhibit(table, lambda: methods_figure(table, *self.methods[:2]))

    def made_with(self) -> list[Study]:
        return [self.study.with_method(method) for method in self.methods]


@dataclass(frozen=True)
class AblationsRequest(Request):
    command = "ablations"
    words: Words = None

    @property
    def kinds(self) -> Sequence[str]:
        return TABLE_KINDS

    def exhibit(self, progress: Progress = silent) -> Exhibit:
        return Exhibit(ablations(self.study, self.words, progress))

    def made_with(self) -> list[Study]:
        return [self.study.with_method("sibling")]


@dataclass(frozen=True)
class EvaluateRequest(Request):
    command = "evaluate"
    gold: Path | None = None
    gold_column: str = ""
    gold_direction: str = ""

    def exhibit(self, progress: Progress = silent) -> Exhibit:
        source = self.study.sources[0].path
        gold = read_gold(source, self.gold, self.gold_column, self.gold_direction)
        table = gold_ranking(self.study, gold, progress)
        return Exhibit(table, lambda: gold_figure(table))
