"""Nothing that the user stored is lost by removing, replacing, moving or a second tab."""

import os
import shutil
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sc_core import Source, Study, UserError, analyse, word_story
from sc_core.corpus.store import delete_forgotten_indexes, open_corpus
from sc_core.embed.traits import look_up_traits
from sc_core.senses.edits import EXCLUDED, Edits
from sc_core.study.settings import Settings
from sc_core.word import editing
from sc_core.workspace import visitors
from sc_core.workspace.bin import Bin
from sc_core.workspace.corpora import Library
from sc_core.workspace.gold_tables import GoldTables
from sc_core.workspace.studies import SavedStudies, SavedStudy

DAY = 24 * 3600


@pytest.fixture
def library(empty_home):
    return Library(empty_home)


@pytest.fixture(scope="module")
def cell():
    return word_story(Study("tutorial"), "cell")


def added(library, title, *uploads, path=None):
    name = library.draft_path(str(path)) if path else library.draft_uploads(uploads)
    library.save(replace(library.drafts()[name], title=title))
    return name


def write_note(library, names, note):
    sources = [library.entries()[name].source for name in names]
    library.edit_history(sources, "cell").apply(lambda now: replace(now, note=note))


def note_of(library, *names):
    sources = [library.entries()[name].source for name in names]
    return library.edit_history(sources, "Cell").current.note


def text_of(library, name):
    return list(open_corpus(library.entries()[name].source).sentences)


def holds(folder, text):
    return any(text in file.read_bytes() for file in folder.rglob("*") if file.is_file())


def test_a_removed_corpus_comes_back_with_its_edits_and_takes_no_other(library):
    a, b = (added(library, n, ("x.txt", f"Cell {n} here.".encode())) for n in "AB")
    for names in ([a], [b], [a, b], [b, "sotu"]):
        write_note(library, names, f"on {names}")
    stale = library.entries()[b]
    library.remove(stale)
    for again in (library.remove, library.save):
        with pytest.raises(UserError, match="“B” has been removed already"):
            again(stale)
    assert (text_of(library, a), note_of(library, a)) == (["Cell A here."], f"on {[a]}")
    assert len(list((library.workspace / "senses").iterdir())) == 1
    added(library, "B", ("y.txt", b"Another."))
    Bin(library.workspace).restore(*Bin(library.workspace).items())
    assert (text_of(library, b), note_of(library, b, a)) == (["Cell B here."], f"on {[a, b]}")
    assert [entry.title for entry in library.entries().values()][2:] == ["A", "B", "B (2)"]


def test_the_bin_keeps_things_for_thirty_days(library, monkeypatch):
    name = added(library, "A", ("x.txt", b"Secret."))
    library.remove(library.entries()[name])
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 29.9 * DAY)
    assert [item.title for item in Bin(library.workspace).items()] == ["A"]
    monkeypatch.setattr(time, "time", lambda: now + 30.1 * DAY)
    assert not Bin(library.workspace).items()
    assert not holds(library.workspace, b"Secret")


@pytest.mark.parametrize("format", [1, 2])
def test_files_are_added_replaced_and_brought_back_with_the_edits_kept(library, format):
    if format == 1:
        shutil.copytree(Path(__file__).parents[1] / "workspace-1", library.workspace)
    rows = "note,sent\nHis cell was cold.,1851\nHer cell rang twice.,2005"
    name = "0a1b2c3d" if format == 1 else added(library, "L", ("letters.csv", rows.encode()))
    write_note(library, [name], "mine")
    first, entry = text_of(library, name), library.entries()[name]
    library.change_files(entry, [("more.csv", b"note,sent\nA third cell is here.,1900")], True)
    assert text_of(library, name) == [*first, "A third cell is here."]
    # From a tab that still shows the corpus as it first was.
    library.change_files(entry, [("new.csv", b"note,sent\nOnly this cell is left.,1900")], False)
    assert (text_of(library, name), note_of(library, name)) == (["Only this cell is left."], "mine")
    removed = Bin(library.workspace)
    removed.restore(removed.items()[-1])
    assert (text_of(library, name), note_of(library, name)) == (first, "mine")
    assert holds(removed.items()[0].folder, b"Only this cell")


