"""A model with its head for predicting masked words."""

from pathlib import Path
from typing import Any

import torch

from sc_core.embed.backends.torch_network import load_weights, load_whole_tokenizer, transformers
from sc_core.runtime.errors import UserError


def load_masked_lm(folder: Path) -> tuple[Any, Any]:
    """Load the model and its tokenizer."""
    problem = UserError("This model cannot predict masked words; choose a BERT or RoBERTa model.")
    try:
        config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
        model, missing = load_weights(transformers.AutoModelForMaskedLM, folder, config)
        tokenizer = load_whole_tokenizer(folder)
    except ValueError as error:
        raise problem from error
    if missing or tokenizer.mask_token_id is None:
        raise problem
    return model, tokenizer


def logits_at(model: Any, ids: torch.Tensor, present: torch.Tensor, asked: torch.Tensor) -> Any:
    """Predict only the asked places, shape (asked places, vocabulary).

    Predicting every place would cost a third more.
    """
    decoder = model.get_output_embeddings()
    with decoder.register_forward_pre_hook(lambda _, inputs: inputs[0][asked]):
        return model(input_ids=ids, attention_mask=present).logits.float()


def padded(rows: list[list[int]], pad: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Pad the rows into one matrix, and mark the cells that are not padding."""
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, pad)
    return ids, torch.arange(ids.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]
