"""Indexing real text in each plain-text layout, against the first release in the same run."""

import gzip
import json
import re
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from against_release import MAIN, RELEASE, ROOT, released
from common import empty_home, run_parts, timed_process

TOKEN = re.compile(r"\w+|[^\w\s]")


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text)


def tag(token: str) -> str:
    return ("nn1", "vvd", "jj", "at")[len(token) % 4]


def wrapped(number: int, text: str) -> str:
    """As old print: narrow lines, with the long word at the end of a line broken in two."""
    lines = "\n\n".join(textwrap.fill(line, 64) for line in text.split("\n"))
    return re.sub(r"\n([a-z]{3})([a-z]{4})", r" \1-\n\2", lines)


def coca(number: int, text: str) -> str:
    return f"##{number} " + " <p> ".join(" ".join(tokens(p)) for p in text.split("\n")) + "\n"


def word_lemma_tag(number: int, text: str) -> str:
    return f"@@{number}\t\t\n" + "".join(f"{t}\t{t.lower()}\t{tag(t)}\n" for t in tokens(text))


def word_tag(number: int, text: str) -> str:
    return "\n".join(" ".join(f"{t}_{tag(t).upper()}" for t in tokens(p)) for p in text.split("\n"))


def clmet(number: int, text: str) -> str:
    body = "".join(f"<p>\n{' '.join(tokens(line))}\n</p>\n" for line in text.split("\n"))
    return f"<id>{number}</id>\n<year>1850</year>\n<text>\n{body}</text>\n"


def vertical(number: int, text: str) -> str:
    lines = word_lemma_tag(number, text).partition("\n")[2]
    return f'<text id="{number}" year="1850">\n{lines}</text>\n'


def keyed_lines(number: int, text: str) -> str:
    return "".join(f"d{number}.u{n}\t{line}\n" for n, line in enumerate(text.split("\n")))


def plain(number: int, text: str) -> str:
    return text


LAYOUTS = (plain, wrapped, coca, word_lemma_tag, word_tag, clmet, vertical, keyed_lines)


def texts(data: Path) -> Iterator[str]:
    """The English pair has ten million tokens."""
    for name in ("english_1800s", "english_today"):
        with gzip.open(data / f"{name}.jsonl.gz") as lines:
            yield from (json.loads(line)["text"] for line in lines)


def write(data: Path, layout: Callable[[int, str], str], folder: Path, copies: int) -> None:
    for number, text in enumerate(texts(data)):
        content = layout(number, text)
        for copy in range(copies):
            (folder / f"text_1850_{copy}_{number}.txt").write_text(content, "utf-8")


def inspect(corpus: Path, checkout: Path) -> tuple[float, float]:
    with empty_home():
        command = [sys.executable, "-c", MAIN, "inspect", corpus]
        return timed_process(command, cwd=checkout, stdout=subprocess.DEVNULL)


def ten_million(data: Path) -> None:
    print(f"layout: this checkout, {RELEASE}, ratio")
    with released() as old:
        for layout in LAYOUTS:
            with tempfile.TemporaryDirectory() as folder:
                write(data, layout, Path(folder), 1)
                (now, memory), (before, _) = (inspect(Path(folder), c) for c in (ROOT, old))
            ratio = f"{now / before:.2f}"
            print(f"{layout.__name__}: {now:.1f} s ({memory:.2f} GB), {before:.1f} s, {ratio}")


def hundred_million(data: Path) -> None:
    for layout in (wrapped, word_lemma_tag, keyed_lines):
        with tempfile.TemporaryDirectory() as folder:
            write(data, layout, Path(folder), 10)
            taken, memory = inspect(Path(folder), ROOT)
        print(f"{layout.__name__}: {taken:.0f} s, {memory:.2f} GB", flush=True)


if __name__ == "__main__":
    run_parts(__doc__, [ten_million, hundred_million])
