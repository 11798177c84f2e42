"""Published benchmarks: finding them on this computer, or fetching them from their publishers."""

import errno
import os
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import home, typed_path
from sc_core.runtime.progress import Progress, silent
from sc_core.runtime.storage import replacing

_SEMEVAL = "Data from SemEval-2020 Task 1 (Schlechtweg et al. 2020)."
_DWUG = "Data from DWUG (Schlechtweg et al. 2021, 2024)."
_STUTTGART = "https://www2.ims.uni-stuttgart.de/data/sem-eval-ulscd"
_ZENODO = "https://zenodo.org"
# Zenodo refuses the name that the requests library sends by default.
_HEADERS = {"User-Agent": "semchange (Semantic Change Explorer)"}
_SECONDS_OF_SILENCE = 30


class Benchmark(NamedTuple):
    title: str
    credit: str
    url: str

    @property
    def file_name(self) -> str:
        return self.url.rsplit("/", 1)[1]


CATALOGUE = {
    "semeval_en": Benchmark("SemEval English", _SEMEVAL, f"{_STUTTGART}/semeval2020_ulscd_eng.zip"),
    "semeval_de": Benchmark("SemEval German", _SEMEVAL, f"{_STUTTGART}/semeval2020_ulscd_ger.zip"),
    "semeval_sv": Benchmark(
        "SemEval Swedish", _SEMEVAL, f"{_ZENODO}/record/3730550/files/semeval2020_ulscd_swe.zip"
    ),
    "semeval_la": Benchmark(
        "SemEval Latin", _SEMEVAL, f"{_ZENODO}/record/3992738/files/semeval2020_ulscd_lat.zip"
    ),
    "dwug_en": Benchmark("DWUG English", _DWUG, f"{_ZENODO}/records/14028531/files/dwug_en.zip"),
    "dwug_de": Benchmark("DWUG German", _DWUG, f"{_ZENODO}/records/7441645/files/dwug_de.zip"),
    "dwug_sv": Benchmark("DWUG Swedish", _DWUG, f"{_ZENODO}/records/7389506/files/dwug_sv.zip"),
    "dwug_es": Benchmark(
        "DWUG Spanish",
        "Data from DWUG ES (Zamora-Reina et al. 2022).",
        f"{_ZENODO}/records/6433667/files/dwug_es.zip",
    ),
}


def downloads() -> Path:
    return home() / "benchmarks"


def locate(name: str) -> Path | None:
    """Find a benchmark's zip or unpacked folder, in `SEMCHANGE_DATA` or among the downloads."""
    chosen = os.environ.get("SEMCHANGE_DATA")
    folders = [typed_path(chosen).absolute()] if chosen else []
    zips = [folder / CATALOGUE[name].file_name for folder in (*folders, downloads())]
    found = (p for path in zips for p in (path, path.with_suffix("")) if p.exists())
    # Latin's earlier releases have the same file name, and no text for a model to read.
    return next((p for p in found if not (name == "semeval_la" and _has_only_lemmas(p))), None)


def fetch(name: str, progress: Progress = silent) -> Path:
    """Return a benchmark's path, and download it first if it is not on this computer."""
    if found := locate(name):
        return found
    import pooch
    import requests

    benchmark = CATALOGUE[name]
    target = downloads() / benchmark.file_name
    download = pooch.HTTPDownloader(
        progressbar=_Bar(benchmark.title, progress),
        chunk_size=2**16,
        headers=_HEADERS,
        timeout=_SECONDS_OF_SILENCE,
    )
    try:
        with replacing(target) as draft:
            download(benchmark.url, str(draft), None)
            # A sign-in page or a cut-off file must not pass for the data.
            zipfile.ZipFile(draft).close()
    except (requests.RequestException, zipfile.BadZipFile) as error:
        raise UserError(
            f"{benchmark.title} could not be downloaded, as {_fault(error)}; "
            f"get {benchmark.url} and put it in {downloads()}."
        ) from error
    # The errors of requests are OSErrors too, so only the disk's are left here.
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        reason = "the disk is full; free some space" if is_full else "it cannot be written to"
        raise UserError(
            f"{benchmark.title} could not be saved in {downloads()}, as {reason}."
        ) from error
    return target


def resolve(source: str, progress: Progress = silent) -> str:
    """Turn a benchmark's name into its path, unless a file has that name."""
    return (
        str(fetch(source, progress))
        if source in CATALOGUE and not Path(source).exists()
        else source
    )


def _has_only_lemmas(path: Path) -> bool:
    """Tell whether a SemEval zip or folder lacks the token text.

    A damaged zip is left to the reader.
    """
    names = [file.relative_to(path).as_posix() for file in path.rglob("*")]
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        names = archive.namelist()
    parts = {part for name in names for part in name.lower().split("/")}
    return "lemma" in parts and "token" not in parts


def _fault(error: Exception) -> str:
    """Say what went wrong between here and the publisher."""
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"its server answered with error {error.response.status_code}"
    if isinstance(error, requests.TooManyRedirects):
        return "its server redirects without end"
    if isinstance(error, zipfile.BadZipFile):
        return "what arrived is not a whole zip file"
    return "the connection failed"


class _Bar:
    """The part of tqdm's interface that pooch uses."""

    def __init__(self, title: str, progress: Progress) -> None:
        self._stage, self._progress = f"Downloading {title}", progress
        self.total = self._done = 0

    def update(self, size: int) -> None:
        self._done += size
        self._progress(self._stage, self._done, self.total)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        pass
