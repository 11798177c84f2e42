"""Stored edits, on model-written text. Version 0.1.0 itself wrote those of format 1."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

from sc_core.corpus.period import whole
from sc_core.corpus.store import open_corpus
from sc_core.workspace.corpora import Library


def test_edits_land_on_the_same_uses(tmp_path):
    library = Library(shutil.copytree(Path(__file__).parent / "edits-of-format-1", tmp_path / "w"))
    source = list(library.entries().values())[-1].source
    uses = whole(open_corpus(source), "all").uses("field")
    # The word before each use says where it was put.
    expected = {"green": set(), "chosen": set(), "wide": set()}
    for key, passage in zip(uses.keys.tolist(), uses.passages(), strict=True):
        expected[passage.parts()[0].split()[-1]].add(key)
    history = library.edit_history([source], "field")
    stored = history.file.read_text()
    assert sum(f"{key:x}" in stored for key in uses.keys.tolist()) < len(uses) / 4

    def sorted_as():
        edits = history.current
        return [*(sense.uses for sense in edits.senses), edits.excluded]

    assert sorted_as() == list(expected.values())
    assert history.file.read_text() == stored
    history.apply(lambda edits: replace(edits, note="Later."))
    assert json.loads(history.file.read_text())["format"] == 3
    assert sorted_as() == list(expected.values())
    for _ in range(2):
        history.undo(history.current)
    assert sorted_as() == [expected["green"], set()]


def test_format_3_opens(tmp_path):
    library = Library(shutil.copytree(Path(__file__).parents[1] / "workspace-3", tmp_path / "w"))
    source = list(library.entries().values())[-1].source
    corpus, edits = open_corpus(source), library.edit_history([source], "cell").current
    room, phone = whole(corpus, "all").uses("cell").keys.tolist()
    assert (source.header_row, corpus.years) == ("2", (1851, 2005))
    assert (edits.senses[0].uses, edits.excluded) == ({room}, {phone})