def test_a_moved_folder_keeps_its_edits_and_leaves_none_behind(library, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    (old / "a.txt").write_text("One cell.")
    name = added(library, "A", path=old)
    write_note(library, [name], "mine")
    old.rename(new)
    with pytest.raises(UserError, match="no file or folder"):
        library.point_at(library.entries()[name], str(old))
    library.point_at(library.entries()[name], f'"{new}"')
    assert (text_of(library, name), note_of(library, name)) == (["One cell."], "mine")
    assert library.edit_history([Source(str(new))], "cell").current.note == "mine"
    old.mkdir()
    assert note_of(library, added(library, "Another", path=old)) == ""


@pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="reads Linux's list of mappings")
def test_removing_a_corpus_unmaps_its_index(library):
    name = added(library, "A", ("x.txt", b"One cell."))
    study = Study(library.entries()[name].source, "tutorial", language="en")
    assert study.sample("cell").counts[0] == 1
    assert str(library.workspace) in Path("/proc/self/maps").read_text()
    del study
    library.remove(library.entries()[name])
    mapped = Path("/proc/self/maps").read_text().splitlines()
    assert not [line for line in mapped if str(library.workspace) in line]


def test_an_index_that_cannot_be_deleted_is_reported_and_goes_later(library, monkeypatch):
    name = added(library, "A", ("x.txt", b"Secret cell."))
    text_of(library, name)
    with monkeypatch.context() as windows:
        # As on Windows, while another tab still has the files mapped.
        windows.setattr("sc_core.corpus.store.shutil.rmtree", lambda *a, **k: None)
        library.remove(library.entries()[name])
        assert len(delete_forgotten_indexes()) == 1
    assert not delete_forgotten_indexes()
    assert not holds(library.workspace / "cache", b"Secret")


def test_removing_a_study_twice_removes_no_other(empty_home):
    studies = SavedStudies(empty_home)
    studies.save(SavedStudy("One", {"word": "old"}))
    (name,) = studies.all()
    studies.remove(name, "One")
    studies.save(SavedStudy("One", {"word": "new"}))
    with pytest.raises(UserError, match="removed already"):
        studies.remove(name, "One")
    Bin(empty_home).restore(*Bin(empty_home).items())
    assert {study.parameters["word"] for study in studies.all().values()} == {"old", "new"}
    assert [study.title for study in studies.all().values()] == ["One", "One (2)"]


@pytest.mark.parametrize("chosen", [{}, {"metric": "kl"}, {"method": "geomm", "seed": "3"}])
def test_a_saved_study_names_only_the_defaults_that_have_changed(chosen):
    today = (
        Settings(**chosen).resolved("en", look_up_traits("bert-base-uncased", False)).spelled_out()
    )
    chosen = chosen | {"corpus": "tutorial"}
    assert SavedStudy("S", chosen, settings=today).url_parameters() == chosen
    earlier = SavedStudy("S", chosen, settings=today | {"max_uses": "50"})
    assert earlier.url_parameters() == chosen | {"max_uses": "50"}
    assert SavedStudy("S", chosen, settings=today).url_parameters("de")["language"] == "en"


def test_a_format_1_study_is_spelled_out_before_its_corpus_changes(empty_home):
    studies = SavedStudies(empty_home)
    for title, more in {"a": {}, "b": {"by": "genre"}, "c": {"periods": "1-2,3-4"}}.items():
        studies.save(SavedStudy(title, {"corpus": "x", **more}))
    studies.spell_out("x", "Letters", {"by": "years", "periods": "1800-1850,1900-1950"})
    found = [(s.parameters["by"], s.parameters.get("periods")) for s in studies.all().values()]
    assert found == [("years", "1800-1850,1900-1950"), ("genre", None), ("years", "1-2,3-4")]


def test_edits_are_undone_and_redone_and_never_dropped(library, cell):
    history = library.edit_history([Source("tutorial")], "Cell")
    history.apply(partial(editing.described, cell, 0, "prison", ""))
    first = history.current
    history.apply(partial(editing.noted, cell, "Check the monks."))
    second = history.current
    assert (second.senses, second.note) == (first.senses, "Check the monks.")
    history.undo(second)
    with pytest.raises(UserError, match="another tab"):
        history.undo(second)
    assert (history.current, history.steps) == (first, (1, 1))
    history.redo(first)
    history.undo(second)
    history.apply(partial(editing.noted, cell, "Another thought."))
    removed = Bin(library.workspace)
    removed.restore(*removed.items())
    assert history.current == second
    history.remove(second)
    assert history.current == Edits() and len(removed.items()) == 2
    history.file.write_text('{"format": 99, "states": []}')
    with pytest.raises(UserError, match="later release"):
        history.apply(partial(editing.noted, cell, "More."))
    assert "99" in history.file.read_text()


