"""A word's validation on disk, beside its edits."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path

from sc_core.runtime.errors import UserError
from sc_core.runtime.storage import lock_for, read_record, write_record
from sc_core.word.validation import Item, Validation
from sc_core.workspace.bin import Bin
from sc_core.workspace.edits import EditHistory


@dataclass(frozen=True)
class StoredValidation:
    edits: EditHistory

    @property
    def file(self) -> Path:
        return self.edits.validation_file

    @property
    def current(self) -> Validation | None:
        if not self.file.exists():
            return None
        if not (record := read_record(self.file, *(each.name for each in fields(Validation)))):
            raise UserError(f"validations/{self.file.name} is damaged or from a later release.")
        return Validation(
            record["word"],
            tuple(record["periods"]),
            tuple(record["senses"]),
            tuple(record["definitions"]),
            tuple(map(tuple, record["our_counts"])),
            record["origin"],
            tuple(Item(*item) for item in record["items"]),
            record["labels"],
        )

    def start(self, validation: Validation) -> None:
        """Store a new sample, unless another tab has drawn one meanwhile."""
        with lock_for(self.edits.workspace):
            if not self.file.exists():
                self._write(validation)

    def apply(self, change: Callable[[Validation], Validation]) -> None:
        """Change the validation as it is now, which other people may have added labels to."""
        with lock_for(self.edits.workspace):
            if (before := self.current) is None:
                raise UserError("This sample has been removed; restore it from the bin.")
            self._write(change(before))

    def replace_labels(self, person: str, labels: dict[str, int]) -> None:
        """Add a person's labels. If they overwrite any, the earlier state goes into the bin."""

        def change(before: Validation) -> Validation:
            given = before.labels.get(before.person(person), {})
            if any(labels.get(id, label) != label for id, label in given.items()):
                Bin(self.edits.workspace).put("earlier labels", before.word, [self.file], copy=True)
            return before.labelled(person, labels)

        self.apply(change)

    def remove(self) -> None:
        Bin(self.edits.workspace).put("validation", self.edits.word, [self.file])

    def _write(self, validation: Validation) -> None:
        write_record(self.file, **{f.name: getattr(validation, f.name) for f in fields(Validation)})
