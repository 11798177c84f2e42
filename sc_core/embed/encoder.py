"""Passages in, pooled vectors out."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.document import Passage
from sc_core.embed import models
from sc_core.embed.backends.device import device
from sc_core.embed.backends.network import Network, Vectors, one_load_at_a_time
from sc_core.embed.layers import POOLINGS, layer_range
from sc_core.embed.markers import marked_windows
from sc_core.embed.recipe import MASKED, Recipe
from sc_core.embed.windows import Window, make_windows
from sc_core.runtime import cluster
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent

# Enough to fill batches with windows of one length, and few enough that results keep coming.
_WINDOWS_A_ROUND = 1000
_MASKS = ("[MASK]", "<mask>")


class Encoded(NamedTuple):
    """Some passages' vectors under each pooling, and how many leading passages are now done."""

    rows: NDArray[np.int64]
    vectors: dict[str, Vectors]
    leading: int


class Encoder:
    """One pass gives the recipe's pooling, any `also` named, and the usual ones in reach."""

    def __init__(
        self, recipe: Recipe, progress: Progress = silent, also: Sequence[str] = ()
    ) -> None:
        self.recipe, self._also = recipe, tuple(also)
        folder = models.fetch(recipe.model, progress)
        progress(f"Loading {recipe.model}", 0, 0)
        try:
            full_depth = _depth(folder)
            depth = max(layer_range(name, full_depth)[-1] for name in (recipe.layers, *also))
            with one_load_at_a_time:
                self._network = _load(
                    folder, models.revision(recipe.model), depth, recipe.precision
                )
        except (UserError, MemoryError):
            raise
        except Exception as error:
            # Models come from anywhere, and transformers has no one error for a bad one.
            reason = str(error).strip().split("\n")[0].split(". ")[0].rstrip(".")
            raise UserError(f"{recipe.model} cannot be used as an encoder ({reason}).") from error
        usual = POOLINGS if depth == full_depth else ()
        self.poolings = {
            name: layer_range(name, full_depth) for name in (recipe.layers, *also, *usual)
        }

    def encode(self, passages: Sequence[Passage], progress: Progress = silent) -> Vectors:
        """Return the recipe's vectors, shape (passages, dimensions)."""
        rounds = list(self.stream(passages, progress))
        vectors = np.concatenate([done.vectors[self.recipe.layers] for done in rounds])
        return vectors[np.argsort(np.concatenate([done.rows for done in rounds]))]

    def stream(self, passages: Sequence[Passage], progress: Progress = silent) -> Iterator[Encoded]:
        """Encode in rounds, earlier passages first."""
        network = self._network
        windows = self._windows(passages)
        done, total = 0, sum(len(window.ids) for window in windows)
        with self._workers() as (submit, threads):
            # A GPU or a cluster needs longer rounds to stay busy.
            size = _WINDOWS_A_ROUND * (1 + threads * network.tokens_a_batch // 4096)

            def begin_round() -> list[tuple[list[Window], Any]]:
                batches = _batches(windows[:size], network.tokens_a_batch)
                return [(batch, submit(batch)) for batch in batches]

            following = begin_round()
            while current := following:
                rows, parts = [], []
                for batch, future in current:
                    rows += [row for window in batch for row, _, _ in window.targets]
                    parts.append(future.result())
                    done += len(batch) * len(batch[0].ids)
                    progress(f"Reading {len(passages):,} uses", done, total)
                # The next round runs while the caller works on this one.
                windows = windows[size:]
                following = begin_round()
                yield Encoded(
                    np.array(rows),
                    {name: np.concatenate([p[name] for p in parts]) for name in self.poolings},
                    min(windows[0].targets)[0] if windows else len(passages),
                )

    def _windows(self, passages: Sequence[Passage]) -> list[Window]:
        tokenizer, width, limit = self._network.tokenizer, self.recipe.context, self._network.limit
        if self.recipe.subwords == "marked":
            return marked_windows(passages, tokenizer, width, limit)
        masks = map(tokenizer.token_to_id, _MASKS if self.recipe.subwords == MASKED else ())
        return make_windows(passages, tokenizer, width, limit, next(filter(None, masks), None))

    @contextmanager
    def _workers(self) -> Iterator[tuple[Callable[[list[Window]], Any], int]]:
        """Yield a function from a batch to its vectors' future, and how many can run at once."""
        if client := cluster.client():
            work = partial(_pool_on_a_worker, self.recipe, self._also)
            yield partial(client.submit, work, pure=False), cluster.threads()
            return
        pool = ThreadPoolExecutor(self._network.workers)
        try:
            yield (lambda batch: pool.submit(self._pool, batch)), self._network.workers
        finally:
            pool.shutdown(cancel_futures=True)

    def _pool(self, batch: list[Window]) -> dict[str, Vectors]:
        ids = np.array([window.ids for window in batch], np.int64)
        targets = [
            range(row * ids.shape[1] + first, row * ids.shape[1] + end)
            for row, window in enumerate(batch)
            for _, first, end in window.targets
        ]
        sizes = np.array([len(target) for target in targets])
        states = self._network.run(
            ids, np.array([p for target in targets for p in target], np.int64)
        )
        weights = np.where(self.recipe.subwords == "sum", 1, 1 / sizes[:, None]).astype("f4")
        firsts = sizes.cumsum() - sizes
        return {
            name: np.add.reduceat(states[layers[0] - 1 : layers[-1]].mean(0), firsts) * weights
            for name, layers in self.poolings.items()
        }


_worker_encoder = lru_cache(maxsize=2)(Encoder)


def _pool_on_a_worker(
    recipe: Recipe, also: tuple[str, ...], batch: list[Window]
) -> dict[str, Vectors]:
    return _worker_encoder(recipe, silent, also)._pool(batch)


def _batches(windows: list[Window], tokens: int) -> Iterator[list[Window]]:
    """Batch windows of one length: padding wastes work, and would tie a vector to its batch."""
    by_length = sorted(windows, key=lambda window: len(window.ids))
    for length, group in groupby(by_length, key=lambda window: len(window.ids)):
        alike, size = list(group), max(1, tokens // length)
        yield from (alike[at : at + size] for at in range(0, len(alike), size))


def _depth(folder: Path) -> int:
    """Count a model's layers, from its file if possible: importing transformers takes seconds."""
    config = json.loads((folder / "config.json").read_bytes())
    if config.get("is_encoder_decoder"):
        raise ValueError("it is an encoder-decoder model")
    if "num_hidden_layers" in config:
        return int(config["num_hidden_layers"])
    from transformers import AutoConfig

    return int(AutoConfig.from_pretrained(folder, trust_remote_code=False).num_hidden_layers)


@lru_cache(maxsize=2)
def _load(folder: Path, revision: str, depth: int, precision: str) -> Network:
    if precision == "int8":
        from sc_core.embed.backends import int8_network

        network = int8_network.load(folder, revision, depth)
    else:
        from sc_core.embed.backends import torch_network

        network = torch_network.load(folder, depth, device(), half=precision == "fp16")
    # A [SEP] or <s> in a corpus is text.
    network.tokenizer.encode_special_tokens = True
    network.run(np.array([network.tokenizer.encode("a word").ids]), np.array([0]))
    return network