SENSES = st.integers(0, 2)
STEPS = st.tuples(st.sampled_from(["name", "note", "merge", "move", "exclude"]), SENSES, SENSES)


@given(st.lists(STEPS, min_size=2, max_size=5))
def test_whatever_stale_tabs_do_all_that_they_typed_is_kept(cell, steps):
    """Every step is made from the story as it was before any of them."""
    edits, typed, excluded = Edits(), [], set()
    for number, (kind, a, b) in enumerate(steps):
        text, some = f"<{number}>", sorted(cell.senses[a].edited.uses)[number : number + 1]
        typed += [text] * (kind in ("name", "note"))
        excluded = {"exclude": excluded.union(some), "move": excluded.difference(some)}.get(
            kind, excluded
        )
        edits = {
            "name": partial(editing.described, cell, a, text, ""),
            "note": partial(editing.noted, cell, text),
            "merge": partial(editing.merged, cell, [a, b]),
            "move": partial(editing.moved, cell, some, b),
            "exclude": partial(editing.excluded, some),
        }[kind](edits)
    kept = edits.note + "".join(sense.name for sense in edits.senses)
    assert [text for text in typed if text not in kept] == []
    assert edits.excluded == excluded
    assert sum(len(s.uses) for s in edits.senses) == len({u for s in edits.senses for u in s.uses})


@pytest.mark.parametrize("format", [1, 2])
def test_stored_edits_open(tmp_path, format):
    library = Library(
        shutil.copytree(Path(__file__).parents[1] / f"workspace-{format}", tmp_path / "w")
    )
    study = Study("tutorial")
    story = word_story(study, "cell", edits=library.edit_history(study.sources, "cell").current)
    table = story.uses.table
    phones = table["sense"][table["right"].str.startswith(" phone")]
    assert story.labels[phones.mode()[0]] == "telephone"
    assert (table["sense"].eq(EXCLUDED).sum(), story.edits.note) == (1, "A model-written note.")


def test_format_2_opens(empty_home, monkeypatch):
    library = Library(shutil.copytree(Path(__file__).parents[1] / "workspace-2", empty_home))
    (name,) = set(library.entries()) - {"sotu", "tutorial"}
    assert text_of(library, name) == ["His cell was cold.", "Her cell rang twice."]
    history = library.edit_history([library.entries()[name].source], "cell")
    assert (history.current.note, history.steps) == ("Model-written, and kept.", (1, 1))
    (study,) = SavedStudies(empty_home).all().values()
    assert (study.page, study.url_parameters()["word"], study.settings["layers"]) == (
        "word",
        "cell",
        "6-8",
    )
    assert [file.name for file in GoldTables(empty_home).all().values()] == ["gold.csv"]
    gay = analyse(Study("tutorial"), "gay")
    assert gay.story().labels == ["merry", "bright", "homosexual"] and gay.edits.answer_count == 2
    assert (len(gay.validation.items), len(gay.validation.votes)) == (4, 1)
    monkeypatch.setattr(time, "time", lambda: 1_798_900_000)
    Bin(empty_home).restore(*Bin(empty_home).items())
    assert len(SavedStudies(empty_home).all()) == 2


def test_a_visitors_work_goes_a_week_after_the_last_visit_and_not_for_room(empty_home, monkeypatch):
    for token, days in {"gone": 7.1, "away": 6.9, "back": 9}.items():
        theirs = Library(visitors.visit(token))
        text_of(theirs, added(theirs, "A", ("x.txt", f"Text of {token}.".encode())))
        os.utime(theirs.workspace, (time.time() - days * DAY,) * 2)
    visitors.visit("back")
    visitors.erase_expired()
    found = [holds(empty_home, f"Text of {token}".encode()) for token in ("gone", "away", "back")]
    assert found == [False, True, True]
    with pytest.raises(UserError, match="A visitor may keep 1 GB"):
        visitors.check_room(visitors.visit("back"), 10**9)
    monkeypatch.setattr(visitors, "_MOST_BYTES_IN_ALL", 100)
    with pytest.raises(UserError, match="no room"):
        visitors.check_room(visitors.visit("new"), 1)
    assert holds(empty_home, b"Text of away")
