"""The corrections that a linguist can make to a word's senses.

Each takes the story that was on screen and the edits as they are `now`. The two differ when
another tab has edited the word meanwhile, and then both tabs' work is kept.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sc_core.runtime.errors import UserError
from sc_core.senses.edits import EditedSense, Edits
from sc_core.word.story import Story


def described(
    story: Story, sense: int, name: str, note: str, now: Edits, definition: str | None = None
) -> Edits:
    """Give a sense a name, a note and perhaps a definition."""
    shown = story.senses[sense].edited
    current = now.successor(shown)
    definition = shown.definition if definition is None else " ".join(definition.split())
    changed = replace(
        current,
        name=_reconciled(shown.name, " ".join(name.split()), current.name, " / "),
        note=_reconciled(shown.note, note.strip(), current.note, "\n\n"),
        definition=_reconciled(shown.definition, definition, current.definition, "; "),
    )
    if changed.id and not (
        changed.uses or changed.answers or changed.examples or changed.definition
    ):
        raise UserError("This sense rests on its definition alone, so it needs one.")
    return now if changed == current else _fixing(story, now, changed)


def defined(story: Story, sense: int, definition: str, now: Edits) -> Edits:
    """Accept a definition for a sense."""
    shown = story.senses[sense].edited
    return described(story, sense, shown.name, shown.note, now, definition)


def merged(story: Story, senses: Sequence[int], now: Edits) -> Edits:
    """Make one sense of several, with all their names, notes and definitions."""
    parts = [now.successor(story.senses[sense].edited) for sense in senses]
    name, note, definition = (
        " / ".join(dict.fromkeys(filter(None, (getattr(part, field) for part in parts))))
        for field in ("name", "note", "definition")
    )
    uses, answers = (
        frozenset[int]().union(*(getattr(part, field) for part in parts))
        for field in ("uses", "answers")
    )
    examples = tuple(example for part in parts for example in part.examples)
    joined = EditedSense(uses, name, note, definition, examples, answers, parts[0].id)
    if now.is_taught:
        # A part that rests on its centre alone would lose that, so its typical use stands in.
        bare = (s for s, part in zip(senses, parts, strict=True) if part.uses and not part.answers)
        typical = (key for sense in bare for key in story.typical(sense, 1)["key"].tolist())
        joined = replace(joined, answers=answers.union(typical))
        gone = {part.id for part in parts} - {joined.id}
        now = replace(now, senses=tuple(sense for sense in now.senses if sense.id not in gone))
    return _fixing(story, now, joined)


def moved(story: Story, keys: Collection[int], to: int | None, now: Edits) -> Edits:
    """Move uses to a sense, or with None to a new one. The senses that they leave are fixed.

    Once the senses are taught, these count as answers, and similar uses follow them.
    """
    senses = [now.successor(sense.edited) for sense in story.senses]
    target = EditedSense(frozenset()) if to is None else senses[to]
    if now.is_taught:
        return now.answering(keys, replace(target, id=target.id or now.next_id))
    left = {
        (s.name, s.note, min(s.uses)): replace(
            s, uses=s.uses.difference(keys), answers=s.answers.difference(keys)
        )
        for s in senses
        if not s.uses.isdisjoint(keys) and s.uses.isdisjoint(target.uses)
    }
    now = replace(now, excluded=now.excluded.difference(keys), unsure=now.unsure.difference(keys))
    target = replace(target, uses=target.uses.union(keys), answers=target.answers.union(keys))
    return _fixing(story, now, *left.values(), target)


def doubted(keys: Collection[int], now: Edits) -> Edits:
    """Call uses unclear."""
    return now.answering(keys, None)


def excluded(keys: Collection[int], now: Edits) -> Edits:
    """Leave uses out of the senses, shares and clouds."""
    return replace(now, excluded=now.excluded.union(keys))


def noted(story: Story, note: str, now: Edits) -> Edits:
    """Write a note on the whole word."""
    return replace(now, note=_reconciled(story.edits.note, note.strip(), now.note, "\n\n"))


def _reconciled(shown: str, typed: str, current: str, separator: str) -> str:
    """Keep both texts where two tabs have each changed the one that was shown."""
    if typed in (shown, current):
        return current
    return typed if current == shown else separator.join(filter(None, (current, typed)))


def _fixing(story: Story, now: Edits, *senses: EditedSense) -> Edits:
    return now.fixing(*senses, seen=story.uses.table["key"].tolist())
