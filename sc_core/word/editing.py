"""The corrections that a linguist can make to a word's senses.

Each takes the story that was on screen and the edits as they are `now`. The two differ when
another tab has edited the word meanwhile, and then both tabs' work is kept.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sc_core.senses.edits import EditedSense, Edits
from sc_core.word.story import Story


def described(story: Story, sense: int, name: str, note: str, now: Edits) -> Edits:
    """Give a sense a name and a note."""
    shown = story.senses[sense].edited
    current = now.successor(shown)
    name = _reconciled(shown.name, " ".join(name.split()), current.name, " / ")
    note = _reconciled(shown.note, note.strip(), current.note, "\n\n")
    if (name, note) == (current.name, current.note):
        return now
    return _fixing(story, now, replace(current, name=name, note=note))


def merged(story: Story, senses: Sequence[int], now: Edits) -> Edits:
    """Make one sense of several, with all their names and notes."""
    parts = [now.successor(story.senses[sense].edited) for sense in senses]
    name, note = (
        " / ".join(dict.fromkeys(filter(None, (getattr(part, field) for part in parts))))
        for field in ("name", "note")
    )
    return _fixing(story, now, EditedSense(frozenset().union(*(p.uses for p in parts)), name, note))


def moved(story: Story, keys: Collection[int], to: int | None, now: Edits) -> Edits:
    """Move uses to a sense, or with None to a new one. The senses that they leave are fixed."""
    senses = [now.successor(sense.edited) for sense in story.senses]
    target = EditedSense(frozenset()) if to is None else senses[to]
    left = {
        (s.name, s.note, min(s.uses)): replace(s, uses=s.uses.difference(keys))
        for s in senses
        if not s.uses.isdisjoint(keys) and s.uses.isdisjoint(target.uses)
    }
    now = replace(now, excluded=now.excluded.difference(keys))
    return _fixing(story, now, *left.values(), replace(target, uses=target.uses.union(keys)))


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
