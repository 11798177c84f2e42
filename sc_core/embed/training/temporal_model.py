"""A masked language model that is told each sentence's period: by a token, attention or both."""

import copy
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from tokenizers.processors import TemplateProcessing
from torch.nn.functional import cross_entropy

from sc_core.embed.adapted import Variant
from sc_core.embed.backends.torch_network import transformers
from sc_core.embed.masked_lm import load_masked_lm, logits_at, padded
from sc_core.embed.training.attention import UNTOLD, TemporalAttention

MAX_LENGTH = 128
_PERIOD_TOKENS = ["[PERIOD1]", "[PERIOD2]"]
_PERIOD_PLACE = 1
_WORD_MASKING, _PERIOD_MASKING = 0.15, 0.3


class Example(NamedTuple):
    # Subwords, with no special tokens.
    ids: list[int]
    period: int


class TemporalModel(torch.nn.Module):
    def __init__(self, folder: Path, variant: Variant) -> None:
        super().__init__()
        self.model, self.tokenizer = load_masked_lm(folder)
        self._ordinary_tokens = len(self.tokenizer)
        self._period_ids: list[int] = []
        if variant.has_token:
            self.tokenizer.add_tokens(_PERIOD_TOKENS, special_tokens=True)
            self.model.resize_token_embeddings(len(self.tokenizer), mean_resizing=False)
            self._period_ids = self.tokenizer.convert_tokens_to_ids(_PERIOD_TOKENS)
        self.attention = TemporalAttention(self.model) if variant.has_attention else None

    def subwords(self, texts: list[str]) -> list[list[int]]:
        limit = min(MAX_LENGTH, self.tokenizer.model_max_length) - 3
        encoded = self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True)
        return [ids[:limit] for ids in encoded["input_ids"]]

    def losses(self, batch: Sequence[Example], period_masking: float = _PERIOD_MASKING) -> Any:
        """Return each sentence's summed loss over its masked places, and how many those are."""
        ids, present = self._inputs(batch)
        is_word = present & present.roll(-1, 1)
        is_word[:, -1] = is_word[:, : 1 + bool(self._period_ids)] = False
        draws = torch.rand(ids.shape).masked_fill(~is_word, 1)
        asked = is_word & ((draws < _WORD_MASKING) | (draws == draws.amin(1, keepdim=True)))
        # As in BERT: of the places asked for, a tenth stay and a tenth get a random token.
        kind = torch.rand(ids.shape).masked_fill(~asked, 1)
        shown = torch.where(kind < 0.9, torch.randint(self._ordinary_tokens, ids.shape), ids)
        shown[kind < 0.8] = self.tokenizer.mask_token_id
        periods = torch.tensor([example.period for example in batch])
        if self._period_ids:
            hidden = torch.rand(len(batch)) < period_masking
            asked[:, _PERIOD_PLACE], periods[hidden] = hidden, UNTOLD
            shown[hidden, _PERIOD_PLACE] = self.tokenizer.mask_token_id
        logits = self._logits(shown, present, asked, periods)
        each = cross_entropy(logits, ids[asked].to(logits.device), reduction="none").cpu()
        return torch.zeros(len(batch)).index_add(0, asked.nonzero()[:, 0], each), asked.sum(1)

    @torch.no_grad()
    def guess_periods(self, batch: Sequence[Example]) -> torch.Tensor:
        """Guess each sentence's period from its masked period token.

        A model with no such token takes the period in which the sentence's words are likelier.
        """
        if not self._period_ids:
            fits = []
            for period in (0, 1):
                torch.manual_seed(0)
                fits.append(self.losses([example._replace(period=period) for example in batch])[0])
            return torch.stack(fits).argmin(0)
        ids, present = self._inputs(batch)
        ids[:, _PERIOD_PLACE] = self.tokenizer.mask_token_id
        asked = (torch.arange(ids.shape[1]) == _PERIOD_PLACE).expand_as(ids)
        logits = self._logits(ids, present, asked, torch.full([len(batch)], UNTOLD))
        return torch.Tensor(logits[:, self._period_ids].argmax(1).cpu())

    def save_for(self, period: int, folder: Path) -> None:
        """Save an ordinary model and tokenizer that read every text in this period."""
        model = copy.deepcopy(self.model).cpu()
        if self.attention:
            self.attention.fold_into(model, period)
        model.half().save_pretrained(folder)
        tokenizer = Tokenizer.from_str(self.tokenizer.backend_tokenizer.to_str())
        ids = self._frame(period)
        *opening, closing = tokens = self.tokenizer.convert_ids_to_tokens(ids)
        tokenizer.post_processor = TemplateProcessing(
            [*opening, "$A", closing], special_tokens=list(zip(tokens, ids, strict=True))
        )
        # The plain class, because a model's own would put its usual frame back.
        transformers.PreTrainedTokenizerFast(
            tokenizer_object=tokenizer,
            model_max_length=self.tokenizer.model_max_length,
            **self.tokenizer.special_tokens_map,
        ).save_pretrained(folder)

    def _frame(self, period: int) -> list[int]:
        """List the tokens before a sentence, and the one after it."""
        told = self._period_ids[period : period + 1]
        return [self.tokenizer.cls_token_id, *told, self.tokenizer.sep_token_id]

    def _inputs(self, batch: Sequence[Example]) -> tuple[torch.Tensor, torch.Tensor]:
        frames = [self._frame(period) for period in (0, 1)]
        rows = [[*frames[period][:-1], *ids, frames[period][-1]] for ids, period in batch]
        return padded(rows, self.tokenizer.pad_token_id)

    def _logits(self, *tensors: torch.Tensor) -> Any:
        ids, present, asked, periods = (tensor.to(self.model.device) for tensor in tensors)
        with self.attention.told(periods) if self.attention else nullcontext():
            return logits_at(self.model, ids, present, asked)
