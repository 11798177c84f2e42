"""Whole rankings from a cold cache, against the first release's in the same run."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from common import empty_home, run_parts, timed_process

ROOT = Path(__file__).parent.parent
RELEASE = "0910051"
MAIN = "import sys; from sc_core.cli import main; sys.exit(main())"


@contextmanager
def released() -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
        yield Path(folder)


def compare(*arguments: object) -> None:
    with released() as old:
        times = []
        for name, folder in ((RELEASE, old), ("this checkout", ROOT)):
            with empty_home():
                command = [sys.executable, "-c", MAIN, "rank", *arguments]
                taken, memory = timed_process(command, cwd=folder, stdout=subprocess.DEVNULL)
            times.append(taken)
            print(f"{name}: {taken:.0f} s, {memory:.2f} GB", flush=True)
    print(f"{times[1] / times[0]:.2f} times as long")


def state_of_the_union(data: Path) -> None:
    """These periods have no shipped vectors."""
    compare("sotu", "--periods", "1913-1932,1933-1945")


def german_novels(data: Path) -> None:
    compare(data / "german_novels.jsonl.gz", "--periods", "1840-1879,1880-1920")


if __name__ == "__main__":
    run_parts(__doc__, [state_of_the_union, german_novels])
