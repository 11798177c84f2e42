"""Correcting a word's senses, and keeping the corrections so that they can be undone."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.language import fold
from sc_core.errors import UserError
from sc_core.paths import cache_folder, home, typed_path
from sc_core.senses.edits import Edits, OwnSense
from sc_core.storage import digest, read_record, write_record
from sc_core.study.story import Story
from sc_core.study.study import Study

_UNDO_STEPS = 50


def described(story: Story, sense: int, name: str, note: str) -> Edits:
    own = replace(story.senses[sense].own, name=" ".join(name.split()), note=note.strip())
    return _fixing(story, own)


def merged(story: Story, senses: Sequence[int]) -> Edits:
    own = [story.senses[sense].own for sense in senses]
    name, note = (
        " / ".join(filter(None, (getattr(s, part) for s in own))) for part in ("name", "note")
    )
    return _fixing(story, OwnSense(frozenset().union(*(sense.uses for sense in own)), name, note))


def moved(story: Story, keys: Collection[int], to: int | None) -> Edits:
    """To a sense, or with None, to a new one. The senses that they leave are fixed too."""
    own = [sense.own for sense in story.senses]
    target = OwnSense(frozenset()) if to is None else own.pop(to)
    left = [replace(s, uses=s.uses.difference(keys)) for s in own if not s.uses.isdisjoint(keys)]
    return _fixing(story, *left, replace(target, uses=target.uses.union(keys)))


def excluded(story: Story, keys: Collection[int]) -> Edits:
    return replace(story.edits, excluded=story.edits.excluded.union(keys))


def noted(story: Story, note: str) -> Edits:
    return replace(story.edits, note=note.strip())


def _fixing(story: Story, *senses: OwnSense) -> Edits:
    return story.edits.fixing(*senses, seen=story.uses.table["key"].tolist())


@dataclass(frozen=True)
class EditHistory:
    """One word's edits in some corpora, whatever the periods and settings: a versioned file."""

    file: Path
    word: str

    @classmethod
    def of(cls, study: Study, word: str, workspace: Path | None = None) -> "EditHistory":
        folder = (workspace or home()).resolve()
        corpora = sorted({_lasting_name(source.path, folder) for source in study.sources})
        return cls(folder / "senses" / f"{digest(corpora, fold(word))}.json", word)

    @property
    def steps(self) -> int:
        """How many can be undone."""
        return len(self._states()) - 1

    @property
    def current(self) -> Edits:
        return _edits(**self._states()[-1])

    def add(self, edits: Edits, after: Edits) -> None:
        """`after` is what the edit was made on, so that another tab's work is not overwritten."""
        with FileLock(cache_folder("locks") / self.file.stem):
            if after != self.current:
                raise UserError(
                    "This word was edited elsewhere meanwhile; look again, then repeat."
                )
            self._write([*self._states()[-_UNDO_STEPS:], _state(edits)])

    def undo(self) -> None:
        with FileLock(cache_folder("locks") / self.file.stem):
            if self.steps:
                self._write(self._states()[:-1])

    def _states(self) -> list[dict[str, Any]]:
        if not self.file.exists():
            return [_state(Edits())]
        if record := read_record(self.file, "states"):
            return list(record["states"])
        raise UserError(
            f"The edits in senses/{self.file.name} are damaged or from a later release."
        )

    def _write(self, states: list[dict[str, Any]]) -> None:
        write_record(self.file, word=self.word, states=states)


def _lasting_name(source: str, workspace: Path) -> str:
    """An uploaded corpus keeps its name when the workspace is moved or copied."""
    if source in BUILTIN:
        return source
    path = typed_path(source).resolve()
    return (path.relative_to(workspace) if path.is_relative_to(workspace) else path).as_posix()


def _state(edits: Edits) -> dict[str, Any]:
    """Keys are written as text, because many JSON readers would round numbers so large."""
    senses = [asdict(sense) | {"uses": _text(sense.uses)} for sense in edits.senses]
    return {
        "senses": senses,
        "excluded": _text(edits.excluded),
        "seen": _text(edits.seen),
        "note": edits.note,
    }


def _edits(senses: list[dict[str, str]], excluded: str, seen: str, note: str) -> Edits:
    own = tuple(OwnSense(_keys(sense["uses"]), sense["name"], sense["note"]) for sense in senses)
    return Edits(own, _keys(excluded), _keys(seen), note)


def _text(keys: frozenset[int]) -> str:
    return " ".join(f"{key:x}" for key in sorted(keys))


def _keys(text: str) -> frozenset[int]:
    return frozenset(int(key, 16) for key in text.split())
