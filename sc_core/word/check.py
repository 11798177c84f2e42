"""Checking a word's senses with the linguist, one sentence at a time."""

from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from sc_core.runtime.errors import UserError
from sc_core.senses.claims import deciding_uses
from sc_core.senses.edits import EditedSense, Edits, among
from sc_core.senses.labelling import Labeller, from_teaching
from sc_core.senses.naming import typical_phrases
from sc_core.senses.questions import next_question
from sc_core.word.story import Story

_HINT_REACH = 40


@dataclass(frozen=True)
class Check:
    """Where a check stands under the edits as they are `now`. It runs no model."""

    story: Story
    now: Edits

    @property
    def is_current(self) -> bool:
        """Tell whether the story has read all that these edits rest on."""
        if not self.now.is_taught:
            return self.now.senses == self.story.edits.senses
        known = {(s.id, s.definition, s.examples) for s in self.story.edits.senses}
        own = (s for s in self.now.senses if s.examples or (s.definition and not s.uses))
        return all((s.id, s.definition, s.examples) in known for s in own)

    @cached_property
    def edits(self) -> Edits:
        """Return the edits as taught. The senses on screen get there with the names they have."""
        if self.now.is_taught:
            return self.now
        shown = zip(self.story.senses, self.story.labels, strict=True)
        senses = [replace(self.now.successor(s.edited), name=label) for s, label in shown]
        return self.now.fixing(*senses, seen=self.story.uses.table["key"].tolist()).taught()

    @cached_property
    def labeller(self) -> Labeller:
        keys, vectors, described = self.story.material
        return from_teaching(keys, vectors, self.edits, described)

    @cached_property
    def question(self) -> "pd.Series | None":
        """Return the row of the use to ask about, or None if every use has been answered."""
        uses = self.story.uses
        row = next_question(uses.keys, uses.vectors, self.story.end_marks, self.labeller)
        return None if row is None else uses.table.iloc[row]

    @property
    def undecided(self) -> int:
        """Count the unanswered uses that decide whether a sense existed in a period."""
        uses, done = self.story.uses, self.now.answered | self.now.unsure
        by_sense = deciding_uses(uses.keys, uses.vectors, self.story.end_marks, self.labeller)
        return len(
            {row for rows in by_sense.values() for row in rows[~among(uses.keys[rows], done)]}
        )

    @property
    def hints(self) -> list[str]:
        """Give each of the edits' senses its definition or, failing that, a use of it."""
        table, found = self.story.uses.table, []
        for sense in self.edits.senses:
            uses = table[among(self.story.uses.keys, sense.answers or sense.uses)]
            rows = uses.nlargest(1, "typicality")[["left", "word", "right"]].to_numpy()
            quoted = (
                f"…{left[-_HINT_REACH:]}{word}{right[:_HINT_REACH]}…" for left, word, right in rows
            )
            found.append(sense.definition or next(quoted, "") or "".join(sense.examples[:1]))
        return found

    def answered(self, key: int, sense: EditedSense | None) -> Edits:
        """Put a use into a sense that was on offer, or with None call it unclear."""
        if sense and (sense.id, sense.name) not in [(s.id, s.name) for s in self.edits.senses]:
            raise UserError("The senses were edited in another tab; look again, then repeat.")
        return self.edits.answering([key], sense)

    def answered_as_new(self, key: int) -> Edits:
        """Start a new sense with a use, whose phrase names it."""
        if key in self.edits.answered:
            return self.now
        table, language = self.story.uses.table, self.story.study.settings.language
        use = table.loc[table["key"] == key, ["left", "word", "right"]].to_numpy()
        name = typical_phrases([use], language)[0] or "new sense"
        return self.edits.answering([key], EditedSense(frozenset(), name, id=self.edits.next_id))
