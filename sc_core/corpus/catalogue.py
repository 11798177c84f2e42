"""Published benchmarks: finding them on this computer, or fetching them from their publishers."""

import os
import zipfile
from pathlib import Path
from typing import NamedTuple

from sc_core.errors import UserError
from sc_core.paths import home, typed_path
from sc_core.progress import Progress, silent
from sc_core.storage import replacing

_SEMEVAL = "Data from SemEval-2020 Task 1 (Schlechtweg et al. 2020)."
_DWUG = "Data from DWUG (Schlechtweg et al. 2021, 2024)."
_STUTTGART = "https://www2.ims.uni-stuttgart.de/data/sem-eval-ulscd"
_ZENODO = "https://zenodo.org"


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
        "SemEval Latin", _SEMEVAL, f"{_ZENODO}/record/3734089/files/semeval2020_ulscd_lat.zip"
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
    """The benchmark's zip or unpacked folder, in `SEMCHANGE_DATA` or among the downloads."""
    chosen = os.environ.get("SEMCHANGE_DATA")
    folders = [typed_path(chosen).absolute()] if chosen else []
    zips = [folder / CATALOGUE[name].file_name for folder in (*folders, downloads())]
    return next((p for path in zips for p in (path, path.with_suffix("")) if p.exists()), None)


def fetch(name: str, progress: Progress = silent) -> Path:
    if found := locate(name):
        return found
    import pooch

    benchmark = CATALOGUE[name]
    target = downloads() / benchmark.file_name
    download = pooch.HTTPDownloader(progressbar=_Bar(benchmark.title, progress), chunk_size=2**16)
    try:
        with replacing(target) as draft:
            download(benchmark.url, str(draft), None)
            # A sign-in page or a cut-off file must not pass for the data.
            zipfile.ZipFile(draft).close()
    except (OSError, zipfile.BadZipFile) as error:
        raise UserError(
            f"{benchmark.title} could not be downloaded; get {benchmark.url} "
            f"and put it in {downloads()}."
        ) from error
    return target


def resolve(source: str, progress: Progress = silent) -> str:
    """A benchmark's name becomes its path, unless a file has that name."""
    return (
        str(fetch(source, progress))
        if source in CATALOGUE and not Path(source).exists()
        else source
    )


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
