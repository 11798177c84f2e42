"""Masked-language training that can stop at any step and go on to the same result."""

import pickle
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import torch

from sc_core.embed.adapted import Variant
from sc_core.embed.backends.device import device, is_out_of_memory
from sc_core.embed.training.temporal_model import Example, TemporalModel
from sc_core.runtime.storage import replacing

_SENTENCES_A_STEP = 32
_MOST_HELD_OUT = 400
# The temporal attention's weights start from nothing, and need the faster rate.
_NEW_WEIGHTS_FASTER = 20
_WARM_UP = 0.1
_SECONDS_BETWEEN_CHECKPOINTS = 300


class Training:
    def __init__(
        self,
        folder: Path,
        variant: Variant,
        texts: Sequence[list[str]],
        epochs: int,
        rate: float,
        seed: int,
    ) -> None:
        torch.manual_seed(seed)
        self.model = TemporalModel(folder, variant).to(device())
        self.losses: list[float] = []
        self._seed, self._rate = seed, rate
        # A step is taken in pieces of this size, to bound its memory.
        self._tokens_at_once = 1500 if device() == "cpu" else 8192
        examples = [
            Example(ids, period)
            for period, sentences in enumerate(texts)
            for ids in self.model.subwords(sentences)
            if ids
        ]
        rng = np.random.default_rng(seed)
        examples = [examples[place] for place in rng.permutation(len(examples))]
        held = min(_MOST_HELD_OUT, 1 + len(examples) // 10)
        self._held_out, batches = _batches(examples[:held]), _batches(examples[held:])
        self.steps = [batches[n] for _ in range(epochs) for n in rng.permutation(len(batches))]
        groups = [{"params": self.model.model.parameters(), "speed": 1}]
        if attention := self.model.attention:
            groups.append({"params": attention.parameters(), "speed": _NEW_WEIGHTS_FASTER})
        self._optimiser = torch.optim.AdamW(groups, fused=True)

    def seconds_left(self) -> float:
        """Estimate the time by a step of ordinary size that changes no weight.

        Call it before `resume`.
        """
        sizes = [sum(len(example.ids) for example in batch) for batch in self.steps]
        batch = self.steps[int(np.abs(np.array(sizes) - np.mean(sizes)).argmin())]
        self._step(batch, rate=0)
        start = time.monotonic()
        self._step(batch, rate=0)
        self._optimiser.state.clear()
        return (time.monotonic() - start) * len(self.steps)

    def resume(self, checkpoint: Path) -> None:
        """Go on from a checkpoint, or start afresh if it is absent or damaged."""
        with suppress(OSError, RuntimeError, EOFError, pickle.UnpicklingError):
            stored = torch.load(checkpoint, device(), weights_only=True)
            self.model.load_state_dict(stored["model"])
            self._optimiser.load_state_dict(stored["optimiser"])
            self.losses = stored["losses"]

    def run(self, checkpoint: Path, after_step: Callable[[], None]) -> None:
        """Take the remaining steps. If `after_step` raises, as a cancel does, keep the work."""
        saved = time.monotonic()
        while (step := len(self.losses)) < len(self.steps):
            share = (step + 0.5) / len(self.steps)
            torch.manual_seed(self._seed * len(self.steps) + step)
            rate = self._rate * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP))
            self.losses.append(self._step(self.steps[step], rate))
            if time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                self._save(checkpoint)
                saved = time.monotonic()
            try:
                after_step()
            except BaseException:
                self._save(checkpoint)
                raise

    def period_accuracy(self) -> float:
        """Return the share of held-out sentences whose period the model guesses."""
        self.model.eval()
        guesses = torch.cat([self.model.guess_periods(batch) for batch in self._held_out])
        truth = [example.period for batch in self._held_out for example in batch]
        return float(np.mean(guesses.numpy() == truth))

    def _step(self, batch: list[Example], rate: float) -> float:
        self.model.train()
        try:
            loss = self._gradients(batch)
        except RuntimeError as error:
            if not is_out_of_memory(error) or self._tokens_at_once == 1:
                raise
            loss, self._tokens_at_once = None, self._tokens_at_once // 2
        if loss is None:
            return self._step(batch, rate)
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1)
        for group in self._optimiser.param_groups:
            group["lr"] = rate * group["speed"]
        self._optimiser.step()
        return loss

    def _gradients(self, batch: list[Example]) -> float:
        self._optimiser.zero_grad()
        tokens = len(batch) * len(batch[-1].ids)
        total, pieces = 0.0, min(1 + tokens // self._tokens_at_once, len(batch))
        for piece in range(pieces):
            with torch.autocast(device(), torch.bfloat16, enabled=_has_bfloat16()):
                losses, places = self.model.losses(batch[piece::pieces])
            loss = losses.sum() / places.sum() / pieces
            loss.backward()
            total += loss.item()
        return total

    def _save(self, checkpoint: Path) -> None:
        state = {"model": self.model.state_dict(), "optimiser": self._optimiser.state_dict()}
        with replacing(checkpoint) as draft:
            torch.save({**state, "losses": self.losses}, draft)


def _batches(examples: list[Example]) -> list[list[Example]]:
    """Group examples of about one length, so that little is padding."""
    ordered = sorted(examples, key=lambda example: len(example.ids))
    return [
        ordered[at : at + _SENTENCES_A_STEP] for at in range(0, len(ordered), _SENTENCES_A_STEP)
    ]


def _has_bfloat16() -> bool:
    """Tell whether the hardware has bfloat16. Emulated, it is slower than full precision."""
    if device() == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device() == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
