import pytest

from sc_core.corpus.source import Source
from sc_core.corpus.store import open_corpus


@pytest.fixture
def saved(tmp_path_factory):
    """Saves files in a folder, and reads that as a corpus."""

    def read(files, encoding="utf-8", line_end="\n", language="en", **choices):
        folder = tmp_path_factory.mktemp("corpus")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            data = content.replace("\n", line_end).encode(encoding) if is_text else content
            (folder / name).write_bytes(data)
        return open_corpus(Source(str(folder), language=language, **choices))

    return read
