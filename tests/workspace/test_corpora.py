import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from sc_core import Study
from sc_core.corpus.labels import split_labels
from sc_core.corpus.store import open_corpus
from sc_core.runtime.errors import UserError
from sc_core.workspace.bin import Bin
from sc_core.workspace.corpora import Library
from sc_core.workspace.studies import SavedStudies, SavedStudy


@pytest.fixture
def library(empty_home):
    """With the format-1 workspace in it. Every later release must open that as it is."""
    return Library(shutil.copytree(Path(__file__).parents[1] / "workspace-1", empty_home))


def assert_workspace_opens(library):
    entry = library.entries()["0a1b2c3d"]
    corpus = open_corpus(entry.source)
    assert (entry.title, entry.group_column) == ("Letters (model-written)", "genre")
    assert (list(corpus.sentences), corpus.years) == (
        ["His cell was cold.", "Her cell rang twice."],
        (1851, 2005),
    )
    (saved,) = (s.url_parameters() for s in SavedStudies(library.workspace).all().values())
    periods = split_labels(saved["periods"])
    study = Study(
        entry.source,
        by=saved["by"],
        periods=periods,
        metric=saved["metric"],
        layers=saved["layers"],
    )
    assert (study.names, study.sample(saved["words"]).counts) == (("letter", "chat"), (1, 1))


def test_format_1_opens(library):
    assert_workspace_opens(library)


def test_an_upload_is_previewed_added_renamed_and_removed_with_its_index(library):
    name = library.draft_uploads([("../../a.txt", b"One cell."), ("b.txt", b"Two cells.")])
    entry = library.drafts()[name]
    assert name not in library.entries()
    assert list(open_corpus(entry.source).sentences) == ["One cell.", "Two cells."]
    assert {path.parent for path in library.workspace.parent.rglob("*.txt")} == {
        entry.folder / "files"
    }
    library.save(entry)
    library.save(replace(entry, title="Mine"))
    assert (library.entries()[name].title, library.drafts()) == ("Mine", {})
    with pytest.raises(UserError, match="name that no other has"):
        library.save(replace(entry, title="State of the Union"))
    library.remove(entry)
    assert name not in library.entries()
    removed = Bin(library.workspace)
    removed.erase(*removed.items())
    assert not any(
        b"Two cells" in f.read_bytes() for f in library.workspace.rglob("*") if f.is_file()
    )
    assert_workspace_opens(library)


def test_removing_a_path_leaves_the_users_file(library, tmp_path):
    (tmp_path / "a.txt").write_text("One cell.")
    name = library.draft_path(f'"{tmp_path / "a.txt"}"')
    library.remove(library.drafts()[name])
    assert (tmp_path / "a.txt").read_text() == "One cell."


def test_a_study_is_never_overwritten_and_a_damaged_one_hides_no_other(library):
    studies = SavedStudies(library.workspace)
    with pytest.raises(UserError):
        studies.save(SavedStudy("Letters against chats", {}))
    (library.workspace / "studies" / "damaged.json").write_text("{")
    studies.save(SavedStudy("../New", {"corpus": "sotu"}))
    assert [study.title for study in studies.all().values()] == ["../New", "Letters against chats"]


WRITES = {
    "rename": "library.save(replace(library.entries()['0a1b2c3d'], title='Renamed'))",
    "upload": "library.draft_uploads([('big.txt', b'A cell. ' * 1000)])",
    "study": "SavedStudies(home()).save(SavedStudy('New', {'corpus': 'sotu'}))",
    "replace": "library.change_files(library.entries()['0a1b2c3d'], [('b.txt', b'A cell. ' * 9)], True)",
    "remove": "library.remove(library.entries()['0a1b2c3d'])",
    "index": "open_corpus(library.entries()['0a1b2c3d'].source)",
}
FAILURES = {
    # Past this size a write fails, as it does on a full disk.
    "full disk": ("resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))", 1),
    # Here the same write kills the process, in mid-file.
    "killed": (
        "signal.signal(signal.SIGXFSZ, lambda *_: os.kill(os.getpid(), signal.SIGKILL));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))",
        -9,
    ),
}


@pytest.mark.skipif(not hasattr(signal, "SIGXFSZ"), reason="needs POSIX file size limits")
@pytest.mark.parametrize("failure", FAILURES)
@pytest.mark.parametrize("write", WRITES)
def test_a_write_that_fails_halfway_loses_nothing(library, write, failure):
    sabotage, status = FAILURES[failure]
    code = f"""
import os, resource, signal
from dataclasses import replace
from sc_core.workspace.corpora import Library
from sc_core.corpus.store import open_corpus
from sc_core.runtime.paths import home
from sc_core.workspace.studies import SavedStudies, SavedStudy
library = Library(home())
{sabotage}
{WRITES[write]}
"""
    child = subprocess.run([sys.executable, "-B", "-c", code], capture_output=True, check=False)
    assert child.returncode == status
    assert failure == "killed" or b"File too large" in child.stderr
    assert_workspace_opens(library)
    assert not library.drafts()
    assert len(SavedStudies(library.workspace).all()) == 1
