"""What the encoder needs of a model, however that model is run."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Vectors = NDArray[np.float32]

# Neither importing transformers nor loading a model is safe in two threads at once.
one_load_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Network:
    tokenizer: "Tokenizer"
    # The most tokens in one window, special ones included.
    limit: int
    # Token ids (batch, length), unpadded, and flat positions in them (n,) give the states of
    # those positions in each layer from the first, (layers, n, dimensions).
    run: Callable[[NDArray[np.int64], NDArray[np.int64]], Vectors]
    # How many batches to run at once.
    workers: int = 1
    tokens_a_batch: int = 384
