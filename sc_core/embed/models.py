"""Which models are offered, and getting any model's files onto the disk."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import typed_path
from sc_core.runtime.progress import Progress, silent
from sc_core.runtime.storage import digest


class KnownModel(NamedTuple):
    repository: str
    # Pinned, so that cached vectors can be found with no network and no model on disk.
    revision: str
    # int8 only where it was measured to stay close to fp32.
    precision: str
    # Where senses are told apart best, or as well for less work.
    layers: str = "last4"


MODELS = {
    "bert-base-uncased": KnownModel(
        "google-bert/bert-base-uncased",
        "86b5e0934494bd15c9632b12f734a8a67f723594",
        "int8",
        "6-8",
    ),
    "bert-base-multilingual-cased": KnownModel(
        "google-bert/bert-base-multilingual-cased",
        "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
        "fp32",
    ),
    "xlm-roberta-base": KnownModel(
        "FacebookAI/xlm-roberta-base",
        "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        "int8",
    ),
    "bert-large-uncased": KnownModel(
        "google-bert/bert-large-uncased",
        "6da4b6a26a1877e173fca3225479512db81a5e5b",
        "int8",
        "15-18",
    ),
    "xlm-roberta-large": KnownModel(
        "FacebookAI/xlm-roberta-large",
        "c23d21b0620b635a76227c604d44e43a9f0ee389",
        "int8",
        "17-20",
    ),
    "distilbert-base-uncased": KnownModel(
        "distilbert/distilbert-base-uncased",
        "12040accade4e8a0f71eabdb258fecc2e7e948be",
        "int8",
    ),
}
_ALIASES = {"distilbert": "distilbert-base-uncased"} | {m.repository: n for n, m in MODELS.items()}
_SMALL_FILES = ["*.json", "*.txt", "*.model"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_NEEDED = "config.json, and model.safetensors or pytorch_model.bin"
# Large files come through a Rust library, whose errors have no errno. 112 is Windows's number.
_FULL_DISK = re.compile(r"No space left|Dis[ck] quota exceeded|os error 112\b")


def canonical_name(model: str) -> str:
    return _ALIASES.get(model.strip(), model.strip())


def model_for(language: str) -> str:
    return "bert-base-uncased" if language == "en" else "xlm-roberta-base"


def large_model_for(language: str) -> str:
    return "bert-large-uncased" if language == "en" else "xlm-roberta-large"


def usual_precision(model: str) -> str:
    return MODELS[model].precision if model in MODELS else "fp32"


def sense_layers(model: str) -> str:
    return MODELS[model].layers if model in MODELS else "last4"


def revision(model: str, progress: Progress = silent) -> str:
    """Return a name that changes whenever the model's files do."""
    if model in MODELS:
        return MODELS[model].revision
    folder = fetch(model, progress)
    if not _is_folder(model):
        return folder.name
    stats = [(file.name, file.stat()) for file in sorted(folder.iterdir()) if file.is_file()]
    return digest([(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats])


def fetch(model: str, progress: Progress = silent) -> Path:
    """Return the folder with the model's files, downloaded from Hugging Face if need be."""
    if folder := on_this_computer(model):
        return folder
    for weights in _WEIGHTS:
        try:
            folder = _snapshot(model, weights, progress)
        # The hub's client raises errors of several unrelated families.
        except Exception as error:
            raise UserError(
                f"The model {model} could not be downloaded, as {_download_fault(error)}."
            ) from error
        if _is_whole(folder, weights):
            return folder
    raise UserError(
        f"The model {model} has no weights that can be used here; choose one with {_NEEDED}."
    )


def on_this_computer(model: str) -> Path | None:
    """Return the folder with the model's files, or None if they would have to be downloaded."""
    if _is_folder(model):
        folder = typed_path(model)
        if not any(_is_whole(folder, weights) for weights in _WEIGHTS):
            raise UserError(f"The model folder {model} needs {_NEEDED}.")
        return folder
    for weights in _WEIGHTS:
        # The hub's client raises these for a model that is not in its cache, and for a bad name.
        with suppress(OSError, ValueError):
            if _is_whole(folder := _snapshot(model, weights, None), weights):
                return folder
    return None


def _is_whole(folder: Path, weights: str) -> bool:
    return (folder / "config.json").is_file() and any(folder.glob(weights))


def _is_folder(model: str) -> bool:
    return model not in MODELS and typed_path(model).is_dir()


def _snapshot(model: str, weights: str, progress: Progress | None) -> Path:
    """Return the hub cache's folder for the model. Download only if `progress` is given."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import tqdm

    counters: list[Any] = []

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            self.done = 0.0
            super().__init__(*args, **{**options, "disable": True})
            if options.get("unit") == "B":
                counters.append(self)

        def update(self, n: float | None = 1) -> None:
            self.done += n or 0
            if progress and counters:
                # Bytes are counted as they arrive and again as they are written.
                done, total = (
                    max(getattr(c, name) for c in counters) for name in ("done", "total")
                )
                progress(f"Downloading {model}", done, total)

    known = MODELS.get(model)
    if progress:
        progress(f"Downloading {model}", 0, 0)
    folder = snapshot_download(
        known.repository if known else model,
        revision=known.revision if known else None,
        allow_patterns=[*_SMALL_FILES, weights],
        ignore_patterns="*/*",
        local_files_only=progress is None,
        tqdm_class=Reporter,
    )
    return Path(folder)


def _download_fault(error: BaseException) -> str:
    """Say why a download failed, and what to do about it."""
    from huggingface_hub import constants, errors

    # The client reports many faults as "not in the cache", with the real one as the cause.
    if isinstance(error, errors.LocalEntryNotFoundError) and error.__cause__:
        error = error.__cause__
    if isinstance(error, errors.GatedRepoError):
        return (
            "its owners restrict it; ask for access on its Hugging Face page, "
            "and set HF_TOKEN to your access token"
        )
    status = error.response.status_code if isinstance(error, errors.HfHubHTTPError) else 0
    if status == 401 and "Invalid credentials" in str(error):
        return "Hugging Face did not accept your access token; correct or remove HF_TOKEN"
    # The hub answers 401 for an unknown name, so as not to give private models away.
    if status in (401, 404) or isinstance(error, errors.HFValidationError):
        return "it is neither a folder here nor a public model on Hugging Face; check its name"
    if status == 429:
        return "Hugging Face has had too many requests from here; try again in a few minutes"
    if status >= 500:
        return f"Hugging Face has a fault (error {status}); try again later"
    if status:
        return f"the request was refused (error {status}); choose another model or network"
    if isinstance(error, errors.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE forbids downloads; remove that setting"
    if _FULL_DISK.search(str(error)):
        return f"the disk is full; free some space for {constants.HF_HUB_CACHE}"
    if isinstance(error, OSError) and error.filename:
        return f"{constants.HF_HUB_CACHE} cannot be written to; set HF_HOME to another folder"
    return "the connection to Hugging Face failed; check the internet connection"
