"""Which models are offered, and getting any model's files onto the disk."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sc_core.errors import UserError
from sc_core.paths import typed_path
from sc_core.progress import Progress, silent
from sc_core.storage import digest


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


def canonical_name(model: str) -> str:
    return _ALIASES.get(model.strip(), model.strip())


def model_for(language: str) -> str:
    return "bert-base-uncased" if language == "en" else "xlm-roberta-base"


def large_model_for(language: str) -> str:
    return "bert-large-uncased" if language == "en" else "xlm-roberta-large"


def reads_markers(model: str) -> bool:
    """Whether it is XL-LEXEME, on the hub or in a folder of that name."""
    return Path(model).name.lower() == "xl-lexeme"


def usual_precision(model: str) -> str:
    return MODELS[model].precision if model in MODELS else "fp32"


def sense_layers(model: str) -> str:
    return MODELS[model].layers if model in MODELS else "last4"


def revision(model: str, progress: Progress = silent) -> str:
    """Changes whenever the model's files do."""
    if model in MODELS:
        return MODELS[model].revision
    folder = fetch(model, progress)
    if not _is_folder(model):
        return folder.name
    stats = [(file.name, file.stat()) for file in sorted(folder.iterdir()) if file.is_file()]
    return digest([(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats])


def fetch(model: str, progress: Progress = silent) -> Path:
    """The folder with the model's files, downloaded from Hugging Face if they are not here."""
    if folder := on_this_computer(model) or _with_weights(model, progress):
        return folder
    raise UserError(
        f"The model {model} is not on this computer and could not be downloaded; "
        "check its name and the internet connection."
    )


def on_this_computer(model: str) -> Path | None:
    """Like `fetch`, with no download."""
    if not _is_folder(model):
        return _with_weights(model, None)
    folder = typed_path(model)
    if not (folder / "config.json").is_file() or not any(folder.glob(_WEIGHTS[0])):
        raise UserError(f"The model folder {model} needs config.json and model.safetensors.")
    return folder


def _with_weights(model: str, progress: Progress | None) -> Path | None:
    for weights in _WEIGHTS:
        folder = _snapshot(model, weights, progress)
        if folder and any(folder.glob(weights)):
            return folder
    return None


def _is_folder(model: str) -> bool:
    return model not in MODELS and typed_path(model).is_dir()


def _snapshot(model: str, weights: str, progress: Progress | None) -> Path | None:
    """The hub cache's folder for the model. Without `progress`, nothing is downloaded."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import tqdm

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            self.counts_bytes = options.get("desc", "").startswith("Reconstructing")
            self.done = 0.0
            super().__init__(*args, **{**options, "disable": True})

        def update(self, n: float | None = 1) -> None:
            self.done += n or 0
            if progress and self.counts_bytes:
                progress(f"Downloading {model}", self.done, self.total)

    known = MODELS.get(model)
    if progress:
        progress(f"Downloading {model}", 0, 0)
    # The hub's client raises errors of several unrelated families for "not to be had".
    with suppress(Exception):
        folder = snapshot_download(
            known.repository if known else model,
            revision=known.revision if known else None,
            allow_patterns=[*_SMALL_FILES, weights],
            ignore_patterns="*/*",
            local_files_only=progress is None,
            tqdm_class=Reporter,
        )
        return Path(folder)
    return None
