"""Saved studies: a versioned file each, holding what was on screen."""

import uuid
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path

from sc_core.corpus.source import Source
from sc_core.runtime.errors import UserError
from sc_core.runtime.storage import lock_for, read_record, write_record
from sc_core.study.settings import OPTIONS, Settings
from sc_core.study.study import traits_for
from sc_core.workspace.bin import Bin
from sc_core.workspace.names import free_title


@dataclass(frozen=True)
class SavedStudy:
    """Format 1 has only the title and the parameters."""

    title: str
    # The dashboard's URL parameters, with the corpora, periods and word spelled out.
    parameters: Mapping[str, str]
    page: str = "ranking"
    # Every setting as it was resolved, since a default may change.
    settings: Mapping[str, str] = field(default_factory=dict)
    # The corpora's titles by their names, to say which one is gone.
    corpus_titles: Mapping[str, str] = field(default_factory=dict)

    def url_parameters(self, corpus_language: str = "") -> dict[str, str]:
        """Add to the parameters each setting that would come out differently today.

        The others stay open, so that they still follow when the user picks another model.
        """
        parameters = dict(self.parameters)
        for name, value in self.settings.items():
            language = parameters.get("language") or corpus_language or self.settings["language"]
            try:
                chosen = Settings(**{n: v for n, v in parameters.items() if n in OPTIONS})  # type: ignore[arg-type]
                traits = traits_for(chosen, language, [Source(parameters.get("corpus", ""))])
                today = chosen.resolved(language, traits).spelled_out()
            except UserError:
                today = {}
            if today.get(name) != value:
                parameters[name] = value
        return parameters


@dataclass(frozen=True)
class SavedStudies:
    workspace: Path

    def all(self) -> dict[str, SavedStudy]:
        """List the studies in the order of their titles, by names that are never used again."""
        stored = {}
        for file in (self.workspace / "studies").glob("[!.]*.json"):
            if record := read_record(file, "title", "parameters"):
                known = {f.name: record[f.name] for f in fields(SavedStudy) if f.name in record}
                stored[file.stem] = SavedStudy(**known)
        found: dict[str, SavedStudy] = {}
        for name in sorted(stored, key=lambda name: (stored[name].title, name)):
            title = free_title(stored[name].title, [other.title for other in found.values()])
            found[name] = replace(stored[name], title=title)
        return found

    def save(self, study: SavedStudy) -> None:
        title = " ".join(study.title.split())
        with lock_for(self.workspace):
            if not title or title in (other.title for other in self.all().values()):
                raise UserError("Give this study a name that no other has.")
            self._write(uuid.uuid4().hex, replace(study, title=title))

    def remove(self, name: str, title: str) -> None:
        Bin(self.workspace).put("study", title, [self._file(name)])

    def of_corpus(self, corpus: str) -> dict[str, SavedStudy]:
        return {
            name: study
            for name, study in self.all().items()
            if corpus in (study.parameters.get("corpus"), study.parameters.get("against"))
        }

    def spell_out(self, corpus: str, title: str, comparison: Mapping[str, str]) -> None:
        """Write a corpus's title and default comparison into the studies that lean on them.

        Format 1 left them out, so call this before the corpus changes. `comparison` holds the
        default `by` and `periods`.
        """
        with lock_for(self.workspace):
            for name, study in self.of_corpus(corpus).items():
                stored = study.parameters
                leans = "against" not in stored and stored.get("by") in (None, comparison.get("by"))
                parameters = {**comparison, **stored} if leans else stored
                titles = {**study.corpus_titles, corpus: title}
                self._write(name, replace(study, parameters=parameters, corpus_titles=titles))

    def _write(self, name: str, study: SavedStudy) -> None:
        write_record(self._file(name), **asdict(study))

    def _file(self, name: str) -> Path:
        return self.workspace / "studies" / f"{name}.json"
