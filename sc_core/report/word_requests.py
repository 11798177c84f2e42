"""Requests for one word's views, and for reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sc_core.plots.rivals import rivals_figure
from sc_core.plots.word import FIGURES
from sc_core.ranking.ranking import rank
from sc_core.report.files import FIGURE_KINDS, TABLE_KINDS, Exhibit
from sc_core.report.html import study_report, word_report
from sc_core.report.requests import NO_OPTION, Request, Words, as_options
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.edits import Edits
from sc_core.study.provenance import Provenance, provenance
from sc_core.study.study import Study
from sc_core.word.analysis import WordAnalysis, WordOptions
from sc_core.word.collocates import CompanyChoice
from sc_core.word.concordance import LineChoice
from sc_core.word.rivals import RivalChoice
from sc_core.word.tagging import tag
from sc_core.word.uses import SENSE_COLUMNS
from sc_core.workspace.analyses import analyse

_TABLES_OF_USES = ("uses", "cloud", "concordance")


@dataclass(frozen=True)
class WordRequest(Request):
    command = "word"
    analysis: WordAnalysis = field(metadata=NO_OPTION)
    show: str
    lines: LineChoice = field(default_factory=LineChoice)
    # Whether the senses are left out, so that people who annotate the uses are not led by them.
    blind: bool = False
    # The file that the analysis took its senses from, if they are not the stored ones.
    dictionary: str = ""
    company: CompanyChoice = field(default_factory=CompanyChoice)
    rivals: RivalChoice = field(default_factory=RivalChoice)

    def __post_init__(self) -> None:
        if self.blind and self.show not in _TABLES_OF_USES:
            raise UserError("Only a table of uses can be blind; show uses or the concordance.")
        sense = self.lines.sense * (self.show in ("collocates", "rivals"))
        if self.lines != LineChoice(sense=sense) and self.show != "concordance":
            raise UserError("Only a concordance's lines can be sorted or chosen; show that.")
        if self.company != CompanyChoice() and self.show != "collocates":
            raise UserError("Only collocates have a window and a word class; show those.")
        if self.rivals != RivalChoice() and self.show != "rivals":
            raise UserError("Only rivals take a sentence, or words to add or strike; show those.")

    @property
    def kinds(self) -> Sequence[str]:
        has_figure = self.show in (*FIGURES, "rivals") and not self.blind
        return (*TABLE_KINDS, *FIGURE_KINDS * has_figure, *["zip"] * (self.show in _TABLES_OF_USES))

    @property
    def has_senses(self) -> bool:
        if self.show in ("concordance", "collocates"):
            return bool(self.lines.sense or self.lines.by_sense)
        if self.show == "rivals":
            return not self.rivals.sentence
        return self.show not in ("cloud", "neighbours")

    def exhibit(self, progress: Progress = silent) -> Exhibit:
        if self.show == "collocates":
            return Exhibit(self.analysis.collocates(self.company, self.lines.sense, progress).table)
        if self.show == "rivals":
            found = self.analysis.rivals(self.rivals, self.lines.sense, progress)
            return Exhibit(found.table, lambda: rivals_figure(found))
        table = self.analysis.table(self.show, self.lines, progress)
        table = table.drop(columns=SENSE_COLUMNS, errors="ignore") if self.blind else table
        return Exhibit(table, lambda: FIGURES[self.show](self.analysis), self.analysis.word)

    def made_with(self) -> list[Study]:
        if self.show == "neighbours":
            return [self.study.with_method("geomm") if self.study.method.reads_uses else self.study]
        if self.show in ("concordance", "collocates") and not self.has_senses:
            return []
        return [self.study if self.study.method.reads_uses else self.study.with_method("shift")]

    def record(self, names_only: bool = False) -> Provenance:
        # No view depends on which other words were ranked.
        looked_at = self.analysis.options._replace(ranked=False, words=None)
        options = self.options() | as_options("", looked_at)
        lassoed, command = options.pop("lassoed", None), [self.command, self.analysis.word]
        record = provenance(
            self.study, command, options, self.made_with(), names_only, self.has_senses
        )
        if self.show == "neighbours":
            record["Compared"] = self.analysis.pair().title
        lasso = "Only the uses that were lassoed in a cloud are here; the command gives all."
        edited = self.has_senses or (self.show == "cloud" and self.analysis.edits.excluded)
        return _with_unsaid(
            record, lasso * bool(lassoed), _edits_note(self.analysis) * bool(edited)
        )


@dataclass(frozen=True)
class TagRequest(Request):
    command = "tag"
    dictionary: str

    @property
    def kinds(self) -> Sequence[str]:
        return TABLE_KINDS

    @property
    def has_senses(self) -> bool:
        return True

    def exhibit(self, progress: Progress = silent) -> Exhibit:
        return Exhibit(
            self.study.memo.get(
                ("tags", self.dictionary), lambda: tag(self.study, self.dictionary, progress)
            )
        )

    def made_with(self) -> list[Study]:
        return []


@dataclass(frozen=True)
class Report(Request):
    command = "report"

    @property
    def has_senses(self) -> bool:
        return self.study.method.reads_uses

    @property
    def kinds(self) -> Sequence[str]:
        return ("html",)


@dataclass(frozen=True)
class WordReportRequest(Report):
    analysis: WordAnalysis = field(metadata=NO_OPTION)

    def exhibit(self, progress: Progress = silent) -> Exhibit:
        return word_report(self.analysis, progress)

    def options(self) -> dict[str, object]:
        return {"word": self.analysis.word, **as_options("", self.analysis.options)}

    def record(self, names_only: bool = False) -> Provenance:
        return _with_unsaid(super().record(names_only), _edits_note(self.analysis))


@dataclass(frozen=True)
class StudyReportRequest(Report):
    # The folder that has the sense edits.
    workspace: Path = field(metadata=NO_OPTION)
    words: Words = None
    looked_at: WordOptions = field(default_factory=WordOptions)

    def exhibit(self, progress: Progress = silent) -> Exhibit:
        def analysis(word: str) -> WordAnalysis:
            return analyse(self.study, word, *self.looked_at, workspace=self.workspace)

        return study_report(self.study, rank(self.study, self.words, progress), analysis, progress)


def _edits_note(analysis: WordAnalysis) -> str:
    note = "Sense edits were applied; the command applies those on the computer that runs it."
    return note * (analysis.edits != Edits())


def _with_unsaid(record: Provenance, *notes: str) -> Provenance:
    return record | {"Not in the command": " ".join(filter(None, notes))} if any(notes) else record
