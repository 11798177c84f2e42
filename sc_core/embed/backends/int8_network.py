"""A model in 8-bit integers under ONNX Runtime. Once exported, it needs no PyTorch."""

import json
from contextlib import suppress
from pathlib import Path

import joblib
import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sc_core.embed.backends.calibration import network_key
from sc_core.embed.backends.network import Network, Vectors
from sc_core.runtime.paths import cache_folder
from sc_core.runtime.storage import prune

_MAX_CACHE_BYTES = 3_000_000_000


def load(folder: Path, revision: str, depth: int) -> Network:
    stem = cache_folder("models") / f"{network_key(revision, 'int8')}-{depth}"
    graph, table, text = (stem.with_suffix(suffix) for suffix in (".onnx", ".npy", ".json"))
    # Whatever is wrong with an export, absent or damaged, the cure is to make it again.
    with suppress(Exception):
        return _open(graph, table, text)
    from sc_core.embed.backends.int8_export import export

    prune(stem.parent, _MAX_CACHE_BYTES)
    export(folder, depth, graph, table, text)
    return _open(graph, table, text)


def _open(graph: Path, table: Path, text: Path) -> Network:
    stored = json.loads(text.read_bytes())
    words = np.load(table, mmap_mode="r")
    options = onnxruntime.SessionOptions()
    # A batch for each core beats all cores on one batch, and bears a busy machine better.
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    onnxruntime.disable_telemetry_events()
    session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    for file in (graph, table, text):
        file.touch()

    def run(ids: NDArray[np.int64], positions: NDArray[np.int64]) -> Vectors:
        inputs = {"words": words[ids].astype(np.float32), "positions": positions}
        return np.asarray(session.run(None, inputs)[0])

    return Network(
        Tokenizer.from_str(stored["tokenizer"]), stored["limit"], run, joblib.cpu_count()
    )
