"""A word's sense edits on disk, step by step, so that they can be undone and redone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sc_core.corpus.language import fold
from sc_core.corpus.source import Source
from sc_core.corpus.store import open_corpus
from sc_core.runtime.errors import UserError
from sc_core.runtime.storage import digest, lock_for, read_record, write_record
from sc_core.senses.edits import EditedSense, Edits
from sc_core.workspace.bin import Bin
from sc_core.workspace.migration.use_keys import moved_keys

_UNDO_STEPS = 50
_FIRST_WITH_THESE_KEYS = 3
_CHANGED_ELSEWHERE = "This word was edited in another tab meanwhile; look again, then repeat."

State = dict[str, Any]


@dataclass(frozen=True)
class EditHistory:
    """One word's edits in some corpora, whatever the periods and settings."""

    workspace: Path
    file: Path
    word: str
    # The corpora as they are read, which only edits of an earlier format need.
    sources: tuple[Source, ...] = ()
    language: str = ""

    @classmethod
    def of(cls, workspace: Path, corpora: Iterable[str], word: str) -> "EditHistory":
        """`corpora` holds the names that the library files their edits under."""
        name = digest(sorted(set(corpora)), fold(word))
        return cls(workspace, workspace / "senses" / f"{name}.json", word)

    @property
    def validation_file(self) -> Path:
        return self.workspace / "validations" / self.file.name

    @property
    def current(self) -> Edits:
        return _edits(**self._read()[0][-1])

    @property
    def steps(self) -> tuple[int, int]:
        """Count the edits that can be undone, and those that can be redone."""
        done, undone = self._read()
        return len(done) - 1, len(undone)

    def apply(self, change: Callable[[Edits], Edits]) -> None:
        """Make a change to the edits as they are now, which another tab may have added to."""
        with lock_for(self.workspace):
            done, undone = self._read()
            changed = change(before := _edits(**done[-1]))
            if changed == before:
                return
            if undone:
                # They can no longer be redone, so the history that has them goes into the bin.
                self._write([*done, *undone], [])
                Bin(self.workspace).put("undone edits", self.word, [self.file], copy=True)
            self._write([*done[-_UNDO_STEPS:], _state(changed)], [])

    def undo(self, shown: Edits) -> None:
        """Take back the last edit, if the edits are still the ones that were `shown`."""
        with lock_for(self.workspace):
            done, undone = self._read_as(shown)
            if len(done) > 1:
                self._write(done[:-1], [done[-1], *undone])

    def redo(self, shown: Edits) -> None:
        """Bring back the last edit that was undone."""
        with lock_for(self.workspace):
            done, undone = self._read_as(shown)
            self._write([*done, *undone[:1]], undone[1:])

    def remove(self, shown: Edits) -> None:
        """Move all the word's edits into the bin."""
        with lock_for(self.workspace):
            self._read_as(shown)
            Bin(self.workspace).put("edits", self.word, [self.file])

    def _read_as(self, shown: Edits) -> tuple[list[State], list[State]]:
        if shown != self.current:
            raise UserError(_CHANGED_ELSEWHERE)
        return self._read()

    def _read(self) -> tuple[list[State], list[State]]:
        if not self.file.exists():
            return [_state(Edits())], []
        if record := read_record(self.file, "states"):
            done, undone = list(record["states"]), list(record.get("undone", ()))
            if record["format"] >= _FIRST_WITH_THESE_KEYS:
                return done, undone
            migrated = self._migrated([_edits(**state) for state in done + undone])
            return migrated[: len(done)], migrated[len(done) :]
        raise UserError(
            f"The edits in senses/{self.file.name} are damaged or from a later release."
        )

    def _migrated(self, steps: list[Edits]) -> list[State]:
        keys, moved = frozenset().union(*(edits.keys for edits in steps)), dict[int, int]()
        for source in self.sources if keys else ():
            moved |= moved_keys(source, open_corpus(source, self.language), self.word, keys)
        return [_state(edits.with_keys(moved)) for edits in steps]

    def _write(self, done: list[State], undone: list[State]) -> None:
        write_record(self.file, word=self.word, states=done, undone=undone)


def histories_of(workspace: Path, corpus: str, others: Iterable[str]) -> list[EditHistory]:
    """Find the edits and validations of a corpus, by itself or against one of the `others`."""
    found, partners = [], [corpus, *others]
    files = (
        f for folder in ("senses", "validations") for f in (workspace / folder).glob("[!.]*.json")
    )
    for file in sorted(files):
        if record := read_record(file, "word"):
            possible = (EditHistory.of(workspace, [corpus, p], record["word"]) for p in partners)
            found += [history for history in possible if history.file.name == file.name][:1]
    return list({history.file: history for history in found}.values())


def _state(edits: Edits) -> State:
    """Write keys as text, because many JSON readers would round numbers so large."""
    return _as_json(edits) | {"senses": list(map(_as_json, edits.senses))}


def _as_json(record: Edits | EditedSense) -> State:
    plain = {n: list(v) if isinstance(v, tuple) else v for n, v in vars(record).items()}
    return {n: _text(v) if isinstance(v, frozenset) else v for n, v in plain.items()}


def _edits(senses: list[State], excluded: str, seen: str, note: str, unsure: str = "") -> Edits:
    edited = tuple(
        EditedSense(
            _keys(sense["uses"]),
            sense["name"],
            sense["note"],
            sense.get("definition", ""),
            tuple(sense.get("examples", ())),
            _keys(sense.get("answers", "")),
            sense.get("id", 0),
        )
        for sense in senses
    )
    return Edits(edited, _keys(excluded), _keys(seen), note, _keys(unsure))


def _text(keys: frozenset[int]) -> str:
    return " ".join(f"{key:x}" for key in sorted(keys))


def _keys(text: str) -> frozenset[int]:
    return frozenset(int(key, 16) for key in text.split())
