import gzip
import io
import tracemalloc
import zipfile

import pytest

from sc_core.corpus import files
from sc_core.corpus.store import open_corpus
from sc_core.runtime.errors import UserError


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_file_past_the_real_limit_is_refused_without_being_held(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"a" * 10_000_000) * 101)
    tracemalloc.start()
    with pytest.raises(UserError, match="more than 1 GB"):
        open_corpus(str(tmp_path / "a.txt.gz"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000_000


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"a.txt": "a " * 501}, "a.txt unpacks to more than"),
        (
            {f"{n}.txt.gz": gzip.compress(b"a " * 400) for n in range(3)},
            "a.zip unpacks to more than",
        ),
        ({f"{n}.txt": "a" for n in range(6)}, "more than 5 files"),
        ({"b.zip": zipped({"c.zip": zipped({"d.txt": "a"})})}, "more than 2 deep"),
    ],
)
def test_each_limit_is_named(tmp_path, monkeypatch, members, message):
    for name, value in {"MAX_FILE_BYTES": 1000, "MAX_SOURCE_BYTES": 2000, "MAX_FILES": 5}.items():
        monkeypatch.setattr(files, name, value)
    (tmp_path / "a.zip").write_bytes(zipped(members))
    with pytest.raises(UserError, match=message):
        open_corpus(str(tmp_path / "a.zip"))


def test_archive_paths_cannot_escape_and_a_nested_archive_is_read(tmp_path, empty_home):
    outside = tmp_path / "outside.txt"
    inner = zipped({"c.txt": "Three."})
    members = {"../outside.txt": "One.", str(outside): "Two.", "in.zip": inner}
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.zip").write_bytes(zipped(members))
    assert sorted(open_corpus(str(tmp_path / "in" / "a.zip")).sentences) == [
        "One.",
        "Three.",
        "Two.",
    ]
    assert not list(tmp_path.rglob("*.txt"))
